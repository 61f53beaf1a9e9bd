#include "variants/implied_sums.hpp"

#include <algorithm>
#include <set>

#include "variants/geometry.hpp"

namespace dlx::sudoku {
namespace {

/// A total as a factor for each cell, which makes it easy to take another from it.
class Balance {
 public:
  /// For houses that share no cell.
  Balance(const Rules& rules, const std::vector<const CellList*>& houses) : factors_(rules.cells()) {
    for (const CellList* house : houses) take({*house, {}, rules.size() * (rules.size() + 1) / 2}, -1);
  }

  /// Returns by how many terms that lengthens the balance.
  int take(const Total& total, int times = 1) {
    int growth = 0;
    const auto shift = [&](Cell cell, int step) {
      growth += std::abs(factors_[cell] + step) - std::abs(factors_[cell]);
      factors_[cell] += step;
    };
    for (const Cell cell : total.added) shift(cell, -times);
    for (const Cell cell : total.subtracted) shift(cell, times);
    value_ -= std::int64_t{times} * total.value;
    return growth;
  }

  /// Takes away each total that lengthens the balance by less than `tolerance(its length)`.
  template <class Tolerance>
  bool take_those(const std::vector<Total>& totals, Tolerance tolerance) {
    bool took = false;
    for (const Total& total : totals) {
      const auto length = static_cast<int>(total.added.size() + total.subtracted.size());
      const bool suits = take(total) < tolerance(length);
      if (!suits) take(total, -1);
      took |= suits;
    }
    return took;
  }

  /// With its first cell among those added, so that equal balances give equal totals.
  [[nodiscard]] Total total() const {
    const auto first = std::ranges::find_if(factors_, [](int factor) { return factor != 0; });
    const int sign = first != factors_.end() && *first < 0 ? -1 : 1;
    Total total{{}, {}, static_cast<int>(sign * value_)};
    for (std::size_t cell = 0; cell < factors_.size(); ++cell) {
      CellList& side = sign * factors_[cell] > 0 ? total.added : total.subtracted;
      side.insert(side.end(), std::abs(factors_[cell]), static_cast<Cell>(cell));
    }
    return total;
  }

 private:
  std::vector<int> factors_;
  std::int64_t value_ = 0;
};

/// A longer one seldom rules out enough to pay for itself.
constexpr std::size_t longest_sum = 7;

using Area = std::vector<const CellList*>;

bool touch(const CellList& one, const CellList& other, int size) {
  return std::ranges::any_of(one, [&](Cell cell) {
    return std::ranges::any_of(other, [&](Cell next) { return share_a_side(cell, next, size); });
  });
}

/// Each house, each run of rows or of columns, the whole grid, and two regions that touch.
std::vector<Area> areas_of(const Demands& demands) {
  const std::vector<CellList>& houses = demands.rules.houses();
  const int size = demands.rules.size();
  std::vector<Area> areas;
  for (const auto* sets : {&houses, &demands.distinct}) {
    for (const CellList& set : *sets) {
      if (std::ssize(set) == size) areas.push_back({&set});
    }
  }
  for (int first = 0; first < 2 * size; ++first) {
    Area run{&houses[first]};
    for (int last = first + 1; last % size != 0; ++last) {
      run.push_back(&houses[last]);
      areas.push_back(run);
    }
  }
  if (demands.rules.has(Variant::latin)) return areas;
  const std::span regions = std::span(houses).subspan(2 * static_cast<std::size_t>(size), size);
  for (const CellList& first : regions) {
    for (const CellList& region : regions) {
      if (&first < &region && touch(first, region, size)) areas.push_back({&first, &region});
    }
  }
  return areas;
}

}  // namespace

std::vector<Total> implied_sums(const Demands& demands) {
  if (demands.totals.empty()) return {};
  std::set<Total> found;
  const auto keep = [&](const Balance& balance, std::size_t longest) {
    Total total = balance.total();
    if (total.added.size() + total.subtracted.size() <= longest) found.insert(std::move(total));
  };
  const std::size_t size = demands.rules.size();
  for (const Area& area : areas_of(demands)) {
    Balance balance(demands.rules, area);
    const bool has_innies = balance.take_those(demands.totals, [](int length) { return 1 - length; });
    if (has_innies) keep(balance, area.size() == 1 ? size : longest_sum);
    if (balance.take_those(demands.totals, [](int) { return 0; })) keep(balance, longest_sum);
  }
  found.erase({{}, {}, 0});
  return {found.begin(), found.end()};
}

}  // namespace dlx::sudoku

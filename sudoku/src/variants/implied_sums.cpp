// Derives redundant sums from the given ones, to speed up the search.
#include <algorithm>
#include <array>
#include <set>

#include "variants/geometry.hpp"

namespace dlx::sudoku {
namespace {

/// A total as a coefficient for each cell, which makes it easy to subtract another from it.
class LinearEquation {
 public:
  /// The sum of some houses, which share no cell.
  LinearEquation(const Rules& rules, const std::vector<const CellList*>& houses)
      : coefficients_(rules.cells()) {
    for (const CellList* house : houses) subtract({*house, {}, rules.size() * (rules.size() + 1) / 2}, -1);
  }

  /// Returns how many terms that adds to the equation.
  int subtract(const Total& total, int times = 1) {
    int growth = 0;
    const auto shift = [&](Cell cell, int step) {
      growth += std::abs(coefficients_[cell] + step) - std::abs(coefficients_[cell]);
      coefficients_[cell] += step;
    };
    for (const Cell cell : total.added) shift(cell, -times);
    for (const Cell cell : total.subtracted) shift(cell, times);
    value_ -= std::int64_t{times} * total.value;
    return growth;
  }

  /// Subtracts each total that adds fewer terms than `tolerance(its length)`. Returns whether there was one.
  template <class Tolerance>
  bool subtract_those(const std::vector<Total>& totals, Tolerance tolerance) {
    bool subtracted_any = false;
    for (const Total& total : totals) {
      const auto length = static_cast<int>(total.added.size() + total.subtracted.size());
      const bool suits = subtract(total) < tolerance(length);
      if (!suits) subtract(total, -1);
      subtracted_any |= suits;
    }
    return subtracted_any;
  }

  /// The first cell is always among those added, so that equal equations give equal totals.
  [[nodiscard]] Total total() const {
    const auto first = std::ranges::find_if(coefficients_, [](int coefficient) { return coefficient != 0; });
    const int sign = first != coefficients_.end() && *first < 0 ? -1 : 1;
    Total total{{}, {}, static_cast<int>(sign * value_)};
    for (std::size_t cell = 0; cell < coefficients_.size(); ++cell) {
      CellList& side = sign * coefficients_[cell] > 0 ? total.added : total.subtracted;
      side.insert(side.end(), std::abs(coefficients_[cell]), static_cast<Cell>(cell));
    }
    return total;
  }

 private:
  std::vector<int> coefficients_;
  std::int64_t value_ = 0;
};

/// A longer sum seldom rules out enough to be worth its cost.
constexpr std::size_t longest_sum = 7;

using Area = std::vector<const CellList*>;

/// Each house, each run of rows or of columns, the whole grid, and two regions that touch.
std::vector<Area> areas_of(const Primitives& primitives) {
  const std::vector<CellList>& houses = primitives.rules.houses();
  const int size = primitives.rules.size();
  std::vector<Area> areas;
  for (const auto* sets : {&houses, &primitives.distinct}) {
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
  if (primitives.rules.has(Variant::latin)) return areas;
  const std::span regions = std::span(houses).subspan(2 * static_cast<std::size_t>(size), size);
  for (const CellList& first : regions) {
    for (const CellList& region : regions) {
      const auto touches_first = [&](Cell cell) { return touches(first, cell, size); };
      if (&first < &region && std::ranges::any_of(region, touches_first)) areas.push_back({&first, &region});
    }
  }
  return areas;
}

/// How far a total lies below the most that its cells can make, or with `sign` -1, above the least. The cells
/// are grouped by rows, by columns or by regions, whichever says most.
int slack(const Total& total, int sign, const Rules& rules) {
  const int size = rules.size();
  const CellList cells = without_repeats(total.added);
  int most_pairs = 0;
  for (int kind = 0; kind < (rules.has(Variant::latin) ? 2 : 3); ++kind) {
    std::array<int, Rules::max_size> taken{};
    int pairs = 0;
    for (const Cell cell : cells) pairs += taken[rules.houses_of(cell)[kind] % size]++;
    most_pairs = std::max(most_pairs, pairs);
  }
  const int count = static_cast<int>(total.added.size());
  return (sign > 0 ? count * size - total.value : total.value - count) - most_pairs;
}

/// The totals that have no auxiliary variable.
std::vector<Total> totals_of_cells(const Primitives& primitives) {
  const auto is_auxiliary = [&](Variable term) { return term >= primitives.rules.cells(); };
  std::vector<Total> totals = primitives.totals;
  std::erase_if(totals, [&](const Total& total) {
    return std::ranges::any_of(total.added, is_auxiliary) ||
           std::ranges::any_of(total.subtracted, is_auxiliary);
  });
  return totals;
}

Total joined(Total total, const Total& other) {
  total.added.insert(total.added.end(), other.added.begin(), other.added.end());
  std::ranges::sort(total.added);
  total.value += other.value;
  return total;
}

}  // namespace

std::vector<Total> implied_sums(const Primitives& primitives) {
  const std::vector<Total> totals = totals_of_cells(primitives);
  if (totals.empty()) return {};
  std::set<Total> found;
  const auto keep = [&](const LinearEquation& equation, std::size_t longest) {
    Total total = equation.total();
    if (total.added.size() + total.subtracted.size() <= longest) found.insert(std::move(total));
  };
  const std::size_t size = primitives.rules.size();
  for (const Area& area : areas_of(primitives)) {
    LinearEquation equation(primitives.rules, area);
    const bool has_innies = equation.subtract_those(totals, [](int length) { return 1 - length; });
    if (has_innies) keep(equation, area.size() == 1 ? size : longest_sum);
    if (equation.subtract_those(totals, [](int) { return 0; })) keep(equation, longest_sum);
  }
  found.erase({{}, {}, 0});
  return {found.begin(), found.end()};
}

std::vector<Total> joint_sums(const Primitives& primitives) {
  const Rules& rules = primitives.rules;
  constexpr std::size_t most_totals = 24;
  std::vector<Total> uncaged;  // Cages are left out, since their sets of digits constrain more.
  for (const Total& total : totals_of_cells(primitives)) {
    const bool is_cage = std::ranges::count(primitives.distinct, without_repeats(total.added)) > 0;
    if (!is_cage && total.subtracted.empty() && uncaged.size() < most_totals) uncaged.push_back(total);
  }

  // From each total, keep adding the one that leaves the least slack, and remember the tightest combination.
  std::set<Total> found;
  for (const int sign : {1, -1}) {
    for (std::size_t first = 0; first < uncaged.size(); ++first) {
      std::vector<Total> rest = uncaged;
      Total joint = rest[first];
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(first));
      std::optional<Total> best;
      const auto slack_of = [&](const Total& total) { return slack(total, sign, rules); };
      int least = slack_of(joint);
      while (!rest.empty()) {
        const auto next = std::ranges::min_element(
            rest, {}, [&](const Total& other) { return slack_of(joined(joint, other)); });
        joint = joined(std::move(joint), *next);
        rest.erase(next);
        if (slack_of(joint) >= least) continue;
        least = slack_of(joint);
        best = joint;
      }
      if (best && least <= 4 * rules.size()) found.insert(std::move(*best));
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace dlx::sudoku

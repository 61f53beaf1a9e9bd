#include "variants/joint_sums.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace dlx::sudoku {
namespace {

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

Total joined(Total total, const Total& other) {
  total.added.insert(total.added.end(), other.added.begin(), other.added.end());
  std::ranges::sort(total.added);
  total.value += other.value;
  return total;
}

}  // namespace

std::vector<Total> joint_sums(const Primitives& primitives) {
  const Rules& rules = primitives.rules;
  constexpr std::size_t most_totals = 24;
  std::vector<Total> uncaged;  // Cages are left out: the choice of a set of digits says more.
  for (const Total& total : primitives.totals) {
    const bool is_cage = std::ranges::count(primitives.distinct, without_repeats(total.added)) > 0;
    if (!is_cage && total.subtracted.empty() && uncaged.size() < most_totals) uncaged.push_back(total);
  }

  // From each total, keep joining the one that adds least leeway, and remember where there was least.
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

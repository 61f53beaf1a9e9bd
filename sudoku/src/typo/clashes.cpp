#include "typo/clashes.hpp"

#include <bitset>

#include "core/givens.hpp"

namespace dlx::sudoku {

std::vector<Clash> all_clashes(const Rules& rules, GridView givens) {
  std::vector<Clash> clashes;
  for_each_repeat(rules.houses(), givens, [&](const std::vector<Cell>& house, Cell second) {
    for (const Cell first : house) {
      if (first < second && givens[first] == givens[second]) clashes.push_back({first, second});
    }
  });
  return clashes;
}

bool may_end_clashes(std::span<const Clash> clashes, std::span<const Change> changes,
                     std::size_t changes_left) {
  if (clashes.empty()) return true;
  using Cells = std::bitset<Rules::max_size * Rules::max_size>;
  Cells changed;
  for (const Change& change : changes) changed.set(change.cell);
  const auto may_change = [&](Cell cell) { return changes.empty() || cell > changes.back().cell; };

  // Clashes that have no open cell in common need a change each.
  Cells counted;
  for (const Clash& clash : clashes) {
    if (changed[clash.first] || changed[clash.second]) continue;
    if (!may_change(clash.second)) return false;
    if (counted[clash.first] || counted[clash.second]) continue;
    if (changes_left-- == 0) return false;
    counted.set(clash.first, may_change(clash.first));
    counted.set(clash.second);
  }
  return true;
}

}  // namespace dlx::sudoku

#include "typo/repairs.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace dlx::sudoku {
namespace {

void sort_repairs(Diagnosis& diagnosis) {
  std::vector<std::size_t> order(diagnosis.repair_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    return std::ranges::lexicographical_compare(diagnosis.repair(a), diagnosis.repair(b));
  });
  std::vector<Change> sorted;
  sorted.reserve(diagnosis.changes.size());
  for (const std::size_t index : order) {
    std::ranges::copy(diagnosis.repair(index), std::back_inserter(sorted));
  }
  diagnosis.changes = std::move(sorted);
}

}  // namespace

void set_finding(Diagnosis& diagnosis, Finding finding) {
  diagnosis.finding = finding;
  diagnosis.typos = 0;
  diagnosis.changes.clear();
}

bool add_repair(Diagnosis& diagnosis, std::span<const Change> repair) {
  std::vector<Change>& changes = diagnosis.changes;
  diagnosis.typos = repair.size();
  if (changes.size() + repair.size() > Diagnosis::max_changes) {
    diagnosis.finding = Finding::timeout;
    changes = std::vector<Change>();
    return false;
  }
  const auto added = changes.insert(changes.end(), repair.begin(), repair.end());
  std::sort(added, changes.end());
  return true;
}

void conclude(Diagnosis& diagnosis) {
  const std::size_t count = diagnosis.repair_count();
  diagnosis.finding = count == 0 ? Finding::unrepairable : count == 1 ? Finding::typo : Finding::ambiguous;
  if (count > 1) sort_repairs(diagnosis);
}

}  // namespace dlx::sudoku

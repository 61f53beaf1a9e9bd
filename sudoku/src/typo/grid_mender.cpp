#include "typo/grid_mender.hpp"

#include <algorithm>

#include "typo/repairs.hpp"

namespace dlx::sudoku {
namespace {

constexpr std::uint32_t nodes_between_clock_readings = 64;

template <class Lack>
int need(const Lack& lack) {
  return std::max({lack[0], lack[1], lack[2]});
}

}  // namespace

GridMender::GridMender(const Rules& rules)
    : rules_(rules), changed_(rules.cells()), houses_(rules.houses().size()) {}

void GridMender::diagnose(GridView grid, int max_typos, const Deadline& deadline, Diagnosis& diagnosis) {
  load(grid);
  const auto is_correct = [](const House& house) { return house.missing == 0; };
  if (std::ranges::all_of(houses_, is_correct)) return set_finding(diagnosis, Finding::ok);

  deadline_ = &deadline;
  diagnosis_ = &diagnosis;
  nodes_ = 0;
  set_finding(diagnosis, Finding::unrepairable);
  const int most = std::min(max_typos, static_cast<int>(grid.size()));
  for (int budget = bound(); budget <= most && diagnosis.changes.empty(); ++budget) {
    if (!search(budget)) return;
  }
  conclude(diagnosis);
}

void GridMender::load(GridView grid) {
  grid_.assign(grid.begin(), grid.end());
  lacks_ = {};
  const int size = rules_.size();
  for (std::size_t index = 0; index < houses_.size(); ++index) {
    House& house = houses_[index] = {};
    DigitSet present = 0;
    for (const Cell cell : rules_.houses()[index]) {
      ++house.copies[grid[cell]];
      present |= only(grid[cell]);
    }
    house.missing = all_digits(size) & ~present;
    for (DigitSet rest = house.missing; rest != 0; rest = without_lowest(rest)) {
      if (index / size < partitions) ++lacks_[lowest(rest)][index / size];
    }
  }
}

/// Adds every correct grid within `budget` more changes. Returns false if it gave up.
bool GridMender::search(int budget) {
  if (++nodes_ % nodes_between_clock_readings == 0 && deadline_->passed()) {
    set_finding(*diagnosis_, Finding::timeout);
    return false;
  }
  const Branches branches = fewest_branches(budget);
  if (branches.digit == blank) return add_repair(*diagnosis_, path_);

  for (const Cell cell : std::span(branches.cells).first(branches.count)) {
    const Change change{cell, grid_[cell], branches.digit};
    path_.push_back(change);
    toggle(cell, change.from, change.to, change.to);
    const bool finished = search(budget - 1);
    toggle(cell, change.to, change.from, change.to);
    path_.pop_back();
    if (!finished) return false;
  }
  return true;
}

GridMender::Branches GridMender::fewest_branches(int budget) const {
  const int slack = budget - bound();
  Branches fewest;
  for (std::size_t house = 0; house < houses_.size(); ++house) {
    for (DigitSet rest = houses_[house].missing; rest != 0; rest = without_lowest(rest)) {
      Branches branches{lowest(rest)};
      for (const Cell cell : rules_.houses()[house]) {
        if (may_write(cell, branches.digit, slack)) branches.cells[branches.count++] = cell;
      }
      if (branches.count <= 1) return branches;
      if (fewest.digit == blank || branches.count < fewest.count) fewest = branches;
    }
  }
  return fewest;
}

/// Whether the change agrees with those before it, and keeps the bound within the budget, which now
/// exceeds it by `slack`.
bool GridMender::may_write(Cell cell, Digit digit, int slack) const {
  if (changed_[cell] != 0) return false;
  const std::span<const int> houses = rules_.houses_of(cell);
  const Digit old = grid_[cell];
  Lack supplied = lacks_[digit];
  Lack deprived = lacks_[old];
  for (int partition = 0; partition < partitions; ++partition) {
    const House& house = houses_[houses[partition]];
    supplied[partition] -= house.copies[digit] == 0 ? 1 : 0;
    deprived[partition] += house.copies[old] == 1 ? 1 : 0;
  }
  const int cost = 1 + need(supplied) - need(lacks_[digit]) + need(deprived) - need(lacks_[old]);
  const auto has_digit = [&](int house) { return (houses_[house].written & only(digit)) != 0; };
  return cost <= slack && std::ranges::none_of(houses, has_digit);
}

int GridMender::bound() const {
  int changes = 0;
  for (int digit = 1; digit <= rules_.size(); ++digit) changes += need(lacks_[digit]);
  return changes;
}

/// Makes the change that writes `written`, or takes it back.
void GridMender::toggle(Cell cell, Digit from, Digit to, Digit written) {
  grid_[cell] = to;
  changed_[cell] ^= 1;
  int partition = 0;
  for (const int index : rules_.houses_of(cell)) {
    House& house = houses_[index];
    const bool lost = --house.copies[from] == 0;
    const bool gained = house.copies[to]++ == 0;
    house.missing = (house.missing | (lost ? only(from) : 0)) & ~only(to);
    house.written ^= only(written);
    if (partition == partitions) continue;
    lacks_[from][partition] += lost ? 1 : 0;
    lacks_[to][partition++] -= gained ? 1 : 0;
  }
}

}  // namespace dlx::sudoku

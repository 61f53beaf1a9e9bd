#include "typo/grid_mender.hpp"

#include <algorithm>
#include <utility>

#include "typo/next_slips.hpp"
#include "typo/repairs.hpp"

namespace dlx::sudoku {
namespace {

constexpr std::uint32_t nodes_between_clock_readings = 64;

template <class Lack>
int need(const Lack& lack) {
  return std::max({lack[0], lack[1], lack[2]});
}

}  // namespace

GridMender::GridMender(const Rules& rules, Slips slips)
    : rules_(rules),
      partitions_(rules.has(Variant::latin) ? 2 : 3),
      slips_(slips),
      reach_(slips.swap ? 2 : 1),
      changed_(rules.cells()),
      houses_(rules.houses().size()) {}

void GridMender::diagnose(GridView grid, int max_typos, const Deadline& deadline, Diagnosis& diagnosis) {
  load(grid);
  const auto is_correct = [](const House& house) { return house.missing == 0; };
  if (std::ranges::all_of(houses_, is_correct) && !rules_.find_breach(grid)) {
    return set_finding(diagnosis, Finding::ok);
  }

  deadline_ = &deadline;
  diagnosis_ = &diagnosis;
  nodes_ = 0;
  set_finding(diagnosis, Finding::unrepairable);
  const int most = std::min(max_typos, static_cast<int>(grid.size()));
  for (int budget = (bound() + reach_ - 1) / reach_; budget <= most && diagnosis.changes.empty(); ++budget) {
    typos_ = budget;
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
      if (std::cmp_less(index / size, partitions_)) ++lacks_[lowest(rest)][index / size];
    }
  }
}

/// Adds every correct grid within `budget` more slips. Returns false if it gave up.
bool GridMender::search(int budget) {
  if (++nodes_ % nodes_between_clock_readings == 0 && deadline_->passed()) {
    set_finding(*diagnosis_, Finding::timeout);
    return false;
  }
  const Branches branches = fewest_branches(reach_ * budget - bound());
  if (branches.digit == blank) {
    return rules_.find_breach(grid_) ? search_past_breach(budget) : add_repair(*diagnosis_, path_, typos_);
  }
  return std::ranges::all_of(std::span(branches.cells).first(branches.count),
                             [&](Cell cell) { return search_after(cell, branches.digit, budget); });
}

/// The same, where the next slip is undone by writing this digit.
bool GridMender::search_after(Cell cell, Digit digit, int budget) {
  const Digit old = grid_[cell];
  write(cell, digit);
  const bool finished =
      (!slips_.digit || search(budget - 1)) && (!slips_.swap || search_swaps(cell, old, budget - 1));
  take_back();
  return finished;
}

/// The same, where every house is right but a constraint is broken. Nothing then says which cell must change.
bool GridMender::search_past_breach(int budget) {
  for (Cell cell = 0; cell != grid_.size(); ++cell) {
    for (Digit digit = 1; digit != rules_.size() + 1; ++digit) {
      if (digit != grid_[cell] && may_write(cell, digit, reach_ * budget) &&
          !search_after(cell, digit, budget)) {
        return false;
      }
    }
  }
  return true;
}

/// The same, after giving `old`, which `cell` has just lost, to a neighbour that has the cell's new digit.
bool GridMender::search_swaps(Cell cell, Digit old, int budget) {
  const int slack = reach_ * budget + 1 - bound();
  for (const Cell neighbour : Neighbours(cell, rules_.size())) {
    if (grid_[neighbour] != grid_[cell] || !may_write(neighbour, old, slack)) continue;
    write(neighbour, old);
    const bool finished = search(budget);
    take_back();
    if (!finished) return false;
  }
  return true;
}

GridMender::Branches GridMender::fewest_branches(int slack) const {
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
  for (int partition = 0; partition < partitions_; ++partition) {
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

void GridMender::write(Cell cell, Digit digit) {
  path_.push_back({cell, grid_[cell], digit});
  toggle(cell, grid_[cell], digit, digit);
}

void GridMender::take_back() {
  const Change change = path_.back();
  toggle(change.cell, change.to, change.from, change.to);
  path_.pop_back();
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
    if (partition == partitions_) continue;
    lacks_[from][partition] += lost ? 1 : 0;
    lacks_[to][partition++] -= gained ? 1 : 0;
  }
}

}  // namespace dlx::sudoku

#include "solve/value_symmetry_search.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "solve/tally.hpp"

namespace dlx::sudoku {
namespace {

constexpr std::uint64_t guesses_in_first_run = 50;

}  // namespace

UnnamedSearch::UnnamedSearch(const Rules& rules, std::span<const std::vector<Cell>> more_houses)
    : size_(rules.size()) {
  for (Cell cell = 0; cell != rules.cells(); ++cell) all_cells_.add(cell);
  compatible_.assign(rules.cells(), all_cells_);
  for (const auto list : {std::span(rules.houses()), more_houses}) {
    for (const std::vector<Cell>& house : list) {
      CellSet& cells = houses_.emplace_back();
      for (const Cell cell : house) {
        cells.add(cell);
        for (const Cell peer : house) compatible_[cell].remove(peer);
        compatible_[cell].add(cell);
      }
    }
  }
}

Attempt UnnamedSearch::attempt(PuzzleView puzzle, DigitSet free, std::uint64_t limit, const Limits& limits,
                               std::span<Digit> first_solution) {
  const SolverOptions options{.timeout = limits.timeout, .stop = limits.stop};
  const Deadline deadline(options);
  deadline_ = &deadline;
  first_solution_ = first_solution;
  outcome_ = {};
  weights_.assign(compatible_.size(), 1);

  // Swapping two free digits makes a second solution. With fewer of them, the search skips none.
  const bool comes_in_pairs = std::popcount(free) >= 2;
  const std::uint64_t telling = std::min(limit, Tally::telling_solutions);
  wanted_ = comes_in_pairs ? 1 : telling;

  const Node root = root_of(puzzle, free);
  Places untouched;
  std::fill_n(untouched.begin(), size_, all_cells_);
  const std::uint64_t budget = limits.max_guesses.value();
  for (std::uint64_t run = guesses_in_first_run;; run *= 2) {
    end_of_run_ = outcome_.guesses + std::min(run, budget - outcome_.guesses);
    found_in_run_ = 0;
    if (exhaust(root, untouched)) return {outcome_, std::nullopt};
    if (found_in_run_ == wanted_) break;
    if (limits.stop.stop_requested()) return {outcome_, Interrupted::Cause::stop};
    if (deadline.passed()) return {outcome_, Interrupted::Cause::timeout};
    if (outcome_.guesses == budget) return {outcome_, Interrupted::Cause::guesses};
  }
  outcome_.solutions = telling;
  return {outcome_, limit > telling ? std::optional(Interrupted::Cause::guesses) : std::nullopt};
}

/// A given only takes its cell from the other digits. It is placed later, so a clash is a failure like any.
UnnamedSearch::Node UnnamedSearch::root_of(PuzzleView puzzle, DigitSet free) const {
  Node root{.places = {}, .open = all_cells_, .unnamed = free};
  for (int digit = 0; digit < size_; ++digit) {
    for (const Cell cell : all_cells_) {
      if (puzzle.givens[cell] == blank || puzzle.givens[cell] == digit + 1) root.places[digit].add(cell);
    }
  }
  for (const Exclusion& exclusion : puzzle.exclusions) {
    root.places[exclusion.digit - 1].remove(exclusion.cell);
  }
  return root;
}

/// Returns whether it searched all that lies below the node. The houses allowed the `settled` places.
bool UnnamedSearch::exhaust(Node node, Places settled) {
  while (propagate(node, settled)) {
    if (node.open.empty()) {
      take_solution(node);
      return found_in_run_ < wanted_;
    }
    if (outcome_.guesses == end_of_run_ || deadline_->passed()) return false;
    ++outcome_.guesses;

    settled = node.places;
    const auto [cell, digit] = choose_guess(node);
    Node child = node;
    place(child, cell, digit);
    if (!exhaust(child, settled)) return false;
    const DigitSet failed = child.unnamed == node.unnamed ? logic::bit(digit) : node.unnamed;
    for (const int like : logic::each(failed)) node.places[like].remove(cell);
  }
  return true;
}

void UnnamedSearch::take_solution(const Node& node) {
  if (outcome_.solutions == 0) {
    for (const Cell cell : all_cells_) first_solution_[cell] = lowest(candidates(node, cell));
  }
  outcome_.solutions = std::max(outcome_.solutions, ++found_in_run_);
}

/// The cell with the most weight for each alternative that it leaves. The unnamed digits count as one.
UnnamedSearch::Guess UnnamedSearch::choose_guess(const Node& node) const {
  Guess best{};
  std::uint64_t best_weight = 0;
  std::uint64_t best_cost = 1;
  for (const Cell cell : node.open) {
    const DigitSet choices = candidates(node, cell) & ~without_lowest(node.unnamed);
    const std::uint64_t cost = 10 * logic::count(choices) - 9;
    if (weights_[cell] * best_cost <= best_weight * cost) continue;
    best = {cell, std::countr_zero(choices)};
    best_weight = weights_[cell];
    best_cost = cost;
  }
  return best;
}

/// Returns whether the node may still have a solution.
bool UnnamedSearch::propagate(Node& node, Places settled) {
  for (;;) {
    if (!fill_single_cells(node)) return false;
    if (node.places == settled) return true;
    for (int digit = 0; digit < size_; ++digit) {
      const CellSet before = std::exchange(settled[digit], node.places[digit]);
      if (before != node.places[digit] && !confine(node, digit, before)) return false;
    }
  }
}

bool UnnamedSearch::fill_single_cells(Node& node) {
  for (CellSet open; open != node.open;) {
    open = node.open;
    CellSet any;
    CellSet several;
    for (const CellSet& places : node.places) {
      several |= any & places;
      any |= places;
    }
    if ((open & several) == open) break;
    for (const Cell cell : open) {
      if (several.has(cell)) continue;
      const DigitSet digits = candidates(node, cell);
      if (digits == 0) {
        ++weights_[cell];
        return false;
      }
      place(node, cell, std::countr_zero(digits));
    }
  }
  return true;
}

/// In each house that has changed, the digit must go somewhere. It loses the cells that go with no such
/// place.
bool UnnamedSearch::confine(Node& node, int digit, const CellSet& settled) {
  for (const CellSet& house : houses_) {
    const CellSet inside = node.places[digit] & house;
    if (inside == (settled & house)) continue;
    if (inside.empty()) {
      for (const Cell cell : settled& house) ++weights_[cell];
      return false;
    }
    if (!inside.has_several()) {
      if (node.open.has(*inside.begin())) place(node, *inside.begin(), digit);
      continue;
    }
    CellSet allowed;
    for (const Cell cell : inside) allowed |= compatible_[cell];
    node.places[digit] &= allowed;
  }
  return true;
}

void UnnamedSearch::place(Node& node, Cell cell, int digit) const {
  for (CellSet& places : node.places) places.remove(cell);
  node.places[digit] &= compatible_[cell];
  node.places[digit].add(cell);
  node.open.remove(cell);
  node.unnamed &= ~DigitSet{logic::bit(digit)};
}

DigitSet UnnamedSearch::candidates(const Node& node, Cell cell) const {
  DigitSet digits = 0;
  for (int digit = 0; digit < size_; ++digit) digits |= DigitSet{node.places[digit].has(cell)} << digit;
  return digits;
}

}  // namespace dlx::sudoku

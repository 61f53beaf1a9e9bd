// Checks, for many puzzles at once, whether each keeps a unique solution when some clues are removed.
#pragma once

#include <cstddef>
#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/solver.hpp>
#include <memory>
#include <vector>

#include "solve/cover_search.hpp"
#include "solve/engine.hpp"

namespace dlx::sudoku {

/// When its budget runs out, it reports as many solutions as it was asked for, so that the clue stays. What
/// fits in a budget depends on the search, so it always uses the same search, whatever the options name.
class BudgetedEngine final : public SerialEngine {
 public:
  BudgetedEngine(const Rules& rules, const SolverOptions& options)
      : limits_{options.timeout, options.stop, guesses_per_check}, search_(Model(rules)) {}

 private:
  static constexpr std::uint64_t guesses_per_check = 20;

  Outcome search_one(PuzzleView puzzle, std::uint64_t limit, std::span<Digit> first_solution) override {
    const auto [outcome, interruption] = search_.solve(puzzle, limit, limits_, first_solution);
    if (!interruption) return outcome;
    return {interruption == Interrupted::Cause::guesses ? Status::multiple : Status::timeout, limit};
  }

  Limits limits_;
  CoverSearch search_;
};

class UniquenessChecks {
 public:
  /// The rules and options must outlive the checks.
  UniquenessChecks(const Rules& rules, const SolverOptions& options)
      : engine_(has_budget(rules) ? std::make_unique<BudgetedEngine>(rules, options)
                                  : make_engine(rules, options)),
        lanes_(has_budget(rules) ? 1 : batch_size(rules, options.engine).least),
        single_cells_{1, {Grids(rules.cells())}},
        several_cells_{2, {Grids(rules.cells())}} {
    check_engine(rules, options.engine);
  }

  /// How many checks run in the time of one.
  [[nodiscard]] std::size_t lanes() const { return lanes_; }

  void clear() {
    single_cells_.puzzles.givens.clear();
    single_cells_.puzzles.exclusions.clear();
    several_cells_.puzzles.givens.clear();
    locations_.clear();
  }

  /// `givens` has exactly one solution. Returns the check's number; they count up from 0.
  std::size_t add(GridView givens, std::span<const Cell> removed) {
    Batch& batch = removed.size() == 1 ? single_cells_ : several_cells_;
    const std::size_t index = batch.puzzles.givens.size();
    batch.puzzles.givens.push_back(givens);
    for (const Cell cell : removed) batch.puzzles.givens[index][cell] = blank;
    if (removed.size() == 1) batch.puzzles.exclusions.push_back({index, removed[0], givens[removed[0]]});
    locations_.push_back({&batch, index});
    return locations_.size() - 1;
  }

  /// Calls the engine directly: a Solver would waste a tenth of the time looking for clashes.
  void run() {
    for (Batch* batch : {&single_cells_, &several_cells_}) {
      prepare_answers(batch->puzzles, batch->answers);
      if (!batch->puzzles.givens.empty()) engine_->search(batch->puzzles, batch->limit, batch->answers);
    }
  }

  /// Whether the solution was proved to stay unique.
  [[nodiscard]] bool stays_unique(std::size_t check) const {
    return !timed_out(check) && outcome(check).solutions < locations_[check].batch->limit;
  }

  /// Whether time ran out or a stop was requested.
  [[nodiscard]] bool timed_out(std::size_t check) const { return outcome(check).status == Status::timeout; }

 private:
  /// A whole proof takes little time up to 9x9, and up to 16x16 if there are only rows, columns and boxes.
  static bool has_budget(const Rules& rules) {
    return rules.size() > 9 && !(fits_simd(rules) && std::ssize(rules.houses()) == 3 * rules.size());
  }

  /// A puzzle stays unique if its search finds fewer solutions than the limit.
  struct Batch {
    std::uint64_t limit;
    Puzzles puzzles;
    Answers answers{};
  };

  struct Location {
    const Batch* batch;
    std::size_t index;
  };

  [[nodiscard]] const Outcome& outcome(std::size_t check) const {
    return locations_[check].batch->answers.outcomes[locations_[check].index];
  }

  std::unique_ptr<BatchEngine> engine_;
  std::size_t lanes_;

  /// When one clue is removed, any other solution differs in that cell. So these checks exclude the old digit
  /// there, and look for just one solution.
  Batch single_cells_;
  Batch several_cells_;
  std::vector<Location> locations_;
};

}  // namespace dlx::sudoku

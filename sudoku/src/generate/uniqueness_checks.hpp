// Checks, for many puzzles at once, whether each keeps a unique solution when some clues are removed.
#pragma once

#include <cstddef>
#include <dlx/sudoku/solver.hpp>
#include <memory>
#include <vector>

#include "solve/engine.hpp"

namespace dlx::sudoku {

class UniquenessChecks {
 public:
  /// Up to 9x9 every check is decided, unless time runs out. Above that, each has a budget of guesses. The
  /// rules and options must outlive the checks.
  UniquenessChecks(const Rules& rules, const SolverOptions& options);

  /// How many checks run in the time of one.
  [[nodiscard]] std::size_t lanes() const { return lanes_; }

  void clear();

  /// `givens` has exactly one solution. Returns the check's number; they count up from 0.
  std::size_t add(GridView givens, std::span<const Cell> removed);

  void run();

  /// Whether the solution was proved to stay unique.
  [[nodiscard]] bool stays_unique(std::size_t check) const;

  /// Whether time ran out or a stop was requested.
  [[nodiscard]] bool timed_out(std::size_t check) const { return outcome(check).status == Status::timeout; }

 private:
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

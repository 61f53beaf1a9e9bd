// Makes puzzles of a wanted rating by rejection sampling. Each puzzle has its own sequence of samples, and is
// the first of them that is in range. Making several samples at once affects only the speed.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "generate/clue_remover.hpp"
#include "rate/logic_solver.hpp"

namespace dlx::sudoku {

class RatingFilter {
 public:
  using Deliver = std::function<void(std::size_t index, GridView givens, GridView solution)>;

  /// `options` has a rating. The references must outlive the filter.
  /// Throws std::invalid_argument, with a message for users, if the grid is too large to rate.
  RatingFilter(const Rules& rules, const GeneratorSetup& setup, const GeneratorOptions& options,
               ClueRemover& remover);

  /// Delivers the seed's puzzles `first` to `first + count - 1`, except those that run out of time. Throws
  /// std::runtime_error once a puzzle has used up its passes.
  void generate(std::uint64_t seed, std::uint64_t first, std::size_t count, const Deliver& deliver);

 private:
  /// A puzzle for which no sample has been accepted yet.
  struct PendingPuzzle {
    std::size_t index = 0;
    std::uint64_t samples = 0;
    int passes = 0;
    Seconds time_spent{};
    bool is_done = false;
  };

  struct Sample {
    PendingPuzzle* puzzle;
    Random random;
    int passes = 0;  ///< 0 if time ran out.
    Seconds time_spent{};
  };

  void make_samples();
  void evaluate(std::size_t index, const Deliver& deliver);
  Difficulty rate(std::span<Digit> givens, GridView solution, bool may_add_clues, Random random);

  const GeneratorSetup* setup_;
  const SolverOptions* options_;
  ClueRemover* remover_;
  RatingRange wanted_;
  int max_passes_;
  std::optional<int> passes_before_adding_clues_;
  rate::LogicSolver logic_solver_;

  std::vector<Sample> samples_;
  Grids givens_;  ///< For each sample.
  Grids solutions_;
  bool reached_rating_ = false;
};

}  // namespace dlx::sudoku

// Scores answers to puzzles, and locates their wrong cells.
#pragma once

#include <cstddef>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/typo.hpp>
#include <vector>

namespace dlx::sudoku {

struct Score {
  std::size_t blanks = 0;       ///< How many cells the puzzle leaves to be filled.
  std::size_t right_cells = 0;  ///< Givens included.
  std::size_t right_blanks = 0;
  Grid solution;                ///< The one that the answer was compared with.
  std::vector<Change> changes;  ///< From the answer to that solution, in reading order.

  [[nodiscard]] bool right() const { return changes.empty(); }
};

/// Only one thread may use it at a time; make one for each thread.
class Scorer {
 public:
  /// A puzzle with what a Solver found for it.
  struct Question {
    PuzzleView puzzle;
    GridView solution;
    bool unique;  ///< If false, the answer is compared with another solution if one is within three cells.
  };

  /// If time runs out in the search for such a nearby solution, the question's own solution is used.
  explicit Scorer(const Rules& rules = Rules(), const SolverOptions& options = {});

  /// A blank in `answer` is a wrong cell. `score` is overwritten and its memory reused.
  /// Throws std::invalid_argument for grids that do not fit the rules' size.
  void score(const Question& question, GridView answer, Score& score);

 private:
  void prefer_nearby_solution(const Question& question, GridView answer, Grid& solution);

  int size_;
  TypoFinder finder_;
  Puzzles filled_;
  std::vector<Diagnosis> diagnoses_;
};

}  // namespace dlx::sudoku

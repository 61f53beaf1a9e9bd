// Finds the smallest repairs of puzzles by solving changed copies of them, in batches that mix many puzzles.
#pragma once

#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/typo.hpp>
#include <memory>
#include <vector>

#include "core/deadline.hpp"
#include "solve/engine.hpp"
#include "typo/next_slips.hpp"

namespace dlx::sudoku {

/// Looks for repairs of 0, 1, 2... slips in turn. A partial repair first picks its slips, and blanks the
/// cells whose new digits are undecided. If the puzzle then has no solution, the repair is dropped. If it has
/// one, that gives the new digits. If it has several, it branches on the first undecided cell.
class PuzzleRepairSearch {
 public:
  /// The rules and options must outlive the search.
  PuzzleRepairSearch(const Rules& rules, const SolverOptions& options, Slips slips);

  /// The arguments must last until `diagnose_all` has returned. `key` is empty if there is none.
  void add(PuzzleView puzzle, GridView key, int max_typos, Diagnosis& diagnosis);

  /// Writes the diagnosis of each puzzle that was added since the last call.
  void diagnose_all();

 private:
  /// A puzzle to diagnose. Its finding is `unrepairable` until a repair is found.
  struct Input {
    PuzzleView puzzle;
    GridView key;
    Diagnosis* diagnosis;
    std::size_t max_typos;
    std::vector<Clash> clashes{};
    bool lacks_clue = false;  ///< Its key is one of several solutions.
    Seconds spent{};
  };

  struct PartialRepair {
    Input* input;
    std::size_t typos = 0;
    std::vector<Change> changes{};
  };

  void search(std::vector<Input>& inputs);
  void take_batch();
  void run_batch();
  void pick_next_slip(const PartialRepair& repair);
  void add_repaired_puzzle(const PartialRepair& repair);
  void evaluate(PartialRepair& repair, std::size_t index);
  void evaluate_unchanged(Input& input, std::size_t index);
  [[nodiscard]] bool has_right_solution(const Input& input, std::size_t index) const;
  void pick_next_digit(const PartialRepair& repair, GridView givens);
  bool is_finished(Input& input) const;

  const Rules& rules_;
  const SolverOptions& options_;
  Slips slips_;

  /// The engine is called directly: most changed puzzles have no solution, and a Solver would look through
  /// each of those for a clash.
  SolverOptions engine_options_;
  std::unique_ptr<BatchEngine> engine_;
  std::size_t batch_size_;

  std::vector<Input> waiting_;
  std::size_t typos_ = 0;             ///< The size of the repairs that are being sought.
  std::vector<PartialRepair> stack_;  ///< It makes the search depth first, and its memory small.
  std::vector<PartialRepair> batch_;
  Puzzles repaired_;
  Answers answers_;
};

}  // namespace dlx::sudoku

// Finds the smallest repairs of puzzles by solving trial puzzles, those of many puzzles in one batch.
#pragma once

#include <chrono>
#include <dlx/sudoku/typo.hpp>
#include <vector>

#include "puzzle_view.hpp"

namespace dlx::sudoku {

/// Repairs of 0, 1, 2... cells are sought in turn. A draft of a repair first picks its cells, and blanks
/// them. If the puzzle then has no solution the draft is dropped, and if it has one, that gives the new
/// digits. If it has several, the draft is split by the digit of its first blank cell.
class PuzzleMender {
 public:
  PuzzleMender(const Rules& rules, const SolverOptions& options);

  /// Both arguments must last until `diagnose_all` has returned.
  void add(PuzzleView puzzle, int max_typos, Diagnosis& diagnosis);

  /// Writes the diagnosis of each puzzle that was added since the last call.
  void diagnose_all();

 private:
  using Seconds = std::chrono::duration<double>;

  /// While it is searched, its finding is `unrepairable`.
  struct Patient {
    PuzzleView puzzle;
    Diagnosis* diagnosis;
    std::size_t max_typos;
    std::vector<Clash> clashes{};
    Seconds spent{};
  };

  struct Draft {
    Patient* patient;
    std::vector<Change> changes{};  ///< In reading order. Those that still lack a digit come last.
  };

  void search(std::vector<Patient>& patients);
  void take_batch();
  void run_trials();
  void pick_next_cell(const Draft& draft);
  void pose_trial(const Draft& draft);
  void judge(Draft& draft, std::size_t trial);
  void pick_next_digit(const Draft& draft, GridView trial);
  bool is_finished(Patient& patient) const;
  void allow_time(Seconds time_left);

  SolverOptions options_;
  Solver solver_;
  std::optional<Seconds> solver_timeout_;
  std::size_t batch_size_;

  std::vector<Patient> waiting_;
  std::size_t typos_ = 0;      ///< The size of the repairs that are being sought.
  std::vector<Draft> drafts_;  ///< A stack, so that the search is depth first and its memory small.
  std::vector<Draft> batch_;
  Puzzles trials_;
  Answers answers_;
};

}  // namespace dlx::sudoku

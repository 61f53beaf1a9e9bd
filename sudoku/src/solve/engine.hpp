// The interface between the Solver and its engines, and the functions that make them.
#pragma once

#include <cstdint>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/solver.hpp>
#include <memory>
#include <span>

#include "solve/simd/board.hpp"

namespace dlx::sudoku {

/// Two solutions settle a puzzle's status. Any more are only counted.
inline constexpr std::uint64_t solutions_for_status = 2;

class BatchEngine {
 public:
  virtual ~BatchEngine() = default;

  /// `puzzles` is valid, and `answers` holds one default outcome and one grid for each puzzle. An engine
  /// counts solutions and guesses, and writes first solutions. The only status that it sets is `timeout`.
  virtual void search(const Puzzles& puzzles, std::uint64_t limit, Answers& answers) = 0;
};

/// Makes `answers` what `BatchEngine::search` expects.
void prepare_answers(const Puzzles& puzzles, Answers& answers);

/// The base of engines that take one puzzle at a time.
class SerialEngine : public BatchEngine {
 public:
  void search(const Puzzles& puzzles, std::uint64_t limit, Answers& answers) final {
    for (std::size_t index = 0; index < puzzles.givens.size(); ++index) {
      answers.outcomes[index] = search_one(puzzle_at(puzzles, index), limit, answers.solutions[index]);
    }
  }

 private:
  virtual Outcome search_one(PuzzleView puzzle, std::uint64_t limit, std::span<Digit> first_solution) = 0;
};

/// Above this size a digit has too many templates for the fallback search to list them.
inline constexpr int largest_template_size = 9;

/// The kernel knows rows, columns and boxes, and takes any other houses as a list.
inline bool fits_simd(const Rules& rules) {
  return rules.box() && rules.size() <= simd::largest_size && rules.houses_suffice();
}

/// Throws std::invalid_argument if the engine cannot solve such puzzles.
void check_engine(const Rules& rules, Engine engine);

// The rules and options must outlive the engine, which reads the limits afresh for each search.
std::unique_ptr<BatchEngine> make_engine(const Rules& rules, const SolverOptions& options);
std::unique_ptr<BatchEngine> make_backtrack_engine(const Rules& rules, const SolverOptions& options);
std::unique_ptr<BatchEngine> make_portfolio_engine(const Rules& rules, const SolverOptions& options);

}  // namespace dlx::sudoku

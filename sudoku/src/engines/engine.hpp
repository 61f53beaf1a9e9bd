// What a search engine does for the Solver, and the engines on offer.
#pragma once

#include <cstdint>
#include <dlx/sudoku/solver.hpp>
#include <memory>
#include <span>

#include "puzzle_view.hpp"

namespace dlx::sudoku {

class BatchEngine {
 public:
  virtual ~BatchEngine() = default;

  /// `puzzles` is valid, and `answers` holds one default outcome and one grid for each puzzle. An engine
  /// counts solutions and guesses, and writes first solutions. The only status that it sets is `timeout`.
  virtual void search(const Puzzles& puzzles, std::uint64_t limit, Answers& answers) = 0;
};

/// The base of engines that take one puzzle at a time.
class SerialEngine : public BatchEngine {
 public:
  void search(const Puzzles& puzzles, std::uint64_t limit, Answers& answers) final {
    for (PuzzleQueue queue(puzzles); !queue.empty();) {
      const std::size_t index = queue.next_index();
      answers.outcomes[index] = search_one(queue.pop(), limit, answers.solutions[index]);
    }
  }

 private:
  virtual Outcome search_one(PuzzleView puzzle, std::uint64_t limit, std::span<Digit> first_solution) = 0;
};

/// Whether this choice of engine solves these rules in vector lanes, and so wants many puzzles at a time.
inline bool uses_lanes(const Rules& rules, Engine engine) {
  return rules.classic() && (engine == Engine::automatic || engine == Engine::simd);
}

// The rules and options must outlive the engine.
std::unique_ptr<BatchEngine> make_engine(const Rules& rules, const SolverOptions& options);
std::unique_ptr<BatchEngine> make_backtrack_engine(const Rules& rules, const SolverOptions& options);
std::unique_ptr<BatchEngine> make_dlx_engine(const Rules& rules, const SolverOptions& options);
std::unique_ptr<BatchEngine> make_simd_engine(const SolverOptions& options);

}  // namespace dlx::sudoku

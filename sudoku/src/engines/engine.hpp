// What a search engine does for the Solver, and the engines on offer.
#pragma once

#include <cstdint>
#include <dlx/sudoku/solver.hpp>
#include <memory>
#include <span>

namespace dlx::sudoku {

class BatchEngine {
 public:
  virtual ~BatchEngine() = default;

  /// `puzzles` is valid, and `answers` holds one default outcome and one grid for each puzzle. An engine
  /// counts solutions and guesses, and writes first solutions. The only status that it sets is `timeout`.
  virtual void search(const Puzzles& puzzles, std::uint64_t limit, Answers& answers) = 0;
};

struct PuzzleView {
  GridView givens;
  std::span<const Exclusion> exclusions;
};

/// Hands out the puzzles of a batch in order, each with its own exclusions.
class PuzzleQueue {
 public:
  explicit PuzzleQueue(const Puzzles& puzzles) : givens_(&puzzles.givens), exclusions_(puzzles.exclusions) {}

  [[nodiscard]] bool empty() const { return next_ == givens_->size(); }
  [[nodiscard]] std::size_t next_index() const { return next_; }

  PuzzleView pop() {
    std::size_t count = 0;
    while (count < exclusions_.size() && exclusions_[count].puzzle == next_) ++count;
    const PuzzleView puzzle{(*givens_)[next_++], exclusions_.first(count)};
    exclusions_ = exclusions_.subspan(count);
    return puzzle;
  }

 private:
  const Grids* givens_;
  std::span<const Exclusion> exclusions_;
  std::size_t next_ = 0;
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

// The rules and options must outlive the engine.
std::unique_ptr<BatchEngine> make_backtrack_engine(const Rules& rules, const SolverOptions& options);
std::unique_ptr<BatchEngine> make_dlx_engine(const Rules& rules, const SolverOptions& options);
std::unique_ptr<BatchEngine> make_simd_engine(const SolverOptions& options);

}  // namespace dlx::sudoku

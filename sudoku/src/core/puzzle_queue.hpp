// Walks through a batch of puzzles.
#pragma once

#include <dlx/sudoku/puzzle_view.hpp>
#include <span>

namespace dlx::sudoku {

/// Hands out the puzzles of a batch in order, each with its own exclusions.
class PuzzleQueue {
 public:
  PuzzleQueue() = default;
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
  const Grids* givens_ = nullptr;
  std::span<const Exclusion> exclusions_;
  std::size_t next_ = 0;
};

}  // namespace dlx::sudoku

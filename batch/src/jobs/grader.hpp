// Judges an answer to a puzzle by the rules, and locates its wrong cells.
#pragma once

#include <dlx/sudoku/typo.hpp>
#include <string_view>
#include <vector>

#include "pipeline/chunk.hpp"

namespace dlx::batch {

/// Its memory is reused.
struct Grade {
  bool readable = false;
  sudoku::Grid answer;                  ///< All blank if it is not readable.
  sudoku::Grid solution;                ///< The one that the answer was compared with.
  std::vector<sudoku::Change> changes;  ///< From the answer to that solution, in reading order.

  [[nodiscard]] bool right() const { return changes.empty(); }
};

class Grader {
 public:
  struct Question {
    const Chunk& chunk;
    std::size_t index;
    sudoku::GridView solution;
    bool unique;  ///< Otherwise an answer is compared with another solution, if one is within three cells.
  };

  explicit Grader(const sudoku::Rules& rules);

  void grade(const Question& question, std::string_view answer, Grade& grade);

 private:
  void prefer_nearby_solution(const Question& question, Grade& grade);

  sudoku::TypoFinder finder_;
  sudoku::Puzzles filled_;
  std::vector<sudoku::Diagnosis> diagnoses_;
};

}  // namespace dlx::batch

// The numbers of clues and the ratings that `generate` aims for, and that `filter` keeps.
#pragma once

#include <cmath>
#include <dlx/sudoku/rater.hpp>
#include <optional>
#include <stdexcept>
#include <utility>

#include "ops/clues.hpp"

namespace dlx::batch::ops {

/// What is not set allows anything.
struct Ranges {
  std::optional<std::pair<int, int>> clues{};  ///< Both ends are included.
  std::optional<sudoku::RatingRange> rating{};

  [[nodiscard]] bool allows_clues(sudoku::GridView givens) const {
    if (!clues) return true;
    const auto count = static_cast<int>(count_clues(givens));
    return count >= clues->first && count <= clues->second;
  }
};

/// Throws std::invalid_argument, with a message for users, if both are given.
inline std::optional<sudoku::RatingRange> rating_range(std::optional<std::pair<double, double>> rating,
                                                       std::optional<sudoku::Grade> grade) {
  if (rating && grade) throw std::invalid_argument("give a rating or a grade, not both");
  if (rating) return sudoku::RatingRange{rating->first, rating->second};
  return grade ? std::optional(ratings_of(*grade)) : std::nullopt;
}

/// Once a puzzle proves harder than this, it is settled whether its rating is in the range.
inline double deciding_rating(sudoku::RatingRange range) {
  constexpr sudoku::Difficulty hardest{sudoku::Status::unique, 0, sudoku::Technique::nested_chains};
  return hardest.is_within({0, range.highest}) ? std::nextafter(range.lowest, -1) : range.highest;
}

}  // namespace dlx::batch::ops

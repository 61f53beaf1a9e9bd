// Copies chunks of puzzles between a caller's arrays and the batches that dlx::sudoku works on.
#pragma once

#include <algorithm>
#include <dlx/parallel/chunks.hpp>
#include <dlx/sudoku/solver.hpp>
#include <span>
#include <stdexcept>
#include <string>

namespace dlx::parallel {

inline void check_grids(std::span<const sudoku::Digit> grids, std::size_t results,
                        const sudoku::Rules& rules) {
  if (grids.size() == results * rules.cells()) return;
  throw std::invalid_argument("every array of grids must have " + std::to_string(rules.cells()) +
                              " cells for each result");
}

inline void check_exclusions(std::span<const sudoku::Exclusion> exclusions, std::size_t puzzles) {
  if (!std::ranges::is_sorted(exclusions, {}, &sudoku::Exclusion::puzzle) ||
      (!exclusions.empty() && exclusions.back().puzzle >= puzzles)) {
    throw std::invalid_argument(
        "exclusions must be sorted by puzzle, and refer only to puzzles that are given");
  }
}

/// Overwrites `puzzles` with those of `chunk`, renumbered from 0.
inline void load_chunk(Range chunk, std::span<const sudoku::Digit> givens,
                       std::span<const sudoku::Exclusion> exclusions, sudoku::Puzzles& puzzles) {
  const std::size_t cells = puzzles.givens.cells();
  puzzles.givens.resize(chunk.size());
  std::copy_n(&givens[chunk.begin * cells], chunk.size() * cells, puzzles.givens[0].data());
  const auto first_of = [&](std::size_t puzzle) {
    return std::ranges::lower_bound(exclusions, puzzle, {}, &sudoku::Exclusion::puzzle);
  };
  puzzles.exclusions.assign(first_of(chunk.begin), first_of(chunk.end));
  for (sudoku::Exclusion& exclusion : puzzles.exclusions) exclusion.puzzle -= chunk.begin;
}

inline void store_grids(Range chunk, const sudoku::Grids& grids, std::span<sudoku::Digit> all) {
  std::copy_n(grids[0].data(), chunk.size() * grids.cells(), &all[chunk.begin * grids.cells()]);
}

inline void store_answers(Range chunk, const sudoku::Answers& answers, std::span<sudoku::Digit> solutions,
                          std::span<sudoku::Status> statuses) {
  store_grids(chunk, answers.solutions, solutions);
  std::ranges::transform(answers.outcomes, &statuses[chunk.begin], &sudoku::Outcome::status);
}

}  // namespace dlx::parallel

// `generate`: turns the user's request into the generator's options.
#pragma once

#include <cstdint>
#include <dlx/sudoku/generator.hpp>
#include <optional>
#include <random>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace dlx::batch::ops {

/// Below 2^53, so that it survives JSON.
inline std::uint64_t fresh_seed() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint64_t>(0, (std::uint64_t{1} << 53) - 1)(entropy);
}

/// Without a seed it takes a fresh one, so that two sets do not share their puzzles.
/// Throws std::invalid_argument, with a message for users.
inline sudoku::GeneratorOptions generator_options(std::optional<std::uint64_t> seed,
                                                  std::optional<std::pair<int, int>> clues,
                                                  std::optional<std::pair<double, double>> rating,
                                                  std::optional<sudoku::Grade> grade,
                                                  sudoku::Symmetry symmetry) {
  if (rating && grade) throw std::invalid_argument("give a rating or a grade, not both");
  sudoku::GeneratorOptions options{.seed = seed ? *seed : fresh_seed(), .symmetry = symmetry};
  if (clues) std::tie(options.clues, options.most_clues) = *clues;
  if (rating) options.rating = {rating->first, rating->second};
  if (grade) options.rating = ratings_of(*grade);
  return options;
}

}  // namespace dlx::batch::ops

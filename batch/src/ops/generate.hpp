// `generate`: turns the user's request into the generator's options.
#pragma once

#include <cstdint>
#include <dlx/sudoku/generator.hpp>
#include <optional>
#include <random>
#include <tuple>

#include "ops/ranges.hpp"

namespace dlx::batch::ops {

/// Below 2^53, so that it survives JSON.
inline std::uint64_t fresh_seed() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint64_t>(0, (std::uint64_t{1} << 53) - 1)(entropy);
}

/// Without a seed it takes a fresh one, so that two sets do not share their puzzles.
inline sudoku::GeneratorOptions generator_options(std::optional<std::uint64_t> seed, const Ranges& ranges,
                                                  sudoku::Symmetry symmetry) {
  sudoku::GeneratorOptions options{
      .seed = seed ? *seed : fresh_seed(), .symmetry = symmetry, .rating = ranges.rating};
  if (ranges.clues) std::tie(options.clues, options.most_clues) = *ranges.clues;
  return options;
}

}  // namespace dlx::batch::ops

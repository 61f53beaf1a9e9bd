// The fewest puzzles that make a worthwhile chunk.
#pragma once

#include <algorithm>
#include <cstddef>
#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/generator.hpp>

namespace dlx::batch {

/// `per_lane` for each of the engine's vector lanes, if it has any; at least one.
inline std::size_t grain_for(const sudoku::Rules& rules, sudoku::Engine engine, std::size_t per_lane) {
  const std::size_t lanes = sudoku::batch_size(rules, engine).least;
  return lanes > 1 ? std::max<std::size_t>(lanes * per_lane, 1) : 1;
}

/// Each round of trials ends with the lanes running empty, which a large chunk makes up for. Puzzles with
/// very few clues take so long that such a chunk would stall the rest, and the attempts at a rare rating
/// fill the lanes by themselves.
inline std::size_t puzzles_per_lane(const sudoku::GeneratorOptions& options) {
  if (options.rating) return 0;
  return options.clues && *options.clues < 22 ? 1 : 8;
}

}  // namespace dlx::batch

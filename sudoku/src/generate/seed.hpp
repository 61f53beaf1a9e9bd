// The seed that a generator really uses.
#pragma once

#include <bit>
#include <cstdint>
#include <dlx/sudoku/generator.hpp>

#include "core/random.hpp"

namespace dlx::sudoku {

/// Requests that differ must not start from the same grids, or the solutions of one set of puzzles would
/// reveal those of another. So every option, and every rule besides the size, is hashed into the seed.
inline std::uint64_t seed_of(const Rules& rules, const GeneratorOptions& options) {
  std::uint64_t seed = options.seed;
  const auto hash_in = [&](char what, std::uint64_t value) { seed = mix(mix(seed + what) + value); };
  if (options.clues) {
    hash_in('c', *options.clues);
    hash_in('C', options.most_clues.value_or(*options.clues));
  }
  if (options.symmetry != Symmetry::none) hash_in('s', static_cast<std::uint64_t>(options.symmetry));
  if (options.rating) {
    hash_in('r', std::bit_cast<std::uint64_t>(options.rating->lowest));
    hash_in('R', std::bit_cast<std::uint64_t>(options.rating->highest));
  }
  if (rules.box() && rules == Rules(rules.size())) return seed;
  for (const std::vector<Cell>& house : rules.houses()) {
    for (const Cell cell : house) hash_in('h', cell);
  }
  for (const Constraint& constraint : rules.constraints()) {
    for (const char letter : constraint.name) hash_in(letter, constraint.number);
    for (const Cell cell : constraint.cells) hash_in('x', cell);
  }
  return seed;
}

}  // namespace dlx::sudoku

#pragma once

#include <cstdint>
#include <dlx/sudoku/generator.hpp>

namespace dlx::sudoku {

/// Requests that differ must not start from the same grids, or one set's solutions would give another's away.
/// So all that is asked for, beyond the size, is stirred into the seed.
std::uint64_t seed_of(const Rules& rules, const GeneratorOptions& options);

}  // namespace dlx::sudoku

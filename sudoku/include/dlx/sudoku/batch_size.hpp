// How many puzzles to give a Solver at a time.
#pragma once

#include <cstddef>
#include <dlx/sudoku/solver.hpp>

namespace dlx::sudoku {

struct BatchSize {
  std::size_t least = 1;  ///< Fewer puzzles would leave some of the engine idle.
  std::size_t ample = 1;  ///< More would gain nothing.
};

/// At least one puzzle for each vector lane, and ideally enough that lanes are seldom idle.
inline constexpr BatchSize simd_batch_size{512, 8192};

/// `simd_batch_size` if these rules and this choice lead to the `simd` engine. The other engines take one
/// puzzle at a time.
BatchSize batch_size(const Rules& rules, Engine engine);

}  // namespace dlx::sudoku

// How many puzzles to give a Solver at a time.
#pragma once

#include <cstddef>
#include <dlx/sudoku/solver.hpp>

namespace dlx::sudoku {

struct BatchSize {
  std::size_t least = 1;  ///< Fewer puzzles would leave some of the engine idle.
  std::size_t ample = 1;  ///< More would gain nothing.
};

/// One puzzle for each vector lane; and so many that the lanes are seldom running empty.
inline constexpr BatchSize simd_batch_size{512, 4096};

/// That, where this choice of engine means `simd`. The other engines take one puzzle at a time.
BatchSize batch_size(const Rules& rules, Engine engine);

}  // namespace dlx::sudoku

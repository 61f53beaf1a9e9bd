// Makes puzzles in memory, on every core.
#pragma once

#include <cstdint>
#include <dlx/sudoku/generator.hpp>
#include <span>

namespace dlx::parallel {

struct GenerateOptions {
  sudoku::Rules rules = sudoku::Rules();
  sudoku::GeneratorOptions generator{};  ///< After a stop, the puzzles not yet made get the status `timeout`.
  std::uint64_t first = 0;               ///< The first puzzle's number in the seed's sequence.
  int threads = 0;                       ///< 0 means every core that the process may use.
};

/// Makes one puzzle for each status; `puzzles` and `solutions` hold their grids back to back. The results
/// are those of sudoku::Generator, whatever the number of threads.
/// Throws std::invalid_argument if the arrays' sizes disagree, and whatever sudoku::Generator throws.
/// The results are then unspecified.
void generate(std::span<sudoku::Digit> puzzles, std::span<sudoku::Digit> solutions,
              std::span<sudoku::Status> statuses, const GenerateOptions& options = {});

}  // namespace dlx::parallel

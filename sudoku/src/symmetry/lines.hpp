// The rows or columns of a grid of up to 9x9, as the searches for its canonical form see them.
#pragma once

#include <array>
#include <cstdint>
#include <dlx/sudoku/rules.hpp>

#include "core/digit_set.hpp"

namespace dlx::sudoku::minlex {

/// Bit n stands for row or column n of the source.
using LineSet = std::uint16_t;

/// The band or stack that `line` is in, where each has `width` lines.
constexpr LineSet chute_of(int line, int width) { return ((1 << width) - 1) << line / width * width; }

/// Part or all of a row of the result, four bits to a cell, so that the numbers compare as the rows do.
using RowKey = std::uint64_t;
inline constexpr int bits_per_cell = 4;

inline void write_row(RowKey key, std::span<Digit> row) {
  for (auto cell = row.rbegin(); cell != row.rend(); ++cell, key >>= bits_per_cell) *cell = key & 0xF;
}

struct Line {
  std::array<Digit, 9> digits;
  std::uint8_t first_equal;  ///< The first line of its band or stack that has the same digits; often itself.
  LineSet filled;
  bool repeats;  ///< Whether some digit occurs twice.
};

/// A grid as its rows, then as its columns: the rows of its transpose.
template <BoxShape box>
struct Source {
  static constexpr int size = box.rows * box.columns;
  static constexpr LineSet all_lines = (1 << size) - 1;

  /// Transposing would turn oblong boxes on their side, so only square ones allow it.
  static constexpr int directions = box.rows == box.columns ? 2 : 1;

  using Lines = std::array<Line, size>;

  explicit Source(GridView grid) : lines{read(grid, size, 1, box.rows), read(grid, 1, size, box.columns)} {}

  /// Whether every row and column has each digit once.
  [[nodiscard]] bool is_latin_square() const {
    for (int number = 0; number < size; ++number) {
      const Line& row = lines[0][number];
      if (row.filled != all_lines || row.repeats || lines[1][number].repeats) return false;
    }
    return true;
  }

  std::array<Lines, 2> lines;

 private:
  static Lines read(GridView grid, int line_stride, int cell_stride, int chute_width) {
    Lines read{};
    for (int number = 0; number < size; ++number) {
      Line& line = read[number];
      unsigned filled = 0;
      DigitSet digits = 0;
      DigitSet sum = 0;
      for (int place = 0; place < size; ++place) {
        const Digit digit = line.digits[place] = grid[number * line_stride + place * cell_stride];
        filled |= static_cast<unsigned>(digit != blank) << place;
        digits |= only(digit);
        sum += only(digit);
      }
      line.filled = filled;
      line.repeats = sum != digits;
      line.first_equal = number / chute_width * chute_width;
      while (line.first_equal != number &&
             (read[line.first_equal].filled != filled || read[line.first_equal].digits != line.digits)) {
        ++line.first_equal;
      }
    }
    return read;
  }
};

}  // namespace dlx::sudoku::minlex

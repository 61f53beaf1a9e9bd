// One node of the search: the candidates that remain in each cell of a 9x9 grid.
//
//     byte c, below 81    bit d - 1: cell c may hold d, for d up to 8
//     bytes 81 to 91      bit c: cell c may hold 9
//     byte 92             the cell to guess in, once a round has left the board stalled
//
// The nines are set apart so that a grid becomes a board with byte shuffles, and a board fills whole vectors.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <dlx/sudoku/grid.hpp>

namespace dlx::sudoku::simd {

inline constexpr int cell_count = 81;
inline constexpr int digit_count = 9;

inline constexpr int nines_byte = cell_count;
inline constexpr int branch_cell_byte = 92;
inline constexpr int board_bytes = 96;

/// A board is moved in strips of this many bytes, which need not lie side by side.
inline constexpr int strip_width = 16;
inline constexpr int strip_count = board_bytes / strip_width;

/// A board on a lane's stack.
struct alignas(32) Board {
  std::array<std::uint8_t, board_bytes> bytes;
};

/// A view of the board in one lane. Its strips lie a cache line apart, among those of three other lanes.
class LaneBoard {
 public:
  static constexpr std::size_t stride = 64;

  LaneBoard() = default;
  explicit LaneBoard(std::uint8_t* first_strip) : first_strip_(first_strip) {}

  [[nodiscard]] std::uint8_t* strip(std::size_t index) const { return first_strip_ + index * stride; }
  std::uint8_t& operator[](std::size_t byte) const { return strip(byte / strip_width)[byte % strip_width]; }

  void assign(const Board& board) const {
    const LaneBoard view = *this;  // Stores of bytes may alias anything but a local.
    for (std::size_t index = 0; index < strip_count; ++index) {
      std::memcpy(view.strip(index), &board.bytes[index * strip_width], strip_width);
    }
  }

  void exclude(Cell cell, Digit digit) const {
    if (digit == 9) {
      strip(nines_byte / strip_width)[nines_byte % strip_width + cell / 8] &= ~(1U << cell % 8);
    } else {
      (*this)[cell] &= ~(1U << (digit - 1));
    }
  }

  /// Places the lowest candidate of the branch cell, and makes `alternative` the board with the others.
  /// That cell has two candidates or more, so the lowest is not 9.
  void guess(Board& alternative) const {
    const LaneBoard view = *this;
    for (std::size_t index = 0; index < strip_count; ++index) {
      std::memcpy(&alternative.bytes[index * strip_width], view.strip(index), strip_width);
    }
    const Cell cell = view[branch_cell_byte];
    const std::uint8_t candidates = view[cell];
    alternative.bytes[cell] = candidates & (candidates - 1);
    view[cell] = candidates & -candidates;
    view.exclude(cell, 9);
  }

 private:
  std::uint8_t* first_strip_ = nullptr;
};

}  // namespace dlx::sudoku::simd

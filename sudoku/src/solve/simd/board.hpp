// One node of the search: the candidates that remain in each cell, and the guess that led to it.
//
//     a byte for each cell           bit d - 1: the cell may hold d, for d up to 8
//     the guess                      bit 0 says which of its two sides the board is on
//     a bitmap for each digit past 8 bit c: cell c may hold the digit
//
// So a grid becomes a board with byte shuffles, and a 9x9 board fills exactly 96 bytes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <dlx/sudoku/grid.hpp>
#include <span>

namespace dlx::sudoku::simd {

inline constexpr int largest_size = 16;
inline constexpr int low_digits = 8;

/// A board is moved in strips of this many bytes, which need not lie side by side.
inline constexpr int strip_width = 16;
struct alignas(strip_width) Strip {
  std::array<std::uint8_t, strip_width> bytes;
};

constexpr int parts_of(int whole, int part) { return (whole + part - 1) / part; }

/// The shape of a box, which is at least as wide as it is tall, and the layout of a board that follows.
struct Shape {
  int rows;
  int columns;

  int size = rows * columns;
  int cells = size * size;
  int chutes = columns + rows;  ///< The bands, then the stacks.
  int guess_bytes = parts_of(1 + size + chutes + 3 * columns, 8);

  // A cell is at `box_corner(box) + cell_in_box(place)`. Both count in reading order.
  [[nodiscard]] constexpr int box_corner(int box) const {
    return box / rows * rows * size + box % rows * columns;
  }
  [[nodiscard]] constexpr int cell_in_box(int place) const {
    return place / columns * size + place % columns;
  }
  [[nodiscard]] constexpr int box_of(int cell) const {
    return cell / size / rows * rows + cell % size / columns;
  }

  /// The first byte of a digit's bitmap. Digits count from 0.
  [[nodiscard]] constexpr int bitmap(int digit) const {
    return cells + guess_bytes + (digit - low_digits) * parts_of(cells, 8);
  }
  [[nodiscard]] constexpr int strips() const {
    return parts_of(bitmap(std::max(size, low_digits)), strip_width);
  }
};

/// A view of the board in one lane. Its strips lie a cache line apart, among those of three other lanes.
class LaneBoard {
 public:
  static constexpr std::size_t stride = 64;

  LaneBoard() = default;
  explicit LaneBoard(std::uint8_t* first_strip) : first_strip_(first_strip) {}

  [[nodiscard]] std::uint8_t* strip(std::size_t index) const { return first_strip_ + index * stride; }
  std::uint8_t& operator[](std::size_t byte) const { return strip(byte / strip_width)[byte % strip_width]; }

  void assign(std::span<const Strip> board) const {
    for_each_strip(board.size(), [=](std::uint8_t* strip, std::size_t index) {
      std::memcpy(strip, &board[index], strip_width);
    });
  }

  /// Makes `alternative` this board on the other side of its guess, which follows the grid's `cells`.
  void copy_alternative(std::span<Strip> alternative, std::size_t cells) const {
    for_each_strip(alternative.size(), [=](const std::uint8_t* strip, std::size_t index) {
      std::memcpy(&alternative[index], strip, strip_width);
    });
    alternative[cells / strip_width].bytes[cells % strip_width] |= 1;
  }

 private:
  /// The loop for 9x9 stands apart, so that it is unrolled.
  void for_each_strip(std::size_t count, auto visit) const {
    constexpr std::size_t classic = Shape{3, 3}.strips();
    const LaneBoard view = *this;  // Stores of bytes may alias anything but a local.
    if (count == classic) {
      for (std::size_t index = 0; index < classic; ++index) visit(view.strip(index), index);
    } else {
      for (std::size_t index = 0; index < count; ++index) visit(view.strip(index), index);
    }
  }

  std::uint8_t* first_strip_ = nullptr;
};

}  // namespace dlx::sudoku::simd

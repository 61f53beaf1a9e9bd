// Turns, reflects and moves shapes.
#pragma once

#include <algorithm>
#include <array>
#include <dlx/tiling.hpp>
#include <optional>
#include <set>
#include <string>

#include "util/message.hpp"

namespace dlx::tiling {

inline constexpr std::array<int Cell::*, 3> axes{&Cell::row, &Cell::column, &Cell::layer};

/// Letters for pieces, in the order in which they are given out.
inline constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

inline Cell operator+(Cell a, Cell b) { return {a.row + b.row, a.column + b.column, a.layer + b.layer}; }
inline Cell operator-(Cell a, Cell b) { return {a.row - b.row, a.column - b.column, a.layer - b.layer}; }

inline std::array<Cell, 6> neighbours(Cell cell) {
  return {cell - Cell{1, 0, 0}, cell + Cell{1, 0, 0}, cell - Cell{0, 1, 0},
          cell + Cell{0, 1, 0}, cell - Cell{0, 0, 1}, cell + Cell{0, 0, 1}};
}

/// "r2c5", or in a solid board "l1r2c5". They count from 1.
inline std::string place_name(Cell cell, bool is_solid) {
  const std::string place = 'r' + std::to_string(cell.row + 1) + 'c' + std::to_string(cell.column + 1);
  return is_solid ? 'l' + std::to_string(cell.layer + 1) + place : place;
}

inline void check_volume(Cell size) {
  if (1.0 * size.row * size.column * size.layer > 1e6) {
    refuse("a board or a piece must fit in a box of a million cells");
  }
}

/// The smallest box round some cells.
struct Bounds {
  /// `shape` must not be empty.
  static Bounds of(const Shape& shape) {
    Cell low;
    Cell size;
    for (const auto axis : axes) {
      const auto [least, most] = std::ranges::minmax(shape, {}, axis);
      low.*axis = least.*axis;
      size.*axis = most.*axis - least.*axis + 1;
    }
    check_volume(size);
    return {low, size};
  }

  [[nodiscard]] bool is_solid() const { return size.layer > 1; }

  Cell low;
  Cell size;
};

/// Finds a cell's position in a shape, in constant time.
class CellIndex {
 public:
  explicit CellIndex(const Shape& shape)
      : bounds_(Bounds::of(shape)), positions_(slot(bounds_.size - Cell{1, 1, 1}) + 1) {
    for (Item position = 0; position < shape.size(); ++position) {
      positions_[slot(shape[position] - bounds_.low)] = position;
    }
  }

  [[nodiscard]] std::optional<Item> find(Cell cell) const {
    const Cell offset = cell - bounds_.low;
    const auto within = [](int place, int size) { return place >= 0 && place < size; };
    const auto [rows, columns, layers] = bounds_.size;
    const bool is_inside =
        within(offset.row, rows) && within(offset.column, columns) && within(offset.layer, layers);
    return is_inside ? positions_[slot(offset)] : std::nullopt;
  }

 private:
  [[nodiscard]] std::size_t slot(Cell offset) const {
    return (static_cast<std::size_t>(offset.layer) * bounds_.size.row + offset.row) * bounds_.size.column +
           offset.column;
  }

  Bounds bounds_;
  std::vector<std::optional<Item>> positions_;
};

/// A turn or a reflection about the origin. It permutes the axes, and reverses some.
struct Motion {
  std::array<int, 3> sources;
  std::array<int, 3> signs;

  [[nodiscard]] Shape apply(Shape shape) const {
    for (Cell& cell : shape) {
      cell = {signs[0] * cell.*axes[sources[0]], signs[1] * cell.*axes[sources[1]],
              signs[2] * cell.*axes[sources[2]]};
    }
    return shape;
  }
};

/// The 4 turns of a plane or the 24 of space, and perhaps as many reflections. The first moves nothing.
inline std::vector<Motion> motions(bool is_solid, bool with_reflections) {
  std::vector<Motion> all;
  std::array sources{0, 1, 2};
  do {
    const int parity = (sources[0] + 1) % 3 == sources[1] ? 1 : -1;
    for (int bits = 0; bits < (is_solid ? 8 : 4); ++bits) {
      const std::array signs{1 - 2 * (bits % 2), 1 - 2 * (bits / 2 % 2), 1 - 2 * (bits / 4)};
      const bool reflects = parity * signs[0] * signs[1] * signs[2] < 0;
      if ((is_solid || sources[2] == 2) && (with_reflections || !reflects)) all.push_back({sources, signs});
    }
  } while (std::ranges::next_permutation(sources).found);
  return all;
}

/// Each is sorted, and moved so that its first cell is the origin.
inline std::set<Shape> orientations(const Shape& shape, std::span<const Motion> allowed) {
  std::set<Shape> found;
  for (const Motion& motion : allowed) {
    Shape moved = motion.apply(shape);
    std::sort(moved.begin(), moved.end());
    const Cell first = moved.front();
    for (Cell& cell : moved) cell = cell - first;
    found.insert(std::move(moved));
  }
  return found;
}

}  // namespace dlx::tiling

// Tables of houses, peers and overlaps, which the techniques look up.
#pragma once

#include <algorithm>
#include <dlx/sudoku/rules.hpp>
#include <span>
#include <vector>

#include "rate/small_sets.hpp"

namespace dlx::sudoku::rate {

using namespace small_sets;  // Every technique is written in terms of these.

/// In the order of `Rules::houses`. A jigsaw's regions count as boxes.
enum class HouseKind { row, column, box, extra };

/// Where a cell is in one of its houses.
struct HousePlace {
  std::uint16_t house;
  Mask place;
};

/// Two houses that share several cells, and the places of those cells in each.
struct Overlap {
  int base;
  int cover;
  Mask in_base;
  Mask in_cover;
};

class Geometry {
 public:
  /// Throws std::invalid_argument, with a message for users, for rules that cannot be rated.
  explicit Geometry(const Rules& rules);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int cells() const { return size_ * size_; }
  [[nodiscard]] int houses() const { return static_cast<int>(cells_in_.size()); }
  [[nodiscard]] bool is_jigsaw() const { return is_jigsaw_; }

  [[nodiscard]] HouseKind kind(int house) const { return static_cast<HouseKind>(std::min(house / size_, 3)); }
  [[nodiscard]] int house(HouseKind kind, int index) const { return static_cast<int>(kind) * size_ + index; }

  [[nodiscard]] Cell cell_at(int house, int place) const { return cells_in_[house][place]; }
  [[nodiscard]] CellSet cells_at(int house, Mask places) const;

  /// The places that some of `cells` have in the house.
  [[nodiscard]] Mask places_of(const CellSet& cells, int house) const;

  [[nodiscard]] std::span<const HousePlace> house_places(Cell cell) const { return house_places_[cell]; }

  /// The other cells that share a house with `cell`, or with every one of `cells`, which is not empty.
  [[nodiscard]] const CellSet& peers(Cell cell) const { return peers_[cell]; }
  [[nodiscard]] CellSet common_peers(const CellSet& cells) const;

  /// The overlaps whose base is a box, and all the others.
  [[nodiscard]] std::span<const Overlap> box_overlaps() const { return box_overlaps_; }
  [[nodiscard]] std::span<const Overlap> line_overlaps() const { return line_overlaps_; }

 private:
  int size_;
  bool is_jigsaw_;
  std::vector<std::array<Cell, max_size>> cells_in_;
  std::vector<std::vector<HousePlace>> house_places_;
  std::vector<CellSet> peers_;
  std::vector<Overlap> box_overlaps_;
  std::vector<Overlap> line_overlaps_;
};

}  // namespace dlx::sudoku::rate

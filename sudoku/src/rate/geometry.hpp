// Tables of houses, peers and overlaps, which the techniques look up.
#pragma once

#include <algorithm>
#include <dlx/sudoku/rules.hpp>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/validate.hpp"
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
  explicit Geometry(const Rules& rules)
      : size_(rules.size()),
        is_jigsaw_(!rules.box()),
        cells_in_(rules.houses().size()),
        house_places_(rules.cells()),
        peers_(rules.cells()) {
    if (!rules.houses_suffice()) {
      throw std::invalid_argument("cannot rate or explain a puzzle that has the rule " +
                                  rules.constraints().front().name);
    }
    require(!rules.has(Variant::latin),
            "cannot rate or explain a Latin square: the techniques need boxes or regions");
    require(size_ <= max_size, "can rate and explain only grids up to 16x16, not ", size_, "x", size_);
    for (int house = 0; house < houses(); ++house) {
      const std::vector<Cell>& members = rules.houses()[house];
      for (int place = 0; place < size_; ++place) {
        const Cell cell = members[place];
        cells_in_[house][place] = cell;
        house_places_[cell].push_back({static_cast<std::uint16_t>(house), bit(place)});
        for (const Cell other : members) peers_[cell].add(other);
        peers_[cell].remove(cell);
      }
    }

    const auto whole = [&](int house) { return cells_at(house, bit(size_) - 1); };
    for (int base = 0; base < houses(); ++base) {
      for (int cover = 0; cover < houses(); ++cover) {
        const CellSet shared = whole(base) & whole(cover);
        if (base == cover || !shared.has_several()) continue;
        (kind(base) == HouseKind::box ? box_overlaps_ : line_overlaps_)
            .push_back({base, cover, places_of(shared, base), places_of(shared, cover)});
      }
    }
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int cells() const { return size_ * size_; }
  [[nodiscard]] int houses() const { return static_cast<int>(cells_in_.size()); }
  [[nodiscard]] bool is_jigsaw() const { return is_jigsaw_; }

  [[nodiscard]] HouseKind kind(int house) const { return static_cast<HouseKind>(std::min(house / size_, 3)); }
  [[nodiscard]] int house(HouseKind kind, int index) const { return static_cast<int>(kind) * size_ + index; }

  [[nodiscard]] Cell cell_at(int house, int place) const { return cells_in_[house][place]; }

  [[nodiscard]] CellSet cells_at(int house, Mask places) const {
    CellSet cells;
    for (const int place : each(places)) cells.add(cell_at(house, place));
    return cells;
  }

  /// The places that some of `cells` have in the house.
  [[nodiscard]] Mask places_of(const CellSet& cells, int house) const {
    return where([&](int place) { return place < size_ && cells.has(cell_at(house, place)); });
  }

  [[nodiscard]] std::span<const HousePlace> house_places(Cell cell) const { return house_places_[cell]; }

  /// The other cells that share a house with `cell`, or with every one of `cells`, which is not empty.
  [[nodiscard]] const CellSet& peers(Cell cell) const { return peers_[cell]; }

  [[nodiscard]] CellSet common_peers(const CellSet& cells) const {
    CellSet common = peers(*cells.begin());
    for (const Cell cell : cells) common &= peers(cell);
    return common;
  }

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

#include "rate/geometry.hpp"

#include <stdexcept>
#include <string>

namespace dlx::sudoku::rate {

Geometry::Geometry(const Rules& rules)
    : size_(rules.size()),
      is_jigsaw_(!rules.box()),
      cells_in_(rules.houses().size()),
      house_places_(rules.cells()),
      peers_(rules.cells()) {
  if (!rules.houses_suffice()) {
    throw std::invalid_argument("cannot rate or explain a puzzle that has the rule " +
                                rules.constraints().front().name);
  }
  if (rules.has(Variant::latin)) {
    throw std::invalid_argument(
        "cannot rate or explain a Latin square: the techniques need boxes or regions");
  }
  if (size_ > max_size) {
    const std::string size = std::to_string(size_);
    throw std::invalid_argument("can rate and explain only grids up to 16x16, not " + size + 'x' + size);
  }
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

CellSet Geometry::cells_at(int house, Mask places) const {
  CellSet cells;
  for (const int place : each(places)) cells.add(cell_at(house, place));
  return cells;
}

Mask Geometry::places_of(const CellSet& cells, int house) const {
  return where([&](int place) { return place < size_ && cells.has(cell_at(house, place)); });
}

CellSet Geometry::common_peers(const CellSet& cells) const {
  CellSet common = peers(*cells.begin());
  for (const Cell cell : cells) common &= peers(cell);
  return common;
}

}  // namespace dlx::sudoku::rate

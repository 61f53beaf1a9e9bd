// Collects the parts of a variant puzzle while it is being read, from any format.
#pragma once

#include <algorithm>
#include <bit>
#include <dlx/sudoku/variants.hpp>
#include <map>
#include <string>
#include <vector>

#include "core/digit_set.hpp"
#include "core/validate.hpp"
#include "variants/geometry.hpp"
#include "variants/read/errors.hpp"
#include "variants/read/words.hpp"

namespace dlx::sudoku {

/// Its calls throw std::invalid_argument, with a message for users.
class VariantBuilder {
 public:
  explicit VariantBuilder(int size, Variant more = Variant::none) : variant(more), size_(checked_size(size)) {
    candidates_.assign(static_cast<std::size_t>(size) * size, all_digits(size));
  }

  [[nodiscard]] int size() const { return size_; }

  /// Rows and columns are numbered from 1. `written` is for the message.
  [[nodiscard]] Cell cell_at(std::optional<int> row, std::optional<int> column,
                             std::string_view written) const {
    if (!row || !column || std::min(*row, *column) < 1 || std::max(*row, *column) > size_) {
      throw std::invalid_argument(in_quotes(written) + " is not a cell of the grid");
    }
    return (*row - 1) * size_ + *column - 1;
  }

  /// The cell must hold one of these, and one of those that earlier calls allowed.
  void allow(Cell cell, DigitSet digits) { candidates_[cell] &= digits; }

  /// `map` has one character for each cell. Each region of the grid's size must hold every digit once. There
  /// may be one region of another size, whose cells are in no region.
  void add_regions(std::string_view map) {
    require(map.size() == candidates_.size(), "the jigsaw's region map has ", map.size(), " cells, not ",
            candidates_.size());
    std::map<char, CellList> regions;
    for (std::size_t cell = 0; cell < map.size(); ++cell) regions[map[cell]].push_back(cell);
    const auto other_sized =
        std::erase_if(regions, [&](const auto& region) { return std::ssize(region.second) != size_; });
    require(other_sized <= 1, "the jigsaw's regions must have ", size_, " cells each");
    const bool is_first_whole = other_sized == 0 && whole_map_.empty();
    if (is_first_whole) whole_map_ = map;
    for (const auto& region : regions) {
      regions_.insert(is_first_whole ? regions_.begin() : regions_.end(), region.second);
    }
  }

  [[nodiscard]] VariantPuzzle finish() const {
    // With both diagonals, they become houses, which the fastest engines support.
    std::vector<Constraint> all = constraints;
    const auto has_diagonal = [&](int slope) {
      return std::ranges::count(all, Constraint{"Diagonal", slope}) > 0;
    };
    const bool has_both = has_diagonal(1) && has_diagonal(-1);
    for (const int slope : {1, -1}) {
      if (has_both) std::erase(all, Constraint{"Diagonal", slope});
    }
    const Variant flags = has_both ? variant | Variant::diagonal : variant;

    // Regions take the place of boxes only where the puzzle has none. Otherwise both count.
    const bool has_boxes = usual_box(size_) && !includes(flags, Variant::latin);
    const bool is_jigsaw = !has_boxes && !whole_map_.empty();
    const auto without_latin =
        static_cast<Variant>(static_cast<int>(flags) & ~static_cast<int>(Variant::latin));
    // Windows and disjoint sets keep to the usual boxes, whatever the regions are.
    const bool follows_boxes = includes(flags, Variant::windoku) || includes(flags, Variant::disjoint) ||
                               std::ranges::count(all, Constraint{"DisjointSets"}) > 0;
    const std::optional<BoxShape> box = is_jigsaw ? box_of(whole_map_, size_) : std::nullopt;
    const Rules layout = box && (!follows_boxes || box == usual_box(size_)) ? Rules(*box, without_latin)
                         : is_jigsaw ? Rules::jigsaw(whole_map_, without_latin)
                                     : Rules(size_, has_boxes ? flags : flags | Variant::latin);
    for (std::size_t region = is_jigsaw ? size_ : 0; region < regions_.size(); ++region) {
      all.push_back({"AllDifferent", 0, regions_[region]});
    }

    VariantPuzzle puzzle{layout.with(all), {Grids(candidates_.size())}};
    Grid givens(candidates_.size(), blank);
    for (std::size_t cell = 0; cell < givens.size(); ++cell) {
      if (std::has_single_bit(candidates_[cell])) {
        givens[cell] = lowest(candidates_[cell]);
        continue;
      }
      for (DigitSet lost = all_digits(size_) & ~candidates_[cell]; lost != 0; lost = without_lowest(lost)) {
        puzzle.clues.exclusions.push_back({0, static_cast<Cell>(cell), lowest(lost)});
      }
    }
    puzzle.clues.givens.push_back(givens);
    return puzzle;
  }

  Variant variant;
  std::vector<Constraint> constraints;

 private:
  /// The shape of the regions, which all have `size` cells, if they are boxes.
  static std::optional<BoxShape> box_of(std::string_view map, int size) {
    const auto columns = static_cast<int>(map.find_first_not_of(map[0]));
    if (columns < 2 || columns == size || size % columns != 0) return std::nullopt;
    const int rows = size / columns;
    for (int cell = 0; cell < size * size; ++cell) {
      const int corner = cell - cell / size % rows * size - cell % columns;
      if (map[cell] != map[corner]) return std::nullopt;
    }
    return BoxShape{rows, columns};
  }

  int size_;
  std::vector<DigitSet> candidates_;
  std::string whole_map_;                   ///< The first map whose regions are all of the right size.
  std::vector<std::vector<Cell>> regions_;  ///< Those of that map come first.
};

}  // namespace dlx::sudoku

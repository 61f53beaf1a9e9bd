// Collects the parts of a variant puzzle while it is being read, from any format.
#pragma once

#include <dlx/sudoku/variants.hpp>
#include <string>
#include <vector>

#include "core/digit_set.hpp"

namespace dlx::sudoku {

/// Its calls throw std::invalid_argument, with a message for users.
class VariantBuilder {
 public:
  explicit VariantBuilder(int size, Variant more = Variant::none);

  [[nodiscard]] int size() const { return size_; }

  /// Rows and columns are numbered from 1. `written` is for the message.
  [[nodiscard]] Cell cell_at(std::optional<int> row, std::optional<int> column,
                             std::string_view written) const;

  /// The cell must hold one of these, and one of those that earlier calls allowed.
  void allow(Cell cell, DigitSet digits) { candidates_[cell] &= digits; }

  /// `map` has one character for each cell. Each region of the grid's size must hold every digit once. There
  /// may be one region of another size, whose cells are in no region.
  void add_regions(std::string_view map);

  [[nodiscard]] VariantPuzzle finish() const;

  Variant variant;
  std::vector<Constraint> constraints;
  std::string title;
  std::string ruleset;

 private:
  int size_;
  std::vector<DigitSet> candidates_;
  std::string whole_map_;                   ///< The first map whose regions are all of the right size.
  std::vector<std::vector<Cell>> regions_;  ///< Those of that map come first.
};

}  // namespace dlx::sudoku

// Which rules apply to a puzzle: those that the user gives, and those that it carries.
#pragma once

#include <dlx/sudoku/variants.hpp>
#include <optional>
#include <string_view>

namespace dlx::batch::ops {

// These throw std::invalid_argument, with a message for users.

/// `regions` take precedence over `box`, and `box` over `size`.
sudoku::Rules make_rules(int size, std::optional<sudoku::BoxShape> box, std::string_view regions,
                         sudoku::Variant variant);

/// Reads a puzzle that carries its own rules, to which the variants of `given` apply too. With
/// `layout_is_given`, the user has chosen the boxes or regions, and the puzzle must have just those rules.
sudoku::VariantPuzzle read_own_rules(std::string_view text, const sudoku::Rules& given, bool layout_is_given);

/// Returns the shape of the boxes, or throws if puzzles with these rules have no canonical forms.
sudoku::BoxShape box_for_symmetry(const sudoku::Rules& rules);

sudoku::Variant variants_of(const sudoku::Rules& rules);

/// Whether there are boxes, and no rule besides.
bool has_only_boxes(const sudoku::Rules& rules);

/// Whether the boxes are those that the size alone would give.
bool has_usual_boxes(const sudoku::Rules& rules);

/// Whether a bare grid would be read back under these rules.
inline bool are_default_rules(const sudoku::Rules& rules) {
  return has_only_boxes(rules) && has_usual_boxes(rules);
}

}  // namespace dlx::batch::ops

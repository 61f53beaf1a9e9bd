// Which rules apply to a puzzle: those that the user gives, and those that it carries.
#pragma once

#include <dlx/sudoku/symmetry.hpp>
#include <dlx/sudoku/variants.hpp>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "ops/sudoku_choices.hpp"

namespace dlx::batch::ops {

inline sudoku::Variant variants_of(const sudoku::Rules& rules) {
  sudoku::Variant all = sudoku::Variant::none;
  for (const auto& [name, variant] : variant_choices) {
    if (rules.has(variant)) all = all | variant;
  }
  return all;
}

/// Whether there are boxes, and no rule besides.
inline bool has_only_boxes(const sudoku::Rules& rules) {
  return rules.box() && rules.houses_suffice() && variants_of(rules) == sudoku::Variant::none;
}

// The next three functions throw std::invalid_argument, with a message for users.

/// `regions` take precedence over `box`, and `box` over `size`.
inline sudoku::Rules make_rules(int size, std::optional<sudoku::BoxShape> box, std::string_view regions,
                                sudoku::Variant variant) {
  if (!regions.empty()) return sudoku::Rules::jigsaw(regions, variant);
  return box ? sudoku::Rules(*box, variant) : sudoku::Rules(size, variant);
}

/// Reads a puzzle that carries its own rules, to which the variants of `given` apply too. With
/// `layout_is_given`, the user has chosen the boxes or regions, and the puzzle must have just those rules.
inline sudoku::VariantPuzzle read_own_rules(std::string_view text, const sudoku::Rules& given,
                                            bool layout_is_given) {
  sudoku::VariantPuzzle puzzle = sudoku::read_variant(text, variants_of(given));
  if (layout_is_given && puzzle.rules != given) {
    throw std::invalid_argument("the puzzle has its own layout: leave out --box and --regions");
  }
  return puzzle;
}

/// Returns the shape of the boxes, or throws if puzzles with these rules have no canonical forms.
inline sudoku::BoxShape box_for_symmetry(const sudoku::Rules& rules) {
  const std::optional<sudoku::BoxShape> box = rules.box();
  if (box && has_forms(*box) && has_only_boxes(rules)) return *box;
  const std::string refusal = "equivalent puzzles can be found only for 4x4, 6x6 and classic 9x9 Sudoku";
  throw std::invalid_argument(
      rules.houses_suffice() ? refusal : refusal + ", not for the rule " + rules.constraints().front().name);
}

/// Whether the boxes are those that the size alone would give.
inline bool has_usual_boxes(const sudoku::Rules& rules) {
  const std::optional<sudoku::BoxShape> box = rules.box();
  return box && (box->rows == box->columns || box == sudoku::Rules(rules.size()).box());
}

/// Whether a bare grid would be read back under these rules.
inline bool are_default_rules(const sudoku::Rules& rules) {
  return has_only_boxes(rules) && has_usual_boxes(rules);
}

}  // namespace dlx::batch::ops

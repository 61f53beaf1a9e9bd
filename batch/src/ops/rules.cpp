#include "ops/rules.hpp"

#include <dlx/sudoku/symmetry.hpp>
#include <stdexcept>

#include "ops/sudoku_choices.hpp"

namespace dlx::batch::ops {

sudoku::Variant variants_of(const sudoku::Rules& rules) {
  sudoku::Variant all = sudoku::Variant::none;
  for (const auto& [name, variant] : variant_choices) {
    if (rules.has(variant)) all = all | variant;
  }
  return all;
}

sudoku::Rules make_rules(int size, std::optional<sudoku::BoxShape> box, std::string_view regions,
                         sudoku::Variant variant) {
  if (!regions.empty()) return sudoku::Rules::jigsaw(regions, variant);
  return box ? sudoku::Rules(*box, variant) : sudoku::Rules(size, variant);
}

sudoku::VariantPuzzle read_own_rules(std::string_view text, const sudoku::Rules& given,
                                     bool layout_is_given) {
  sudoku::VariantPuzzle puzzle = sudoku::read_variant(text, variants_of(given));
  if (layout_is_given && puzzle.rules != given) {
    throw std::invalid_argument("the puzzle has its own layout: leave out --box and --regions");
  }
  return puzzle;
}

sudoku::BoxShape box_for_symmetry(const sudoku::Rules& rules) {
  const std::optional<sudoku::BoxShape> box = rules.box();
  if (box && has_forms(*box) && has_only_boxes(rules)) return *box;
  const std::string refusal = "equivalent puzzles can be found only for 4x4, 6x6 and classic 9x9 Sudoku";
  throw std::invalid_argument(
      rules.houses_suffice() ? refusal : refusal + ", not for the rule " + rules.constraints().front().name);
}

bool has_only_boxes(const sudoku::Rules& rules) {
  return rules.box() && rules.houses_suffice() && variants_of(rules) == sudoku::Variant::none;
}

bool has_usual_boxes(const sudoku::Rules& rules) {
  const std::optional<sudoku::BoxShape> box = rules.box();
  return box && (box->rows == box->columns || box == sudoku::Rules(rules.size()).box());
}

}  // namespace dlx::batch::ops

// One kind of constraint: how it is written, modelled, checked and drawn.
#pragma once

#include <optional>
#include <string_view>

#include "variants/canvas.hpp"
#include "variants/geometry.hpp"
#include "variants/primitives.hpp"

namespace dlx::sudoku {

/// What follows a rule's name in the notation.
enum class Takes {
  nothing,
  number,
  cells,
  number_and_cells,
  letter_and_cells,  ///< The constraint's number is the letter's code.
  cell_and_digits,
  number_and_line,       ///< A row or column, such as R1 or C1.
  line_and_two_numbers,  ///< One for each end of the line, or none. Each makes a constraint of its own.
};

struct Rule {
  std::string_view name;
  Takes takes;
  std::string_view caption;  ///< Tells a player the rule, below the drawing. A # stands for its number.

  void (*model)(const Constraint&, Primitives&);

  /// Whether a full grid obeys the rule. It is independent of the model, and the tests compare the two.
  bool (*holds)(const Constraint&, const Rules&, GridView);

  void (*draw)(const Constraint&, Canvas&) = nullptr;

  /// What is wrong with such a constraint under these rules; empty if nothing is.
  std::string_view (*error)(const Constraint&, const Rules&) = nullptr;

  std::optional<int> usual_number{};  ///< Stands for a number that is left out.

  /// Its number, or each of its digits, follows from the solution. So `typo` can tell what it should be.
  bool has_clue = false;

  [[nodiscard]] constexpr bool is_outside() const {
    return takes == Takes::number_and_line || takes == Takes::line_and_two_numbers;
  }

  [[nodiscard]] constexpr bool takes_number() const {
    return takes != Takes::nothing && takes != Takes::cells && takes != Takes::cell_and_digits;
  }
};

/// Throws std::invalid_argument, with a message for users, if there is no such rule.
const Rule& rule_named(std::string_view name);

}  // namespace dlx::sudoku

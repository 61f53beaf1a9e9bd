// One kind of constraint: how it is written, modelled, checked and drawn.
#pragma once

#include <optional>
#include <string_view>

#include "variants/canvas.hpp"
#include "variants/geometry.hpp"
#include "variants/primitives.hpp"

namespace dlx::sudoku {

/// What follows a rule's name in the notation.
enum class Takes { nothing, number, cells, number_and_cells };

struct Rule {
  std::string_view name;
  Takes takes;
  std::string_view caption;  ///< Tells a player the rule, below the drawing.

  void (*model)(const Constraint&, Primitives&);

  /// Whether a full grid obeys the rule. It is independent of the model, and the tests compare the two.
  bool (*holds)(const Constraint&, const Rules&, GridView);

  void (*draw)(const Constraint&, Canvas&) = nullptr;

  /// What is wrong with such a constraint under these rules; empty if nothing is.
  std::string_view (*error)(const Constraint&, const Rules&) = nullptr;

  std::optional<int> usual_number{};  ///< Stands for a number that is left out.

  [[nodiscard]] bool takes_number() const {
    return takes == Takes::number || takes == Takes::number_and_cells;
  }
};

/// Throws std::invalid_argument, with a message for users, if there is no such rule.
const Rule& rule_named(std::string_view name);

}  // namespace dlx::sudoku

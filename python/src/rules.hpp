// The C++ side of dlx.sudoku.Rules.
#pragma once

#include <dlx/sudoku/rules.hpp>
#include <map>
#include <memory>
#include <optional>

#include "module.hpp"
#include "ops/rules.hpp"
#include "ops/sudoku_choices.hpp"

namespace dlx::python {

namespace ops = batch::ops;

using SharedRules = std::shared_ptr<sudoku::Rules>;

/// An argument that may be None. pybind11 takes None for a bare pointer only on a second, slower, attempt.
using OptionalRules = std::optional<SharedRules>;

inline SharedRules make_rules(int size, std::optional<std::pair<int, int>> box,
                              const std::vector<std::string>& variants,
                              const std::optional<std::string>& regions) {
  sudoku::Variant variant = sudoku::Variant::none;
  for (const std::string& name : variants) {
    variant = variant | value_named(name, batch::variant_choices, "a variant");
  }
  const auto shape = box ? std::optional(sudoku::BoxShape{box->first, box->second}) : std::nullopt;
  if (regions == "") raise_value_error("regions must have a label for each cell");
  return std::make_shared<sudoku::Rules>(ops::make_rules(size, shape, regions.value_or(""), variant));
}

/// The usual boxes and no variant. These are cached, since making rules takes longer than scoring an answer.
/// The caller must hold the GIL.
inline SharedRules plain_rules(int size) {
  static std::map<int, SharedRules> made;
  SharedRules& rules = made[size];
  if (!rules) rules = std::make_shared<sudoku::Rules>(size);
  return rules;
}

/// Whether the caller chose the boxes or regions, rather than taking the usual ones for the size.
inline bool has_chosen_layout(const sudoku::Rules& rules) {
  return !rules.has(sudoku::Variant::latin) && !ops::has_usual_boxes(rules);
}

/// The rows and columns of a box, or None.
inline py::object box_of(const sudoku::Rules& rules) {
  if (const auto box = rules.box()) return py::make_tuple(box->rows, box->columns);
  return py::none();
}

}  // namespace dlx::python

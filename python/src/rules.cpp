#include "rules.hpp"

#include <map>

#include "module.hpp"
#include "ops/sudoku_choices.hpp"

namespace dlx::python {
namespace {

SharedRules make_rules(int size, std::optional<std::pair<int, int>> box,
                       const std::vector<std::string>& variants, const std::optional<std::string>& regions) {
  sudoku::Variant variant = sudoku::Variant::none;
  for (const std::string& name : variants) {
    variant = variant | value_named(name, batch::variant_choices, "a variant");
  }
  const auto shape = box ? std::optional(sudoku::BoxShape{box->first, box->second}) : std::nullopt;
  if (regions == "") raise_value_error("regions must have a label for each cell");
  return std::make_shared<sudoku::Rules>(ops::make_rules(size, shape, regions.value_or(""), variant));
}

}  // namespace

SharedRules plain_rules(int size) {
  static std::map<int, SharedRules> made;
  SharedRules& rules = made[size];
  if (!rules) rules = std::make_shared<sudoku::Rules>(size);
  return rules;
}

bool has_chosen_layout(const sudoku::Rules& rules) {
  return !rules.has(sudoku::Variant::latin) && !ops::has_usual_boxes(rules);
}

void bind_rules(py::module_& module) {
  py::class_<sudoku::Rules, SharedRules>(module, "Rules")
      .def(py::init(&make_rules))
      .def("size", &sudoku::Rules::size)
      .def("box", [](const sudoku::Rules& rules) -> py::object {
        if (const auto box = rules.box()) return py::make_tuple(box->rows, box->columns);
        return py::none();
      });
}

}  // namespace dlx::python

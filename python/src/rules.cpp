#include "rules.hpp"

#include <map>

#include "choices.hpp"
#include "module.hpp"
#include "names/sudoku.hpp"

namespace dlx::python {
namespace {

SharedRules make_rules(int size, std::optional<std::pair<int, int>> box,
                       const std::vector<std::string>& variants, const std::optional<std::string>& regions) {
  sudoku::Variant variant = sudoku::Variant::none;
  for (const std::string& name : variants) {
    variant = variant | value_named(name, batch::variant_choices, "a variant");
  }
  if (regions) return std::make_shared<sudoku::Rules>(sudoku::Rules::jigsaw(*regions, variant));
  if (box) return std::make_shared<sudoku::Rules>(sudoku::BoxShape{box->first, box->second}, variant);
  return std::make_shared<sudoku::Rules>(size, variant);
}

}  // namespace

SharedRules plain_rules(int size) {
  static std::map<int, SharedRules> made;
  SharedRules& rules = made[size];
  if (!rules) rules = std::make_shared<sudoku::Rules>(size);
  return rules;
}

sudoku::Variant variants_of(const sudoku::Rules& rules) {
  sudoku::Variant all = sudoku::Variant::none;
  for (const auto& [name, variant] : batch::variant_choices) {
    if (rules.has(variant)) all = all | variant;
  }
  return all;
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

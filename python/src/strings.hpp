// Grids that Python gives as strings.
#pragma once

#include "module.hpp"
#include "rules.hpp"
#include "text/layout.hpp"

namespace dlx::python {

namespace text = sudoku::text;

/// Empty for what is no text, such as a missing value.
std::string_view text_of(py::handle object);

/// A word, or cells that are set apart, listed or drawn. It sets the form of `layout`.
bool read_any_grid(text::Layout& layout, std::string_view string, std::span<sudoku::Digit> grid);

/// What the strings of one call share, as the lines of a file do.
struct Convention {
  SharedRules rules;
  text::Symbols symbols;
};

/// As the command would settle it for a file of these strings. `rules` may be null.
Convention convention_of(const py::tuple& strings, const SharedRules& rules);

}  // namespace dlx::python

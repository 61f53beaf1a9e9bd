// The C++ side of dlx.sudoku.Rules.
#pragma once

#include <dlx/sudoku/rules.hpp>
#include <memory>
#include <optional>

#include "ops/rules.hpp"

namespace dlx::python {

namespace ops = batch::ops;

using SharedRules = std::shared_ptr<sudoku::Rules>;

/// An argument that may be None. pybind11 takes None for a bare pointer only on a second, slower, attempt.
using OptionalRules = std::optional<SharedRules>;

/// The usual boxes and no variant. These are cached, since making rules takes longer than scoring an answer.
/// The caller must hold the GIL.
SharedRules plain_rules(int size);

/// Whether the caller chose the boxes or regions, rather than taking the usual ones for the size.
bool has_chosen_layout(const sudoku::Rules& rules);

}  // namespace dlx::python

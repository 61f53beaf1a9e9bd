// Rules, as Python holds them.
#pragma once

#include <dlx/sudoku/rules.hpp>
#include <memory>
#include <optional>

#include "ops/rules.hpp"

namespace dlx::python {

namespace ops = batch::ops;

using SharedRules = std::shared_ptr<sudoku::Rules>;

/// An argument that may be None. pybind11 takes None for a bare pointer only on a second, slower, attempt.
using GivenRules = std::optional<SharedRules>;

/// The usual boxes and no variant. Making rules takes longer than scoring an answer, so these are kept.
/// It needs the GIL.
SharedRules plain_rules(int size);

/// Whether the boxes or regions are the caller's choice, and not just those of the size.
bool has_chosen_layout(const sudoku::Rules& rules);

}  // namespace dlx::python

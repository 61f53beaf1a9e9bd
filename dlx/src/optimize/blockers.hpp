// Finds options that are in no solution, because each would leave some item without any.
#pragma once

#include <vector>

#include "optimize/node_state.hpp"

namespace dlx {

/// Marks live options that conflict with every live option of an item that needs one. `node` is settled.
std::vector<bool> find_blockers(const Model& model, const Remainder& node, Run& run);

}  // namespace dlx

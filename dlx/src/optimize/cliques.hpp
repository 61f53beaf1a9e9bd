// Tightens a linear program with sets of options that all conflict with each other.
#pragma once

#include "optimize/lp_solver.hpp"

namespace dlx {

/// Cliques whose levels add up to clearly more than 1, which no solution's do. They hold at every node.
Table<Option> overfull_cliques(const Model& model, const Program& program, std::span<const double> levels,
                               std::span<const Appraisal::Fixed> margins, Run& run);

}  // namespace dlx

// Chooses how to branch on a symmetric problem, and keeps one branch from each set of equivalent ones.
#pragma once

#include <functional>
#include <vector>

#include "symmetry/problem_graph.hpp"

namespace dlx::batch {

/// Above this size, a group has symmetries left after several choices.
inline constexpr std::uint64_t large_group = 200;

struct OrbitBranch {
  Subproblem part;
  std::uint64_t copies = 1;  ///< How many equivalent branches it stands for.
  double share = 0;          ///< Its part of all the branches, if they are of equal size.
  bool has_symmetry = true;  ///< Whether one of the symmetries keeps it.
};

/// Finds the symmetries that keep a set of options, and passes each generator on. Returns their number, or 0
/// if it gave up.
using FindGenerators = std::function<Count(std::span<const Option> kept, const ProblemGraph::OnGenerator&)>;

/// Returns nothing if the group would not reduce the branches. Every option must have a primary item.
std::vector<OrbitBranch> find_orbit_branches(const Problem& problem, const ProblemGraph::Group& group,
                                             const FindGenerators& find_generators);

}  // namespace dlx::batch

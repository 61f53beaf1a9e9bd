// The symmetries of an exact-cover problem, as the automorphisms of a graph.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <dlx/solver.hpp>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace dlx::batch {

/// A hash of a canonical form. With 128 bits, a collision is far less likely than a fault in the hardware.
using Fingerprint = std::array<std::uint64_t, 2>;

/// Has a vertex for each option, each item, and each colour of each item. An option is joined to its items,
/// or to their colours. Options without a primary item are in no solution, so they play no part.
class ProblemGraph {
 public:
  /// Receives each generator of a group, as the image of each option.
  using OnGenerator = std::function<void(std::span<const int>)>;

  struct Query {
    std::span<const Option> marked{};  ///< Only symmetries that keep this set of options count.
    bool wants_fingerprint = false;
    double max_work = HUGE_VAL;

    OnGenerator on_generator{};
  };

  struct Group {
    Count size = 1;
    std::vector<int> orbits{};  ///< For each option, the least that is equivalent to it.
    Fingerprint fingerprint{};  ///< The same for two graphs, with their marks, if they are isomorphic.
  };

  explicit ProblemGraph(const Problem& problem);

  /// Adds its work to `work`. Returns nothing if that would be too much, or if the group needs thousands of
  /// generators. Throws Interrupted at the limits.
  std::optional<Group> find_group(const Query& query, const Limits& limits, double& work) const;

  /// The same, but throws std::length_error in place of returning nothing, and for a very large graph.
  [[nodiscard]] Group require_group(const Query& query, const Limits& limits) const;

 private:
  std::size_t options_;
  std::vector<std::uint64_t> kinds_;  ///< Of each vertex. A symmetry keeps them.
  std::vector<std::size_t> starts_;   ///< Of each vertex's neighbours.
  std::vector<int> degrees_;
  std::vector<int> neighbours_;
  Count unused_item_swaps_ = 1;  ///< nauty would take long to find these symmetries, so it is not shown them.
};

}  // namespace dlx::batch

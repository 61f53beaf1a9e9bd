// The one way in which a problem is divided, for threads, shards and checkpoints.
#pragma once

#include <vector>

#include "engines/sparse/counters.hpp"

namespace dlx {

/// Repeatedly takes the subproblem with the most live options, and branches on its first item with the fewest
/// branches. The result depends on nothing that a search learns, and on no clock.
class Splitter {
 public:
  Splitter(const Model& model, SearchContext& context) : model_(model), context_(context), counters_(model) {}

  /// Subproblems that plainly have no solution are left out. The rest are in depth-first order.
  std::vector<Subproblem> split(const Subproblem& part, std::size_t pieces);

 private:
  struct Child {
    Subproblem part;
    std::size_t live;
  };

  std::vector<Child> branch(const Subproblem& part);
  [[nodiscard]] std::optional<Item> choose() const;
  std::vector<Child> branch_in_groups(const Subproblem& part, std::span<const Option> options);
  std::vector<Child> branch_singly(Subproblem rest, std::span<const Option> options, bool exclusive);
  bool enter(const Subproblem& part);

  const Model& model_;
  SearchContext& context_;
  Counters counters_;
};

}  // namespace dlx

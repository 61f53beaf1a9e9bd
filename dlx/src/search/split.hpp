// The one way in which a problem is divided, for threads, shards and checkpoints.
#pragma once

#include <vector>

#include "engines/sparse/counters.hpp"

namespace dlx {

/// Again and again, branches on the subproblem that has the most live options, at its first item with
/// the fewest branches. Nothing that a search learns, and no clock, has a say.
class Splitter {
 public:
  explicit Splitter(const Model& model)
      : model_(model), counters_(model), unused_weights_(model.items.size()) {}

  /// Subproblems that plainly have no solution are left out. The rest are in depth-first order.
  std::vector<Subproblem> split(const Subproblem& part, std::size_t pieces, Run& run);

 private:
  struct Piece {
    Subproblem part;
    std::size_t live;
  };

  std::vector<Piece> branch(const Subproblem& part, Run& run);
  [[nodiscard]] std::optional<Item> choose() const;
  std::vector<Piece> branch_in_groups(const Subproblem& part, std::span<const Option> options, Run& run);
  std::vector<Piece> branch_singly(Subproblem rest, std::span<const Option> options, bool exclusive,
                                   Run& run);
  bool enter(const Subproblem& part, Run& run);

  const Model& model_;
  Counters counters_;
  Weights unused_weights_;
};

}  // namespace dlx

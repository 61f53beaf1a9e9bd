// A breadth-first search from 64 assumptions at once. Each has a lane: one bit of a word. Every call follows
// one more link, so a literal first appears in a lane at the length of its shortest chain.
#pragma once

#include <cstdint>
#include <vector>

#include "rate/chains/implication_graph.hpp"

namespace dlx::sudoku::rate {

using LaneMask = std::uint64_t;
inline constexpr std::size_t lane_count = 64;

constexpr LaneMask lane_bit(std::size_t lane) { return LaneMask{1} << lane; }

class ParallelBfs {
 public:
  explicit ParallelBfs(const ImplicationGraph& graph) : graph_(graph) {}

  /// Each of the first `lanes` lanes assumes the literal `assumption(lane)`.
  template <class Assumption>
  void begin(LinkTypes allowed, std::size_t lanes, Assumption assumption) {
    allowed_ = allowed;
    on_.assign(graph_.nodes(), 0);
    off_.assign(graph_.nodes(), 0);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const Literal literal = assumption(lane);
      (literal.is_on() ? on_ : off_)[literal.node()] |= lane_bit(lane);
    }
  }

  /// If only cells have strong links, it follows links between bivalue cells only: others lead no further.
  void follow_weak_links() {
    if (!allowed_.strong_in_houses) return follow(graph_.bivalue_links(), on_, off_);
    follow(graph_.in_houses().weak, on_, off_);
    if (allowed_.in_cells) follow(graph_.in_cells().weak, on_, off_);
  }

  /// Returns whether anything new came on.
  bool follow_strong_links() {
    on_before_ = on_;
    if (allowed_.strong_in_houses) follow(graph_.in_houses().strong, off_, on_);
    if (allowed_.in_cells) follow(graph_.in_cells().strong, off_, on_);
    return on_ != on_before_;
  }

  /// For each node, the lanes in which it is off.
  [[nodiscard]] const std::vector<LaneMask>& lanes_off() const { return off_; }

  /// The lanes in which the last call turned the node on.
  [[nodiscard]] LaneMask newly_on(Node node) const { return on_[node] & ~on_before_[node]; }

 private:
  static void follow(const Links& links, std::span<const LaneMask> from, std::span<LaneMask> to) {
    links.for_each([=](Node one, Node other) {
      to[one] |= from[other];
      to[other] |= from[one];
    });
  }

  const ImplicationGraph& graph_;
  LinkTypes allowed_{};
  std::vector<LaneMask> on_;
  std::vector<LaneMask> off_;
  std::vector<LaneMask> on_before_;
};

}  // namespace dlx::sudoku::rate

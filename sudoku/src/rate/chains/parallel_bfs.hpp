// Follows the links from 64 assumptions at once, one in each bit of a word, a link further at each call. So a
// claim first appears in a lane when its shortest chain is complete.
#pragma once

#include <cstdint>
#include <vector>

#include "rate/chains/implication_graph.hpp"

namespace dlx::sudoku::logic {

using Lanes = std::uint64_t;
inline constexpr std::size_t lane_count = 64;

constexpr Lanes lane_bit(std::size_t lane) { return Lanes{1} << lane; }

class Spread {
 public:
  void begin(const Web& web, Reach reach) {
    web_ = &web;
    reach_ = reach;
    on_.assign(web.nodes(), 0);
    off_.assign(web.nodes(), 0);
  }

  void assume(Claim claim, std::size_t lane) { (claim.is_on() ? on_ : off_)[claim.node()] |= lane_bit(lane); }

  /// Where only cells have strong links, it leaves out the nodes that could lead no further.
  void follow_weak_links() {
    if (!reach_.strong_in_houses) return follow(web_->between_pairs(), on_, off_);
    follow(web_->in_houses().weak, on_, off_);
    if (reach_.in_cells) follow(web_->in_cells().weak, on_, off_);
  }

  /// Returns whether anything new came on.
  bool follow_strong_links() {
    on_before_ = on_;
    if (reach_.strong_in_houses) follow(web_->in_houses().strong, off_, on_);
    if (reach_.in_cells) follow(web_->in_cells().strong, off_, on_);
    return on_ != on_before_;
  }

  /// For each node, the lanes in which it is off.
  [[nodiscard]] const std::vector<Lanes>& lanes_off() const { return off_; }

  /// Those in which the last call turned it on.
  [[nodiscard]] Lanes newly_on(Node node) const { return on_[node] & ~on_before_[node]; }

 private:
  static void follow(const Links& links, std::span<const Lanes> from, std::span<Lanes> to) {
    links.for_each([=](Node one, Node other) {
      to[one] |= from[other];
      to[other] |= from[one];
    });
  }

  const Web* web_ = nullptr;
  Reach reach_{};
  std::vector<Lanes> on_;
  std::vector<Lanes> off_;
  std::vector<Lanes> on_before_;
};

}  // namespace dlx::sudoku::logic

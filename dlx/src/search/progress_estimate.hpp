// Estimates how much of a depth-first search is done, by assuming that a node's children are of equal size.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "model/model.hpp"

namespace dlx {

/// It must be told of the first few nodes below the root. Missing any other node only makes the estimate low.
class ProgressEstimate {
 public:
  /// The search has reached this node, and will try `children` of its children.
  void note(std::span<const Option> chosen, std::uint32_t children) {
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(chosen, latest_).in1 - chosen.begin());
    for (; !path_.empty() && path_.back().depth > shared; path_.pop_back()) {
      done_ = std::max(done_, path_.back().end);
    }
    latest_.assign(chosen.begin(), chosen.end());
    const double size = path_.empty() ? 1 : path_.back().child_size;
    if (!path_.empty()) done_ = std::min(done_, path_.back().end - size);
    path_.push_back({chosen.size(), done_ + size, size / std::max(children, 1U)});
  }

  /// From 0 to 1.
  [[nodiscard]] double fraction_done() const { return done_; }

 private:
  struct Level {
    std::size_t depth;  ///< In chosen options.
    double end;         ///< The fraction that is done once its subtree is complete.
    double child_size;
  };

  std::vector<Level> path_;
  std::vector<Option> latest_;
  double done_ = 0;
};

}  // namespace dlx

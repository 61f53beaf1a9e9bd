// Looks for a cheap solution by following the linear program down one path.
#pragma once

#include <algorithm>
#include <optional>
#include <random>
#include <vector>

#include "optimize/node_evaluator.hpp"

namespace dlx {

/// It chooses the options with the largest primal values, solves the program again, and repeats. The
/// evaluator offers the solutions that it meets to the pool.
///
/// Where many solutions tie, most choices cost nothing. So it chooses a batch at once, which grows while the
/// estimate stays level. If the estimate rises, it takes the batch back and tries a smaller one.
class Dive {
 public:
  Dive(NodeEvaluator& evaluator, EvaluatedNode start, std::minstd_rand& random)
      : evaluator_(evaluator), random_(random) {
    move_to(std::move(start));
  }

  /// Solves one or two programs. Returns false once the dive is over.
  bool step() {
    constexpr NodeEvaluator::Precision precision{8, 0.05, 0.05};
    if (ranked_.empty()) return false;
    batch_ = std::min(std::max<std::size_t>(batch_, 1), ranked_.size() - whole_);
    const std::span<const Option> wanted = std::span(ranked_).first(whole_ + batch_);
    std::optional<EvaluatedNode> child = evaluator_.evaluate_child(node_, wanted, {}, precision);
    if (child && evaluator_.is_level_with(node_)) {
      batch_ *= 2;
    } else if (batch_ > 1) {
      batch_ /= 4;
      return true;
    }
    if (!child) child = evaluator_.evaluate_child(node_, {}, wanted.last(1), precision);
    if (child) move_to(std::move(*child));
    return child.has_value();
  }

 private:
  /// The fractional values get some noise, so that two dives from one node differ.
  void move_to(EvaluatedNode node) {
    constexpr double nearly_one = 0.99;
    constexpr std::uint32_t noise = 1024;
    node_ = std::move(node);
    ranked_.clear();
    std::vector<std::pair<double, Option>> fractions;
    for (const auto& [option, primal] : node_.start.primals) {
      const double weight = primal * static_cast<double>(2 * noise + random_() % noise);
      primal > nearly_one ? ranked_.push_back(option) : fractions.push_back({-weight, option});
    }
    whole_ = ranked_.size();
    std::ranges::sort(fractions);
    for (const auto& [rank, option] : fractions) ranked_.push_back(option);
  }

  NodeEvaluator& evaluator_;
  std::minstd_rand& random_;
  EvaluatedNode node_;
  std::vector<Option> ranked_;  ///< The node's options in use, the likeliest first.
  std::size_t whole_ = 0;       ///< How many of those have a value near 1.
  std::size_t batch_ = 1;       ///< How many more the next step chooses.
};

}  // namespace dlx

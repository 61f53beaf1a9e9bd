// Finds cheap solutions early, so that the bound can prune, and a search that is stopped has one to show.
#pragma once

#include <algorithm>
#include <optional>
#include <random>
#include <vector>

#include "optimize/node_evaluator.hpp"

namespace dlx {

/// Follows the linear program down one path. It chooses the options with the largest primal values, solves
/// the program again, and repeats. The evaluator offers the solutions that it meets to the pool.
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

/// Half of its work goes into dives from the root. The other half goes into large neighbourhood search (Shaw,
/// 1998): dives that keep most of the best solution.
class PrimalHeuristics {
 public:
  PrimalHeuristics(const Model& model, NodeEvaluator& evaluator, const SolutionPool& pool, EvaluatedNode root,
                   SearchContext& context)
      : model_(model), evaluator_(evaluator), pool_(pool), context_(context), root_(std::move(root)) {}

  /// The root's bound. It can rise when a better solution lets options be dropped.
  [[nodiscard]] Int128 bound() const { return root_.bound; }

  void step() {
    if (!dive_ && pool_.cutoff() < root_cutoff_) return update_root();
    if (!dive_) is_near_best_ = pool_.least() && neighbourhood_budget_.has_ticks();
    const Ticks work = context_.measure([&] {
      context_.spend(1000);
      if (!dive_) return start_dive();
      if (!dive_->step()) dive_.reset();
    });
    is_near_best_ ? neighbourhood_budget_.charge(work) : neighbourhood_budget_.grant(work);
  }

 private:
  /// If the best solution is optimal, an exact enough root often proves it.
  void update_root() {
    constexpr NodeEvaluator::Precision finest{40, 0.01, 0.01};
    root_cutoff_ = pool_.cutoff();
    root_ =
        evaluator_.evaluate_child(root_, {}, {}, finest).value_or(EvaluatedNode{.bound = beyond_any_cost});
  }

  /// The neighbourhood grows while its bound rules out a better solution, and shrinks otherwise.
  void start_dive() {
    std::optional<EvaluatedNode> start;
    if (is_near_best_) {
      start = evaluator_.evaluate_child(root_, part_to_keep(pool_.cheapest()), {}, NodeEvaluator::rough);
      freed_share_ = std::clamp(freed_share_ * (start ? 0.95 : 1.1), 0.01, 0.9);
      if (!start) return;
    }
    dive_.emplace(evaluator_, start ? std::move(*start) : root_, random_);
  }

  /// Frees options that are related: some other option shares an item with both, and so might replace them.
  std::vector<Option> part_to_keep(const Solution& best) {
    Table<Option> owners;
    owners.group(model_.items.size(), [&](auto put) {
      for (const Option option : best) {
        for (const Use use : model_.uses[option]) put(use.item, option);
      }
    });
    const auto any = [&](const auto& list) { return list[random_() % list.size()]; };
    const auto wanted =
        std::min(best.size(), 2 + static_cast<std::size_t>(freed_share_ * static_cast<double>(best.size())));
    std::vector<bool> is_freed(model_.uses.size());
    std::vector<Option> freed;
    for (std::size_t misses = 0; freed.size() < wanted; ++misses) {
      constexpr std::size_t most_misses = 100;
      std::span<const Option> candidates = best;
      if (!freed.empty() && misses < most_misses) {
        const Option link = any(model_.options_of[any(model_.uses[any(freed)]).item]);
        candidates = owners[any(model_.uses[link]).item];
      }
      context_.spend(100);
      if (candidates.empty()) continue;
      const Option next = any(candidates);
      if (is_freed[next]) continue;
      is_freed[next] = true;
      freed.push_back(next);
      misses = 0;
    }
    std::vector<Option> kept = best;
    std::erase_if(kept, [&](Option option) { return is_freed[option]; });
    return kept;
  }

  const Model& model_;
  NodeEvaluator& evaluator_;
  const SolutionPool& pool_;
  SearchContext& context_;
  EvaluatedNode root_;
  Int128 root_cutoff_ = pool_.cutoff();  ///< When the root was evaluated.
  std::optional<Dive> dive_;
  bool is_near_best_ = false;  ///< Whether that dive is in a neighbourhood.
  EffortBudget neighbourhood_budget_;
  double freed_share_ = 0.3;
  std::minstd_rand random_;
};

}  // namespace dlx

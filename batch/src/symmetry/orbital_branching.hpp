// Divides a count into fewer, weighted subproblems, by the symmetries of what is left after each choice.
#pragma once

#include <algorithm>
#include <dlx/detail/counting.hpp>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <vector>

#include "symmetry/orbit_branches.hpp"

namespace dlx::batch {

/// Branches that a symmetry maps to each other have the same count, so one stands for them all. If the group
/// is large, subproblems from different branches are merged too, when their canonical forms are the same. The
/// largest subproblem is always divided first, so that each has its whole weight before it is divided.
class OrbitalBranching final : public detail::Divider {
 public:
  /// `limits` gives those for a step that starts at that moment.
  OrbitalBranching(const Problem& problem, Subproblem whole, std::function<Limits()> limits)
      : problem_(problem), whole_(std::move(whole)), limits_(std::move(limits)) {}

  [[nodiscard]] bool can_advance() const override {
    // The rest is left to each term's own division, where threads share it and checkpoints save it.
    constexpr std::size_t most_parts = 50'000;
    constexpr double most_work = 3e10;
    return (!has_started_ || !divisible_.empty()) && parts_.size() < most_parts && work_ < most_work;
  }

  /// Divides one subproblem, and returns the work that it took.
  double advance(const detail::Outlook& outlook, double limit) override {
    const double work_before = work_;
    work_per_node_ = outlook.work_per_node;
    if (!has_started_) {
      if (!solver_) solver_.emplace(problem_, SolverOptions{.search = Search::links});
      first_limit_ = limit;
      has_started_ = examine({{whole_}, 1, outlook.work / work_per_node_});
      if (divisible_.empty()) return work_ - work_before;
    }
    const auto largest = divisible_.extract(divisible_.begin());
    known_.erase(known_.lower_bound({largest.key(), {}}), known_.end());  // Later parts are all smaller.
    const Part parent = std::move(*largest.mapped());
    parts_.erase(largest.mapped());
    nodes_left_ -= parent.nodes;
    whole_nodes_ -= parent.weight * parent.nodes;
    for (const auto& [choices, copies, share, has_symmetry] : parent.branches) {
      Part child{parent.term, parent.weight * static_cast<double>(copies), parent.nodes * share};
      child.term.weight *= copies;
      Subproblem& decided = child.term.part;
      decided.forced.insert(decided.forced.end(), choices.forced.begin(), choices.forced.end());
      decided.excluded.insert(decided.excluded.end(), choices.excluded.begin(), choices.excluded.end());
      // Without merging, a small part of the search has little to gain, however long it is.
      const bool may_gain =
          has_large_group_ || (has_symmetry && 200 * child.nodes > nodes_left_ + parent.nodes / 4);
      if (may_gain && is_worth_examining(child, parent.uses / (has_large_group_ ? 8 : 1))) {
        examine(std::move(child));
      } else {
        add(std::move(child));
      }
    }
    return 1 + work_ - work_before;
  }

  /// An estimate of the work of searching the terms, as a part of the work of searching the whole.
  [[nodiscard]] double fraction_left() const override {
    const double overhead = nodes_per_term_ * static_cast<double>(parts_.size());
    return whole_nodes_ > 0 ? std::clamp((nodes_left_ + overhead) / whole_nodes_, 0.0, 1.0) : 1;
  }

  /// Their sum is the count of the whole, once `fraction_left` is below 1.
  [[nodiscard]] std::vector<detail::Term> terms() const {
    std::vector<detail::Term> terms;
    terms.reserve(parts_.size());
    for (const Part& part : parts_) terms.push_back(part.term);
    return terms;
  }

 private:
  /// The work of making a residual problem and its graph, for each use of an item.
  static constexpr double work_per_use = 400;

  struct Part {
    detail::Term term;
    double weight = 1;  ///< The term's, roughly.
    double nodes = 0;   ///< Of its search.
    double uses = 0;    ///< Of its live options, roughly.
    std::vector<OrbitBranch> branches{};
  };
  using PartIterator = std::list<Part>::iterator;

  /// Adds the part with its branches, or merges it with an equivalent one. Returns false, and adds nothing,
  /// if it is the first part and its group needs more work than is allowed.
  bool examine(Part part) {
    constexpr int probes = 4;
    solver_->set_limits(limits_());
    const auto residual = detail::Counting::residual(*solver_, part.term.part, probes);
    work_ += 50 * static_cast<double>(problem_.option_count());
    if (!residual) return true;
    const std::size_t size = residual->options.size();
    for (Option option = 0; option < size; ++option) {
      part.uses += static_cast<double>(residual->problem.uses(option).size());
    }
    work_ += work_per_use * part.uses;
    if (!has_started_) nodes_per_term_ = 50 * part.uses / work_per_node_;
    // After many choices, the parent's share says little.
    if (has_large_group_) part.nodes = 1 + residual->nodes;
    if (has_started_ && !is_worth_examining(part, part.uses)) {
      add(std::move(part));
      return true;
    }

    const ProblemGraph graph(residual->problem);
    const double limit = has_started_ ? part.nodes * work_per_node_ / 2 : first_limit_;
    const auto group =
        graph.find_group({.wants_fingerprint = has_large_group_, .max_work = limit}, limits_(), work_);
    if (!group) {
      if (has_started_) add(std::move(part));
      return has_started_;
    }
    const std::pair form(size, group->fingerprint);
    if (const auto known = known_.find(form); known != known_.end()) {
      known->second->term.weight += part.term.weight;
      known->second->weight += part.weight;
      whole_nodes_ += part.weight * known->second->nodes;
      return true;
    }
    part.branches = find_orbit_branches(residual->problem, *group, [&](auto kept, const auto& on_generator) {
      const auto subgroup = graph.find_group({kept, false, 4 * limit, on_generator}, limits_(), work_);
      return subgroup ? subgroup->size : 0;
    });
    for (OrbitBranch& branch : part.branches) {
      for (Option& option : branch.part.forced) option = residual->options[option];
      for (Option& option : branch.part.excluded) option = residual->options[option];
    }
    const auto added = add(std::move(part));
    if (has_large_group_) known_.emplace(form, added);
    if (!added->branches.empty()) divisible_.emplace(size, added);
    has_large_group_ = has_large_group_ || group->size > large_group;
    return true;
  }

  PartIterator add(Part part) {
    nodes_left_ += part.nodes;
    whole_nodes_ += part.weight * part.nodes;
    return parts_.insert(parts_.end(), std::move(part));
  }

  [[nodiscard]] bool is_worth_examining(const Part& part, double uses) const {
    return part.nodes * work_per_node_ > 10 * work_per_use * uses;
  }

  const Problem& problem_;
  Subproblem whole_;
  std::function<Limits()> limits_;
  std::optional<Solver> solver_;

  bool has_started_ = false;
  bool has_large_group_ = false;
  std::list<Part> parts_;
  std::multimap<std::size_t, PartIterator, std::greater<>> divisible_;  ///< By the number of live options.
  std::map<std::pair<std::size_t, Fingerprint>, PartIterator> known_;   ///< The same, and the canonical form.
  double nodes_left_ = 0;                                               ///< The sum over `parts_`.
  double whole_nodes_ = 0;                                              ///< The same, by their weights.

  double nodes_per_term_ = 0;  ///< As much work as it takes to start a count.

  double work_ = 0;
  double work_per_node_ = 0;
  double first_limit_ = 0;
};

}  // namespace dlx::batch

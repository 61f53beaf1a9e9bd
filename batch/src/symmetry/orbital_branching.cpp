#include "symmetry/orbital_branching.hpp"

namespace dlx::batch {
namespace {

/// The work of making a residual problem and its graph, for each use of an item.
constexpr double work_per_use = 400;

}  // namespace

bool OrbitalBranching::can_advance() const {
  // The rest is left to each term's own division, where threads share it and checkpoints save it.
  constexpr std::size_t most_parts = 50'000;
  constexpr double most_work = 3e10;
  return (!has_started_ || !divisible_.empty()) && parts_.size() < most_parts && work_ < most_work;
}

double OrbitalBranching::advance(const detail::Outlook& outlook, double limit) {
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

bool OrbitalBranching::is_worth_examining(const Part& part, double uses) const {
  return part.nodes * work_per_node_ > 10 * work_per_use * uses;
}

OrbitalBranching::PartIterator OrbitalBranching::add(Part part) {
  nodes_left_ += part.nodes;
  whole_nodes_ += part.weight * part.nodes;
  return parts_.insert(parts_.end(), std::move(part));
}

/// Adds the part with its branches, or merges it with an equivalent one. Returns false, and adds nothing, if
/// it is the first part and its group needs more work than is allowed.
bool OrbitalBranching::examine(Part part) {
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

std::vector<detail::Term> OrbitalBranching::terms() const {
  std::vector<detail::Term> terms;
  terms.reserve(parts_.size());
  for (const Part& part : parts_) terms.push_back(part.term);
  return terms;
}

}  // namespace dlx::batch

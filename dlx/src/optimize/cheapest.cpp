#include "optimize/cheapest.hpp"

#include <algorithm>

namespace dlx {
namespace {

Position root_position(const Model& model, const Subproblem& part) {
  std::vector<bool> decided(model.uses.size());
  for (const Option option : part.excluded) decided[option] = true;
  for (const Option option : part.forced) decided[option] = true;
  Position root{part.forced, model.usable};
  std::erase_if(root.live, [&](Option option) { return decided[option]; });
  return root;
}

}  // namespace

CheapestSearch::CheapestSearch(const Model& model, const Subproblem& part, std::size_t how_many,
                               const std::optional<Count>& below, const Solver::Watcher& watch,
                               SearchContext& context)
    : model_(model),
      part_(part),
      watch_(watch),
      pool_(model, how_many, below),
      dual_ascent_(model),
      tree_budget_(-static_cast<Ticks>(100'000 + 20 * model.uses.value_count())) {
  context.set_hook(*this, true);
}

bool CheapestSearch::offer(SearchContext& context, SolutionView solution) {
  pool_.offer(solution);
  context.hook_enabled |= pool_.has_cutoff();
  return pool_.cutoff() >= 0;
}

Count CheapestSearch::bound() const {
  return tree_ ? to_count(pool_.round_up(std::min(tree_->bound(), pool_.cutoff() + 1))) : 0;
}

Selection CheapestSearch::select(SearchContext& context, std::uint32_t children) {
  const Position& position = context.position;
  if (pool_.has_cutoff()) {
    context.spend(static_cast<Ticks>(200 + 30 * position.live.size() + 10 * model_.items.size()));
    if (!dual_ascent_.may_meet_cutoff(position, pool_.cutoff())) children = 0;
    // Excluding only a few options would not repay expanding the node again.
    if (children != 0 && dual_ascent_.useless().size() * 8 >= position.live.size()) {
      return {0, children, dual_ascent_.useless()};
    }
  } else {
    context.hook_enabled = --first_nodes_left_ > 0;
  }
  progress_.note(position.chosen, children);
  return {0, children};
}

CheapestSearch::Share CheapestSearch::tree_share(const SearchContext& context) const {
  constexpr Ticks time_for_a_dive = 200'000;  // For each use of an item.
  if (!tree_enabled_ || !pool_.has_costs() || (tree_ && !tree_->can_step())) return none;
  if (!pool_.has_cutoff()) {
    return context.spent() < time_for_a_dive * static_cast<Ticks>(model_.uses.value_count()) ? half : some;
  }
  const bool converging = tree_ && tree_->is_converging();
  if (progress_.fraction_done() > 1.0 / 30) return converging ? half : little;
  return progress_.fraction_done() > 1.0 / 3000 && !converging ? half : most;
}

void CheapestSearch::poll(SearchContext& context, Ticks elapsed) {
  if (watch_) report_progress(context);
  if (tree_budget_.is_in_turn()) return;
  const Share share = tree_share(context);
  tree_budget_.grant(elapsed * share / (all - share));
  tree_budget_.take_turn([&] { return tree_share(context) != none; },
                         [&] { return context.measure([&] { grow_tree(context); }); });
}

void CheapestSearch::grow_tree(SearchContext& context) {
  if (tree_) {
    tree_->step();
  } else {
    tree_.emplace(model_, root_position(model_, part_), pool_, context);
  }
  if (tree_->is_finished()) throw SearchFinished();
  context.hook_enabled |= pool_.has_cutoff();
  if (pool_.least()) context.prover = nullptr;
  if (has_duals_ || tree_->item_duals().empty()) return;
  dual_ascent_.set_duals(tree_->item_duals());
  has_duals_ = true;
}

void CheapestSearch::report_progress(const SearchContext& context) {
  constexpr Ticks interval = 5'000'000;
  constexpr Ticks work_before_judging = 1'000'000'000;
  if (context.spent() - reported_at_ < interval) return;
  reported_at_ = context.spent();
  const Share share = tree_share(context);
  Standing standing{
      .bound = bound(),
      .bound_is_weak = share < half && context.spent() > work_before_judging * share + 50 * interval};
  if (const std::optional<Int128> least = pool_.least()) {
    standing.best = to_count(*least);
    standing.bound = std::min(standing.bound, *standing.best);
  }
  if (!watch_(standing)) throw Interrupted(Interrupted::Cause::stop);
}

}  // namespace dlx

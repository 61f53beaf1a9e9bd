#include "optimize/cheapest.hpp"

#include <algorithm>

namespace dlx {
namespace {

Position root_of(const Model& model, const Subproblem& part) {
  std::vector<bool> decided(model.uses.size());
  for (const Option option : part.excluded) decided[option] = true;
  for (const Option option : part.forced) decided[option] = true;
  Position root{part.forced, model.usable};
  std::erase_if(root.live, [&](Option option) { return decided[option]; });
  return root;
}

}  // namespace

Cheapest::Cheapest(const Model& model, const Subproblem& part, std::size_t how_many,
                   const std::optional<Count>& below, const Solver::Watcher& watch, Run& run)
    : model_(model),
      part_(part),
      watch_(watch),
      shortlist_(model, how_many, below),
      taxes_(model),
      credit_(-static_cast<Cycles>(100'000 + 20 * model.uses.value_count())) {
  run.guide = this;
  run.attentive = true;
}

bool Cheapest::offer(Run& run, SolutionView solution) {
  shortlist_.offer(solution);
  run.attentive |= shortlist_.is_choosy();
  return shortlist_.allowed() >= 0;
}

Count Cheapest::bound() const {
  return tree_ ? to_count(shortlist_.round_up(std::min(tree_->bound(), shortlist_.allowed() + 1))) : 0;
}

Selection Cheapest::select(Run& run, std::uint32_t children) {
  const Position& position = run.position;
  if (shortlist_.is_choosy()) {
    run.spend(static_cast<Cycles>(200 + 30 * position.live.size() + 10 * model_.items.size()));
    if (!taxes_.admit(position, shortlist_.allowed())) children = 0;
    // A few useless options do not repay a fresh look at the node.
    if (children != 0 && taxes_.useless().size() * 8 >= position.live.size()) {
      return {0, children, taxes_.useless()};
    }
  } else {
    run.attentive = --first_nodes_left_ > 0;
  }
  odometer_.note(position.chosen, children);
  return {0, children};
}

Cheapest::Share Cheapest::tree_share(const Run& run) const {
  constexpr Cycles time_for_a_dive = 200'000;  // For each use of an item.
  if (!tree_is_sound_ || !shortlist_.has_costs() || (tree_ && !tree_->can_step())) return none;
  if (!shortlist_.is_choosy()) {
    return run.spent() < time_for_a_dive * static_cast<Cycles>(model_.uses.value_count()) ? half : some;
  }
  const bool closing_in = tree_ && tree_->is_closing_in();
  if (odometer_.reading() > 1.0 / 30) return closing_in ? half : little;
  return odometer_.reading() > 1.0 / 3000 && !closing_in ? half : most;
}

void Cheapest::tick(Run& run) {
  if (watch_) show_standing(run);
  if (!in_tree_) give_tree_its_turn(run);
}

void Cheapest::give_tree_its_turn(Run& run) {
  const Share share = tree_share(run);
  credit_ += (run.spent() - turn_ended_) * share / (all - share);
  in_tree_ = true;
  while (credit_ > 0 && tree_share(run) != none) {
    const Cycles before = run.spent();
    grow_tree(run);
    credit_ -= run.spent() - before;
  }
  in_tree_ = false;
  turn_ended_ = run.spent();
}

void Cheapest::grow_tree(Run& run) {
  if (tree_) {
    tree_->step();
  } else {
    tree_.emplace(model_, root_of(model_, part_), shortlist_, run);
  }
  if (tree_->is_finished()) throw Concluded();
  run.attentive |= shortlist_.is_choosy();
  if (shortlist_.least()) run.prover = nullptr;
  if (prepaid_ || tree_->item_prices().empty()) return;
  taxes_.prepay(tree_->item_prices());
  prepaid_ = true;
}

void Cheapest::show_standing(const Run& run) {
  constexpr Cycles interval = 5'000'000;
  constexpr Cycles fair_trial = 1'000'000'000;
  if (run.spent() - shown_at_ < interval) return;
  shown_at_ = run.spent();
  const Share share = tree_share(run);
  Standing standing{.bound = bound(),
                    .bound_is_weak = share < half && run.spent() > fair_trial * share + 50 * interval};
  if (const std::optional<Wide> least = shortlist_.least()) {
    standing.best = to_count(*least);
    standing.bound = std::min(standing.bound, *standing.best);
  }
  if (!watch_(standing)) throw Interrupted(Interrupted::Cause::stop);
}

}  // namespace dlx

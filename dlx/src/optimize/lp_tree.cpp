#include "optimize/lp_tree.hpp"

#include <algorithm>
#include <cmath>

namespace dlx {

BoundTree::BoundTree(const Model& model, const Position& root, Shortlist& shortlist, Run& run)
    : shortlist_(shortlist), run_(run), evaluator_(model, shortlist, run) {
  if (evaluator_.enter_root(root)) current_ = Branch{};
}

Wide BoundTree::bound() const {
  if (!current_) return beyond_any_cost;
  return open_.empty() ? current_->bound : std::min(current_->bound, open_.begin()->first);
}

bool BoundTree::is_closing_in() const {
  const Wide gap = shortlist_.allowed() - bound();
  return 25 * gap < shortlist_.allowed() || (stage_ == Stage::branching && 2 * (bound() - root_bound_) > gap);
}

void BoundTree::step() {
  if (!current_) return;
  switch (stage_) {
    case Stage::pricing: return price_root(current_->bound);
    case Stage::tightening: return tighten_root(current_->bound);
    case Stage::branching: return explore(*current_);
  }
}

void BoundTree::price_root(Wide& bound) {
  constexpr int most_steps = 10;
  if (!evaluator_.evaluate(bound, Evaluator::fine)) return take_open();
  if (!evaluator_.has_converged(Evaluator::fine) && ++steps_in_stage_ < most_steps) return;
  item_prices_ = evaluator_.start().prices;
  stage_ = Stage::tightening;
  steps_in_stage_ = 0;
}

void BoundTree::tighten_root(Wide& bound) {
  constexpr int most_steps = 12;
  constexpr double least_gain = 0.0003;
  const double before = evaluator_.estimate();
  if (!evaluator_.has_converged(Evaluator::fine) || evaluator_.tighten()) {
    if (!evaluator_.evaluate(bound, Evaluator::fine)) return take_open();
  }
  const bool stalled = evaluator_.has_converged(Evaluator::fine) &&
                       std::abs(evaluator_.estimate() - before) <= least_gain * before;
  if (!stalled && ++steps_in_stage_ < most_steps) return;
  stage_ = Stage::branching;
  root_bound_ = bound;
  divide(bound);
}

bool BoundTree::enter(const Branch& branch) {
  Remainder& node = evaluator_.enter(branch.fork->start);
  if (!node.enter(branch.fork->position)) return false;
  const Question question = branch.fork->choice.question;
  const std::size_t live = node.position().live.size();
  node.drop_if([&](Option option) { return question.drops(branch.answer, option, node.rows()); });
  run_.spend(static_cast<Cycles>(20 * live));
  if (!branch.answer || !question.is_about_option()) return true;
  return node.position().live.size() < live && node.choose(question.first);
}

void BoundTree::explore(Branch& branch) {
  ++run_.statistics.nodes;
  const Fork& fork = *branch.fork;
  const double enough = static_cast<double>(shortlist_.allowed()) - fork.estimate;
  if (enter(branch) && evaluator_.evaluate(branch.bound, Evaluator::rough)) {
    brancher_.learn(fork.choice, branch.answer, std::min(enough, evaluator_.estimate() - fork.estimate));
    return divide(branch.bound);
  }
  if (shortlist_.is_choosy()) brancher_.learn(fork.choice, branch.answer, enough);
  take_open();
}

void BoundTree::divide(Wide bound) {
  ++run_.statistics.guesses;
  run_.spend(2000);
  const double enough = std::max(static_cast<double>(shortlist_.allowed() - bound), 1.0);
  const Brancher::Choice choice = brancher_.choose(evaluator_, enough, run_);
  const auto fork = std::make_shared<const Fork>(
      Fork{evaluator_.survivors(), evaluator_.start(), choice, evaluator_.estimate()});
  const std::size_t bytes = 400 +
                            sizeof(Option) * (fork->position.live.size() + fork->position.chosen.size()) +
                            sizeof(double) * (fork->start.prices.size() + 2 * fork->start.levels.size());
  fork_bytes_ = fork_bytes_ == 0 ? bytes : (63 * fork_bytes_ + bytes) / 64;

  // Yes decides more, so a dive ends sooner that way.
  const bool answer = choice.gains[1] <= 2 * choice.gains[0];
  open_.emplace(bound, Branch{fork, !answer, bound});
  current_ = {fork, answer, bound};
  const Wide least = open_.begin()->first;
  if (!shortlist_.is_choosy() || 2 * (bound - least) <= shortlist_.allowed() - least) return;
  open_.emplace(bound, *current_);
  take_open();
}

/// A node's children have no less a bound, so taking the greatest is a depth-first search.
void BoundTree::take_open() {
  open_.erase(open_.upper_bound(shortlist_.allowed()), open_.end());
  current_.reset();
  if (open_.empty()) return;
  current_ =
      std::move(open_.extract(open_bytes() < roomy_bytes ? open_.begin() : std::prev(open_.end())).mapped());
}

}  // namespace dlx

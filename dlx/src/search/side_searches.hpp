// The searches that a portfolio runs beside the main one, and how they divide their time.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "learning/learning_search.hpp"
#include "search/restart_search.hpp"

namespace dlx {

/// Clause learning wins where its clauses are short, and the restart search where they are long. So the size
/// of the clauses sets their shares.
class SideSearches {
 public:
  /// Setting up takes about `ticks_to_start`. The restart search does not know sums, so it needs `sums`
  /// empty.
  SideSearches(const Model& model, std::span<const Sum> sums, const Subproblem& part, SearchContext& context)
      : sums_(sums),
        context_(context),
        root_(model),
        is_refuted_(!root_.start(part) || !root_.propagate(context)),
        learning_budget_(-30 * static_cast<Ticks>(root_.live_uses())) {}

  static Ticks ticks_to_start(const Model& model) {
    return 10 * static_cast<Ticks>(model.uses.value_count());
  }

  /// Whether one of them has reported every solution.
  [[nodiscard]] bool finished() const {
    return is_refuted_ || (learning_ && learning_->finished()) || (restarts_ && restarts_->finished());
  }

  /// What is left once the forced options are taken.
  [[nodiscard]] const Counters& root() const { return root_; }

  /// Gives each search its work, scaled by how well it suits the problem. They pass each solution to
  /// `report`, perhaps more than once, and stop if that returns false.
  template <class Report>
  void take_turn(double learning_work, double restart_work, Report report) {
    const double promise = learning_promise();
    learning_budget_.grant(static_cast<Ticks>(learning_work * promise));
    if (sums_.empty()) restart_budget_.grant(static_cast<Ticks>(restart_work / (1 + promise * promise)));
    bool goes_on = true;
    const auto run = [&](EffortBudget& budget, auto step) {
      const auto report_step = [&] {
        if (const std::optional<Solution> solution = step()) goes_on = report(*solution);
      };
      budget.take_turn([&] { return goes_on && !finished(); }, [&] { return context_.measure(report_step); });
    };
    run(restart_budget_,
        [&] { return (restarts_ ? *restarts_ : restarts_.emplace(root_, context_)).step(); });
    run(learning_budget_, [&] { return learning().step(); });
  }

  /// Knuth's estimate of how many subtrees like the one below `path` a depth-first search has yet to finish.
  double subtrees_from(std::span<const Option> path) {
    if (is_refuted_) return 1;
    const Model& model = root_.model();
    const Counters::Mark mark = root_.mark();
    double subtrees = 1;
    for (const Option option : path) {
      if (!root_.is_live(option) || model.required_items[option].empty()) continue;
      const Item item =
          std::ranges::min(model.required_items[option], {}, [&](Item other) { return root_.slack(other); });
      const auto siblings = model.options_of[item];
      subtrees *= static_cast<double>(std::count_if(std::ranges::find(siblings, option), siblings.end(),
                                                    [&](Option other) { return root_.is_live(other); }));
      root_.include(option, context_);
      if (!root_.propagate(context_)) break;
    }
    root_.undo(mark);
    return subtrees;
  }

 private:
  /// About 1 where learning and the main search are equally likely to win.
  [[nodiscard]] double learning_promise() const {
    constexpr std::size_t most_uses = 1 << 22;  // Setting up cannot be interrupted, so it must be quick.
    constexpr double even_size = 64;
    if (root_.model().uses.value_count() > most_uses) return 0;
    if (!learning_) return 1.0 / 4;
    if (learning_->blocking_bytes() > LearningSearch::default_clause_bytes / 4) return 0;
    const double shortness = even_size / (learning_->mean_clause_size() + 1);
    return std::clamp(shortness * shortness * shortness, 1.0 / 16, 4.0);
  }

  LearningSearch& learning() {
    if (learning_) return *learning_;
    Position position{{root_.chosen().begin(), root_.chosen().end()}, {}};
    root_.list_live(position.live);
    return learning_.emplace(Formula(root_.model(), position, sums_), context_);
  }

  std::span<const Sum> sums_;
  SearchContext& context_;
  Counters root_;
  bool is_refuted_;
  std::optional<LearningSearch> learning_;
  std::optional<RestartSearch> restarts_;
  EffortBudget learning_budget_;
  EffortBudget restart_budget_;
};

}  // namespace dlx

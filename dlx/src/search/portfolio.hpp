// Runs a restart search beside the main search, which one early mistake could otherwise hold for hours.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "search/context.hpp"
#include "search/restart_search.hpp"

namespace dlx {

/// The main search is never restarted, so it stays complete and keeps its speed. While it finds nothing, a
/// restart search takes turns with it. Each skips the solutions that the other has reported, and the first to
/// finish ends both.
///
/// Each time that the work has doubled, the portfolio looks at how much of the main search's path is
/// unchanged, and estimates from that how much work is left. A search that will end soon gives up little
/// time, and one that is stuck far from the root gives most of its time to the restart search.
class Portfolio final : public SearchHook {
 public:
  /// Puts a solution's options in order.
  using Sort = std::function<SolutionView(std::span<const Option>)>;

  Portfolio(const Model& model, Sort sort) : model_(model), sort_(std::move(sort)) {}

  /// Becomes the hook of `context`, which is about to search `part`. Each solution is counted in
  /// `context.solutions`, and passed to `visit` if that is not empty. On entry, `context.report` must do
  /// nothing but call `visit`.
  void attach(const Subproblem& part, SearchContext& context, const Solver::Visitor& visit) {
    part_ = &part;
    visit_ = &visit;
    restarts_.reset();
    found_by_main_.clear();
    found_by_restarts_.clear();
    main_solutions_ = remembered_ = guesses_at_solution_ = 0;
    last_path_.clear();
    unchanged_path_.clear();
    subtrees_left_ = 1;
    next_look_ = main_work_ = 0;
    budget_ = EffortBudget(-RestartSearch::ticks_to_start(model_));
    context.set_hook(*this, false);
    plain_report_ = std::exchange(context.report, [this, &context] { return accept_from_main(context); });
  }

  Selection select(SearchContext& context, std::uint32_t children) override {
    const std::vector<Option>& path = context.position.chosen;
    unchanged_path_.assign(path.begin(), std::ranges::mismatch(path, last_path_).in1);
    if (unchanged_path_.empty()) subtrees_left_ = 1;
    last_path_ = path;
    context.hook_enabled = false;
    return {0, children};
  }

  /// Throws SearchFinished once the restart search has reported the last solution that exists or is wanted.
  void poll(SearchContext& context, Ticks elapsed) override {
    if (budget_.is_in_turn()) return;
    if (restarts_have_ended()) {
      if (found_by_restarts_.empty()) context.report = plain_report_;
      context.hook = nullptr;
      context.hook_enabled = false;
      return;
    }
    main_work_ += elapsed;
    if (!main_has_stalled(context)) return;
    if (main_work_ >= next_look_) {
      next_look_ = 2 * main_work_;
      context.hook_enabled = true;
    }
    budget_.grant(static_cast<Ticks>(restart_share() * static_cast<double>(elapsed)));
    budget_.take_turn([&] { return !restarts_have_ended(); },
                      [&] { return context.measure([&] { step_restarts(context); }); });
  }

 private:
  /// The restart search stops for good when the main search has found this many solutions, or when the
  /// solutions that must be remembered hold this many options.
  static constexpr std::size_t plenty_of_solutions = 64;
  static constexpr std::size_t max_remembered = 1 << 20;

  struct Lexicographic {
    using is_transparent = void;
    bool operator()(SolutionView a, SolutionView b) const {
      return std::ranges::lexicographical_compare(a, b);
    }
  };

  /// Setting up and estimating are a step of their own, since they may use up the budget.
  void step_restarts(SearchContext& context) {
    const bool is_new = !restarts_;
    if (is_new) restarts_.emplace(model_, *part_, context);
    if (!unchanged_path_.empty()) {
      subtrees_left_ = restarts_->subtrees_from(std::exchange(unchanged_path_, {}));
    } else if (!is_new) {
      restarts_->advance(
          [&](std::span<const Option> chosen) { return accept_from_restarts(context, sort_(chosen)); });
      if (restarts_->finished()) throw SearchFinished();
    }
  }

  bool accept_from_main(SearchContext& context) {
    const SolutionView solution = sort_(context.position.chosen);
    const bool ended = restarts_have_ended();
    ++main_solutions_;
    guesses_at_solution_ = context.statistics.guesses;
    if (found_by_restarts_.contains(solution)) {
      --context.solutions;  // The search is about to count it again.
      return true;
    }
    if (*visit_ && !(*visit_)(solution)) return false;
    if (ended) return true;
    found_by_main_.push_back(static_cast<Option>(solution.size()));
    found_by_main_.insert(found_by_main_.end(), solution.begin(), solution.end());
    remembered_ += solution.size();
    return true;
  }

  bool accept_from_restarts(SearchContext& context, SolutionView solution) {
    context.spend(2000 + 100 * static_cast<Ticks>(solution.size()));
    if (main_has_found(solution) || !found_by_restarts_.emplace(solution.begin(), solution.end()).second) {
      return false;
    }
    remembered_ += solution.size();
    ++context.solutions;
    if ((*visit_ && !(*visit_)(solution)) || context.solutions >= context.limit) throw SearchFinished();
    return !restarts_have_ended();
  }

  [[nodiscard]] bool main_has_found(SolutionView solution) const {
    for (SolutionView rest = found_by_main_; !rest.empty(); rest = rest.subspan(1 + rest.front())) {
      if (std::ranges::equal(rest.subspan(1, rest.front()), solution)) return true;
    }
    return false;
  }

  /// Whether the main search has run several times as long since its latest solution as before it, and longer
  /// than one dive to a leaf can take.
  [[nodiscard]] bool main_has_stalled(const SearchContext& context) const {
    constexpr std::uint64_t stall_limit = 1000;
    return context.statistics.guesses > 4 * guesses_at_solution_ + stall_limit + model_.items.size();
  }

  [[nodiscard]] bool restarts_have_ended() const {
    return main_solutions_ >= plenty_of_solutions || remembered_ > max_remembered;
  }

  /// The restart search's work for each tick of the main search. It grows with the work that the main search
  /// seems to have left. It can rise only over some tens of milliseconds, so that short searches lose little
  /// even if that estimate is wrong.
  [[nodiscard]] double restart_share() const {
    constexpr double least = 1.0 / 64;
    constexpr double most = 3;
    constexpr double share_per_subtree = 1.0 / 512;
    constexpr double work_for_equal_shares = 1 << 26;
    const double ramp = 0.125 + static_cast<double>(main_work_) / work_for_equal_shares;
    return std::clamp(std::min(subtrees_left_ * share_per_subtree, ramp), least, most);
  }

  const Model& model_;
  Sort sort_;
  const Subproblem* part_ = nullptr;
  const Solver::Visitor* visit_ = nullptr;
  std::function<bool()> plain_report_;
  std::optional<RestartSearch> restarts_;

  std::vector<Option> found_by_main_;  ///< Back to back, each after its length, until restarts end.
  std::size_t main_solutions_ = 0;
  std::set<Solution, Lexicographic> found_by_restarts_;
  std::size_t remembered_ = 0;  ///< How many options those two hold.

  std::uint64_t guesses_at_solution_ = 0;  ///< The count at the main search's latest solution.
  std::vector<Option> last_path_;          ///< The main search's path at the latest look.
  std::vector<Option> unchanged_path_;  ///< Its start that was unchanged, until `subtrees_left_` is updated.
  double subtrees_left_ = 1;
  Ticks next_look_ = 0;

  Ticks main_work_ = 0;
  EffortBudget budget_;  ///< Of the restart search.
};

}  // namespace dlx

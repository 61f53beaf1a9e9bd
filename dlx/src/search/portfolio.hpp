// Runs other searches beside the main search, which one early mistake could otherwise hold for hours.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "search/context.hpp"
#include "search/side_searches.hpp"

namespace dlx {

/// The main search is only ever paused, so it stays complete and keeps its speed. While it finds
/// nothing, the side searches take turns with it. Each skips the solutions that another has reported, and the
/// first to finish ends them all.
///
/// Each time that the work has doubled, the portfolio looks at how much of the main search's path is
/// unchanged, and estimates from that how much work is left. A search that will end soon gives up little
/// time, and one that is stuck far from the root gives up most of it.
class Portfolio final : public SearchHook {
 public:
  /// Puts a solution's options in order.
  using Sort = std::function<const Solution&(std::span<const Option>)>;

  /// Becomes the hook of `context`, which is about to search `part`. Each solution is counted in
  /// `context.solutions`, and passed to `visit` if that is not empty. On entry, `context.report` must do
  /// nothing but call `visit`. `main_restarts` says that the main search has no lasting path to judge it by.
  Portfolio(const Model& model, std::span<const Sum> sums, const Subproblem& part, bool main_restarts,
            Sort sort, const Solver::Visitor& visit, SearchContext& context)
      : model_(model),
        sums_(sums),
        part_(part),
        main_restarts_(main_restarts),
        sort_(std::move(sort)),
        visit_(visit) {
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

  [[nodiscard]] bool allows_restarts() const override { return true; }

  /// Throws SearchFinished once a side search has reported the last solution that exists or is wanted.
  void poll(SearchContext& context, Ticks elapsed) override {
    if (in_turn_) return;
    if (side_has_ended()) {
      if (found_by_side_.empty()) context.report = plain_report_;
      side_.reset();
      context.hook = nullptr;
      context.hook_enabled = false;
      return;
    }
    main_work_ += elapsed;
    if (!main_has_stalled(context)) return;
    if (main_work_ >= next_look_ && !main_restarts_) {
      next_look_ = 2 * main_work_;
      context.hook_enabled = true;
    }
    delay_.grant(elapsed / 8);
    if (!delay_.has_ticks()) return;

    in_turn_ = true;  // The side searches' own work causes polls too.
    if (!side_) side_.emplace(model_, sums_, part_, context);
    if (!unchanged_path_.empty()) subtrees_left_ = side_->subtrees_from(std::exchange(unchanged_path_, {}));
    const double ramp = 0.125 + static_cast<double>(main_work_) / work_for_equal_shares;
    const auto work_for = [&](double share) {
      return std::max(std::min(share, ramp), least_share) * static_cast<double>(elapsed);
    };
    side_->take_turn(work_for(std::max(share_by_progress(), share_by_size())), work_for(share_by_progress()),
                     [&](const Solution& found) { return accept_from_side(context, sort_(found)); });
    if (side_->finished()) throw SearchFinished();
    in_turn_ = false;
  }

 private:
  /// The side searches stop for good when the main search has found this many solutions, or when the
  /// solutions that must be remembered hold this many options.
  static constexpr std::size_t plenty_of_solutions = 64;
  static constexpr std::size_t max_remembered = 1 << 20;

  /// A share is a side search's work for each tick of the main search. It can rise only over some tens of
  /// milliseconds, so that short searches lose little even if the estimates are wrong.
  static constexpr double least_share = 1.0 / 128;
  static constexpr double work_for_equal_shares = 1 << 26;

  bool accept_from_main(SearchContext& context) {
    const Solution& solution = sort_(context.position.chosen);
    const bool ended = side_has_ended();
    ++main_solutions_;
    if (main_solutions_ > 1) guesses_at_solution_ = context.statistics.guesses;
    if (found_by_side_.contains(solution)) {
      --context.solutions;  // The search is about to count it again.
      return true;
    }
    if (visit_ && !visit_(solution)) return false;
    if (ended) return true;
    found_by_main_.push_back(static_cast<Option>(solution.size()));
    found_by_main_.insert(found_by_main_.end(), solution.begin(), solution.end());
    remembered_ += solution.size();
    return true;
  }

  bool accept_from_side(SearchContext& context, const Solution& solution) {
    context.spend(2000 + 100 * static_cast<Ticks>(solution.size()));
    if (main_has_found(solution) || !found_by_side_.insert(solution).second) return true;
    remembered_ += solution.size();
    ++context.solutions;
    if ((visit_ && !visit_(solution)) || context.solutions >= context.limit) throw SearchFinished();
    return !side_has_ended();
  }

  [[nodiscard]] bool main_has_found(SolutionView solution) const {
    for (SolutionView rest = found_by_main_; !rest.empty(); rest = rest.subspan(1 + rest.front())) {
      if (std::ranges::equal(rest.subspan(1, rest.front()), solution)) return true;
    }
    return false;
  }

  /// Whether the main search has run several times as long since its latest solution as before it, and longer
  /// than one dive to a leaf can take. A first solution does not count, since it may be the only one.
  [[nodiscard]] bool main_has_stalled(const SearchContext& context) const {
    constexpr std::uint64_t stall_limit = 1000;
    return context.statistics.guesses > 4 * guesses_at_solution_ + stall_limit + model_.typical_depth;
  }

  [[nodiscard]] bool side_has_ended() const {
    return main_solutions_ >= plenty_of_solutions || remembered_ > max_remembered;
  }

  [[nodiscard]] double share_by_progress() const {
    constexpr double subtrees_for_equal_shares = 512;
    return std::min(subtrees_left_ / subtrees_for_equal_shares, 3.0);
  }

  /// In a large problem, the main search meets the same dead end again after each irrelevant choice. It then
  /// seems nearer to its end than it is, and learning gains the most. The change is steep: at half the size
  /// for equal shares, the main search usually wins.
  [[nodiscard]] double share_by_size() const {
    constexpr double options_for_equal_shares = 2500;
    constexpr double uses_for_equal_shares = 15'000;
    constexpr double restarting_advantage = 2.5;  // That search also propagates more.
    const double size = std::max(static_cast<double>(side_->root().live_count()) / options_for_equal_shares,
                                 static_cast<double>(side_->root().live_uses()) / uses_for_equal_shares) /
                        (main_restarts_ ? restarting_advantage : 1);
    return std::min(size * size * size * size * size, 2.0);
  }

  const Model& model_;
  std::span<const Sum> sums_;
  const Subproblem& part_;
  bool main_restarts_;
  Sort sort_;
  const Solver::Visitor& visit_;
  std::function<bool()> plain_report_;
  std::optional<SideSearches> side_;

  std::vector<Option> found_by_main_;  ///< Back to back, each after its length, until the side searches end.
  std::size_t main_solutions_ = 0;
  std::set<Solution> found_by_side_;
  std::size_t remembered_ = 0;  ///< How many options those two hold.

  std::uint64_t guesses_at_solution_ = 0;  ///< The count at the main search's latest solution.
  std::vector<Option> last_path_;          ///< The main search's path at the latest look.
  std::vector<Option> unchanged_path_;  ///< Its start that was unchanged, until `subtrees_left_` is updated.
  double subtrees_left_ = 1;
  Ticks next_look_ = 0;

  Ticks main_work_ = 0;
  EffortBudget delay_{-SideSearches::ticks_to_start(model_)};  ///< Overdrawn until set-up is worth it.
  bool in_turn_ = false;
};

}  // namespace dlx

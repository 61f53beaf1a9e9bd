// Runs a restart search beside the main search, which one early mistake could otherwise hold for hours.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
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
  void attach(const Subproblem& part, SearchContext& context, const Solver::Visitor& visit);

  Selection select(SearchContext& context, std::uint32_t children) override;

  /// Throws SearchFinished once the restart search has reported the last solution that exists or is wanted.
  void poll(SearchContext& context, Ticks elapsed) override;

 private:
  struct Lexicographic {
    using is_transparent = void;
    bool operator()(SolutionView a, SolutionView b) const {
      return std::ranges::lexicographical_compare(a, b);
    }
  };

  void step_restarts(SearchContext& context);
  bool accept_from_main(SearchContext& context);
  bool accept_from_restarts(SearchContext& context, SolutionView solution);
  [[nodiscard]] bool main_has_found(SolutionView solution) const;
  [[nodiscard]] bool main_has_stalled(const SearchContext& context) const;
  [[nodiscard]] bool restarts_have_ended() const;
  [[nodiscard]] double restart_share() const;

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

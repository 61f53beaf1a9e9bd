// Cures the heavy tail of the search for a first solution, or a first few.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "search/context.hpp"
#include "search/restart_search.hpp"

namespace dlx {

/// The main search is never restarted, so it stays complete and keeps its speed. While it finds nothing, a
/// scout takes turns with it, and each passes over the solutions that the other has shown. If the scout
/// finishes first, that ends both.
///
/// Each time that the work has doubled, the escort sees how much of its path the main search has left
/// untouched, and so how long it has to go. The scout's share follows from that: a search that will end
/// loses little, and one that is stuck far from the root gives the scout most of the time.
class Escort final : public Guide {
 public:
  /// Puts a solution's options in order.
  using Sort = std::function<SolutionView(std::span<const Option>)>;

  Escort(const Model& model, Sort sort) : model_(model), sort_(std::move(sort)) {}

  /// Calls `search`, which runs the main search of `part` on `run`. Each solution is counted in
  /// `run.solutions`, and shown to `visit` if that is not empty. `run.report` must do just that.
  void accompany(const std::function<void()>& search, const Subproblem& part, Run& run,
                 const Solver::Visitor& visit);

  Selection select(Run& run, std::uint32_t children) override;
  void tick(Run& run) override;

 private:
  struct Over {};

  struct InOrder {
    using is_transparent = void;
    bool operator()(SolutionView a, SolutionView b) const;
  };

  void give_scout_a_turn(Run& run);
  bool take_from_main(Run& run);
  bool take_from_scout(Run& run, SolutionView solution);
  [[nodiscard]] bool main_has_shown(SolutionView solution) const;
  [[nodiscard]] bool main_has_stalled(const Run& run) const;
  [[nodiscard]] bool has_retired() const;
  [[nodiscard]] Cycles wage_for(Cycles work) const;

  const Model& model_;
  Sort sort_;
  const Subproblem* part_ = nullptr;
  const Solver::Visitor* visit_ = nullptr;
  std::function<bool()> plain_report_;
  std::optional<Scout> scout_;

  std::vector<Option> shown_by_main_;  ///< Back to back, each after its length, until the scout retires.
  std::size_t main_solutions_ = 0;
  std::set<Solution, InOrder> shown_by_scout_;
  std::size_t remembered_ = 0;  ///< Option numbers in those two.

  std::uint64_t guesses_at_solution_ = 0;  ///< At the main search's latest.
  std::vector<Option> last_path_;          ///< Of the main search, at the latest look.
  std::vector<Option> untouched_;          ///< What that shared with the one before, until it is weighed.
  double subtrees_left_ = 1;
  Cycles next_look_ = 0;

  Cycles main_work_ = 0;
  Cycles last_tick_ = 0;
  Cycles credit_ = 0;
  bool scouting_ = false;  ///< The scout's own work brings ticks too.
};

}  // namespace dlx

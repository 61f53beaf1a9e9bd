// Conflict-driven clause learning, after Marques-Silva and Sakallah (1996), directly on exact cover.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "learning/analysis.hpp"
#include "search/context.hpp"
#include "search/restart_policy.hpp"

namespace dlx {

/// It decides the most active variable, and learns a clause from each dead end. A variable gets the value
/// that it had in the longest recent trail without a conflict: target phases, after Biere and Fleury (2020).
class LearningSearch {
 public:
  /// The learned clauses stay within this, apart from the latest. Their watches take at most as much again.
  static constexpr std::size_t default_clause_bytes = 32 << 20;

  LearningSearch(Formula formula, SearchContext& context, std::size_t clause_bytes = default_clause_bytes)
      : formula_(std::move(formula)),
        context_(context),
        clause_bytes_(clause_bytes),
        activities_(initial_activities(formula_)) {
    for (std::size_t index = 0; index < formula_.clauses.size(); ++index) {
      const std::span<const Literal> clause = formula_.clauses[index];
      if (clause.size() > 1) {
        propagator_.clauses.add(clause, Clauses::permanent);
      } else if (clause.empty() || trail_.is_false(clause[0])) {
        finished_ = true;
      } else if (trail_.is_unassigned(clause[0])) {
        trail_.assign(clause[0], {});
      }
    }
    for (Variable variable = 0; variable < formula_.variable_count(); ++variable) {
      targets_.push_back(positive(variable));
    }
    policy_.begin_run();
    work_ = 60 * static_cast<Ticks>(formula_.clauses.value_count() + formula_.cardinalities.value_count());
  }

  LearningSearch(LearningSearch&&) = delete;

  /// Searches until it has learned a clause, or has found a solution that it has not returned before. The
  /// solution's options are in no order.
  std::optional<Solution> step() {
    while (!finished_) {
      if (!propagator_.propagate(work_)) {
        learn();
        break;
      }
      if (trail_.literals().size() == formula_.variable_count()) return take_solution();
      policy_.is_due() || learned_bytes() > clause_bytes_ ? restart() : decide();
    }
    context_.spend(std::exchange(work_, 0));
    return std::nullopt;
  }

  /// Whether it has returned every solution.
  [[nodiscard]] bool finished() const { return finished_; }

  /// A moving average. Short clauses are a sign that learning suits the problem.
  [[nodiscard]] double mean_clause_size() const { return mean_clause_size_; }

  /// The memory of the clauses that rule out the solutions already returned. These cannot be forgotten.
  [[nodiscard]] std::size_t blocking_bytes() const { return blocking_bytes_; }

  [[nodiscard]] const Formula& formula() const { return formula_; }
  [[nodiscard]] std::size_t learned_bytes() const { return propagator_.clauses.learned_bytes(); }

  /// If set, it is shown each clause that is learned, and each that rules out a solution already returned.
  std::function<void(std::span<const Literal> clause, bool blocks_solution)> observer;

 private:
  /// Until there are conflicts, the search prefers the options of items that have few.
  static std::vector<float> initial_activities(const Formula& formula) {
    std::vector<float> activities(formula.variable_count());
    for (std::size_t index = 0; index < formula.clauses.size(); ++index) {
      const float share = 1e-3F / static_cast<float>(formula.clauses[index].size() + 1);
      for (const Literal literal : formula.clauses[index]) {
        if (literal == positive(variable_of(literal))) activities[variable_of(literal)] += share;
      }
    }
    return activities;
  }

  void decide() {
    for (; !trail_.is_unassigned(positive(activities_.top())); activities_.pop()) work_ += 150;
    ++context_.statistics.guesses;
    ++context_.statistics.nodes;
    context_.spend(100 + std::exchange(work_, 0));
    trail_.decide(targets_[activities_.top()]);
  }

  void learn() {
    finished_ = trail_.level() == 0;
    if (finished_) return;
    const auto consistent = trail_.literals().first(trail_.end_of(trail_.level() - 1));
    if (consistent.size() > target_length_) {
      target_length_ = consistent.size();
      for (const Literal literal : consistent) targets_[variable_of(literal)] = literal;
    }
    const std::span<const Literal> clause = analysis_.analyse(work_);

    // A deep search has many separate sources of conflict, so it must remember them for longer.
    activities_.decay(1 / std::clamp(static_cast<float>(trail_.level()), 50.0F, 200.0F));
    constexpr std::uint64_t window = 256;
    mean_clause_size_ += (static_cast<double>(clause.size()) - mean_clause_size_) /
                         static_cast<double>(std::min(++conflicts_, window));
    policy_.count_dead_end();
    add_asserting(clause, analysis_.glue());
  }

  /// The decisions imply the whole solution, so a clause that forbids them together forbids nothing else.
  Solution take_solution() {
    Solution solution = formula_.chosen;
    for (Variable variable = 0; variable < formula_.options.size(); ++variable) {
      if (trail_.is_true(positive(variable))) solution.push_back(formula_.options[variable]);
    }
    work_ += 2 * std::ssize(formula_.options);
    std::vector<Literal> clause;
    for (std::uint32_t level = trail_.level(); level-- > 0;) {
      clause.push_back(negation(trail_.literals()[trail_.end_of(level)]));
    }
    blocking_bytes_ += sizeof(Literal) * clause.size();
    add_asserting(clause, Clauses::permanent);
    return solution;
  }

  /// The clause is false. Its first literal has the highest level, and its second the next highest.
  void add_asserting(std::span<const Literal> clause, std::uint32_t glue) {
    if (observer) observer(clause, glue == Clauses::permanent);
    finished_ = clause.empty();
    if (finished_) return;
    const bool is_unit = clause.size() == 1;
    backtrack(is_unit ? 0 : trail_.level_of(clause[1]));
    trail_.assign(clause[0],
                  is_unit ? Reason() : Reason(Reason::Kind::clause, propagator_.clauses.add(clause, glue)));
  }

  void restart() {
    constexpr std::uint64_t restarts_per_target = 16;
    backtrack(0);
    policy_.begin_run();
    if (++restarts_ % restarts_per_target == 0) target_length_ = 0;
    if (conflicts_ < next_reduce_ && learned_bytes() <= clause_bytes_) return;
    propagator_.clauses.reduce(trail_, clause_bytes_ / 2, work_);
    reduce_interval_ += 100;
    next_reduce_ = conflicts_ + reduce_interval_;
  }

  void backtrack(std::uint32_t level) {
    if (level == trail_.level()) return;
    const auto undone = trail_.literals().subspan(trail_.end_of(level));
    for (const Literal literal : undone) activities_.insert(variable_of(literal));
    work_ += 15 * std::ssize(undone);
    propagator_.undo_to(level);
  }

  Formula formula_;
  SearchContext& context_;
  std::size_t clause_bytes_;
  Propagator propagator_{formula_};
  Trail& trail_ = propagator_.trail;
  Activities activities_;
  ConflictAnalysis analysis_{propagator_, activities_, formula_.variable_count()};

  std::vector<Literal> targets_;  ///< By variable.
  std::size_t target_length_ = 0;

  RestartPolicy policy_{RestartPolicy::Schedule::luby, 512};
  std::uint64_t restarts_ = 0;
  std::uint64_t conflicts_ = 0;
  std::uint64_t reduce_interval_ = 2000;
  std::uint64_t next_reduce_ = reduce_interval_;

  std::size_t blocking_bytes_ = 0;
  double mean_clause_size_ = 0;
  Ticks work_ = 0;  ///< Not yet passed to the context.
  bool finished_ = false;
};

}  // namespace dlx

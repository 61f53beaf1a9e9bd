// Conflict-driven clause learning, after Marques-Silva and Sakallah (1996), directly on exact cover.
#pragma once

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

  LearningSearch(Formula formula, SearchContext& context, std::size_t clause_bytes = default_clause_bytes);
  LearningSearch(LearningSearch&&) = delete;

  /// Searches until it has learned a clause, or has found a solution that it has not returned before. The
  /// solution's options are in no order.
  std::optional<Solution> step();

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
  void decide();
  void learn();
  Solution take_solution();
  void add_asserting(std::span<const Literal> clause, std::uint32_t glue);
  void restart();
  void backtrack(std::uint32_t level);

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

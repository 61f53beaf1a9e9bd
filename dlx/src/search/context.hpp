// The state of one call of a solver: its goal, its limits and its counts. Every engine and method shares it.
#pragma once

#include <chrono>
#include <cstdint>
#include <dlx/solver.hpp>
#include <functional>
#include <limits>

#include "model/model.hpp"
#include "search/effort.hpp"

namespace dlx {

/// The children of a node that are to be searched: `count` of them, after the first `skipped`.
struct Selection {
  std::uint32_t skipped = 0;
  std::uint32_t count = 0;

  /// Live options that no wanted solution has, in the order of `Position::live`. The search may exclude them
  /// and expand the node again.
  std::span<const Option> useless{};
};

/// Thrown from a poll to end the search, once another method has shown that nothing is left to find.
struct SearchFinished {};

class Prover;
class SearchContext;

/// Lets a method observe the search, prune it, or take turns with it.
class SearchHook {
 public:
  virtual ~SearchHook() = default;

  /// Called at each branching node while `context.hook_enabled` is set. The node is `context.position`.
  virtual Selection select(SearchContext& /*context*/, std::uint32_t children) { return {0, children}; }

  /// Called at regular intervals of work, even while the hook is not enabled. `elapsed` is the work since the
  /// previous poll returned.
  virtual void poll(SearchContext& /*context*/, Ticks /*elapsed*/) {}

  /// Whether a search that has found nothing may start again from the root.
  [[nodiscard]] virtual bool allows_restarts() const { return false; }
};

class SearchContext {
 public:
  static constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

  SearchContext() = default;
  explicit SearchContext(const Limits& limits) { start(limits); }

  /// Clears the goal and the counts, and starts the clock. `limits` must outlive the search.
  void start(const Limits& limits);

  /// Counts work. Throws Interrupted before a guess that would exceed the limit, or soon after another limit.
  void spend(Ticks work) {
    countdown_ -= work;
    if (countdown_ < 0) [[unlikely]] {
      check_and_poll();
    }
  }
  [[nodiscard]] Ticks spent() const { return next_check_ - countdown_; }

  [[nodiscard]] Limits limits_left() const;

  /// Calls `step`, and returns the work that it spent.
  template <class Step>
  Ticks measure(Step step) {
    const Ticks before = spent();
    step();
    return spent() - before;
  }

  /// Returns `call()`, which makes one call of another solver. That gets what is left of this search's
  /// limits, and its statistics are added to this search's.
  template <class Call>
  auto call_nested(Solver& solver, Call call) {
    solver.set_limits(limits_left());
    try {
      auto result = call();
      add_nested_work(solver.statistics());
      return result;
    } catch (const Interrupted&) {
      add_nested_work(solver.statistics());
      throw;
    }
  }

  void set_hook(SearchHook& new_hook, bool enabled) {
    hook = &new_hook;
    hook_enabled = enabled;
    hook_polled_at_ = spent();
  }

  /// If set, it is called for each solution, which is `position.chosen`, and returns whether to go on.
  std::function<bool()> report;
  std::uint64_t limit = no_limit;  ///< The search ends when `solutions` reaches it.
  SearchHook* hook = nullptr;
  Prover* prover = nullptr;   ///< If set, it takes turns with the search until there is a solution.
  bool hook_enabled = false;  ///< Whether the search calls `hook->select`.
  bool estimating = false;  ///< The hook follows one random path. It needs no `position`, and skips subtrees.

  std::uint64_t solutions = 0;
  Statistics statistics;
  Position position;

 private:
  using Clock = std::chrono::steady_clock;

  void check_and_poll();
  void check_limits(bool read_clock);
  void add_nested_work(const Statistics& work);

  const Limits* limits_ = nullptr;
  Clock::time_point started_;
  Ticks countdown_ = 0;  ///< The work that is left until `next_check_`.
  Ticks next_check_ = 0;
  Ticks next_poll_ = 0;
  Ticks hook_polled_at_ = 0;
};

}  // namespace dlx

// One call of a solver: its goal, its limits and its tallies, whichever structures serve it.
#pragma once

#include <chrono>
#include <cstdint>
#include <dlx/solver.hpp>
#include <limits>

#include "model/model.hpp"

namespace dlx {

/// Rough processor cycles. They are reckoned, never timed, so every machine makes the same choices.
using Cycles = std::int64_t;

/// The children of a node that are to be searched: `count` of them, after the first `skipped`.
struct Selection {
  std::uint32_t skipped = 0;
  std::uint32_t count = 0;

  /// Live options that no wanted solution has, in the order of `Position::live`. The search may drop them
  /// and look at the node afresh.
  std::span<const Option> useless{};
};

/// Thrown from a tick, to end a search that has been shown to have nothing left to find.
struct Concluded {};

class Prover;
class Run;

/// Steers a search from its branching nodes. Each call may read `run.position`, which is that node.
class Guide {
 public:
  virtual ~Guide() = default;

  virtual Selection select(Run& run, std::uint32_t children) = 0;

  /// The subtree of the latest node for which `select` called `run.watch()` is complete.
  virtual void leave(Run& /*run*/) {}

  /// Called now and then, whether or not the guide is attentive.
  virtual void tick(Run& /*run*/) {}
};

class Run {
 public:
  static constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

  /// Clears the goal and the tallies, and starts the clock.
  void start(const Limits& limits);

  /// Accounts for work, and throws Interrupted before a guess too many, or soon after another limit.
  void spend(Cycles cycles) {
    fuel_ -= cycles;
    if (fuel_ < 0) [[unlikely]] {
      refuel();
    }
  }
  [[nodiscard]] Cycles spent() const { return issued_ - fuel_; }

  /// The limits for another solver that does some of this run's work, which is then to be absorbed.
  [[nodiscard]] Limits limits_left() const;
  void absorb(const Statistics& work);

  /// Asks for a call of `guide->leave` when the current node's subtree is complete.
  void watch() { watched.push_back(nullptr); }

  /// If set, it is called for each solution, which is `position.chosen`, and returns whether to go on.
  std::function<bool()> report;
  std::uint64_t limit = no_limit;  ///< The search ends when `solutions` reaches it.
  Guide* guide = nullptr;
  Prover* prover = nullptr;  ///< It has a share of the time until there is a solution.
  bool attentive = false;    ///< Whether the guide wants to see nodes just now.
  bool sampling = false;     ///< The guide follows one path, blindly, so it says nothing of subtrees' sizes.

  std::uint64_t solutions = 0;
  Statistics statistics;
  Position position;
  std::vector<const void*> watched;  ///< The stack slots of the nodes that wait for `guide->leave`.

 private:
  using Clock = std::chrono::steady_clock;

  void refuel();
  void check_limits(bool read_clock);

  const Limits* limits_ = nullptr;
  Clock::time_point started_;
  Cycles fuel_ = 0;
  Cycles issued_ = 0;
  Cycles next_tick_ = 0;
};

}  // namespace dlx

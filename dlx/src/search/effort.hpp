// How methods share the time. Work is counted, never timed, so every machine makes the same choices.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace dlx {

/// The unit of work. Each method estimates its own, so that a tick is roughly one processor cycle.
using Ticks = std::int64_t;

/// The ticks that an optional method may still use beside the main search. The method is charged for its
/// work, and is granted a share of the main search's work, or the work that it has saved, or both.
///
/// It is kept small, since a search resets a few thousand of them for each call.
class EffortBudget {
 public:
  /// A negative start delays the method, so that short searches spend nothing on it.
  explicit EffortBudget(Ticks start) : balance_(start) {}
  EffortBudget() = default;

  [[nodiscard]] bool has_ticks() const { return balance_ > 0; }
  [[nodiscard]] bool is_overdrawn() const { return balance_ < 0; }

  void charge(Ticks work) { balance_ -= work; }
  void grant(Ticks work) { balance_ += work; }

  /// For a method that works in steps. Calls `step`, which returns its work, while there are ticks left and
  /// `can_step()` holds. A step may overdraw the budget, which delays the next turn.
  template <class CanStep, class Step>
  void take_turn(CanStep can_step, Step step) {
    while (has_ticks() && can_step()) charge(step());
  }

  /// For a method that is used or not at each node. An overdrawn budget still allows a try now and then, with
  /// exponential back-off, since a few small subtrees in a row say little about the next.
  bool allows_try() {
    constexpr std::uint32_t longest_back_off = 512;
    return !is_overdrawn() || std::has_single_bit(++overdrawn_requests_) ||
           overdrawn_requests_ % longest_back_off == 0;
  }

  /// Records such a try. The balance is bounded both ways, so that it soon follows a change in the search.
  void record_try(Ticks saved, Ticks overhead) {
    balance_ = std::clamp(balance_ + saved - overhead, -4 * overhead, 256 * overhead);
  }

 private:
  Ticks balance_ = 0;
  std::uint32_t overdrawn_requests_ = 0;
};

/// Separate budgets for subproblems of different sizes, to learn at which sizes a method pays.
class BudgetsBySize {
 public:
  /// There are four budgets for each doubling of `size`, which must be below 2^30.
  EffortBudget& operator[](std::size_t size) {
    const auto shift = static_cast<std::size_t>(std::bit_width(size >> 3));
    return budgets_[4 * shift + (size >> shift)];
  }

 private:
  std::array<EffortBudget, 4 * 30> budgets_{};
};

}  // namespace dlx

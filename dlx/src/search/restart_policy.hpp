// When a search should start again from the root.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace dlx {

/// A run is the search between two restarts, and its length is counted in dead ends. In both schedules the
/// runs grow without bound, so a search that restarts is still complete.
class RestartPolicy {
 public:
  enum class Schedule {
    luby,       ///< `unit` times 1, 1, 2, 1, 1, 2, 4, 1, ..., after Luby, Sinclair and Zuckerman (1993).
    geometric,  ///< Just over `unit`, and then just over twice as long as all earlier runs together.
  };

  constexpr RestartPolicy(Schedule schedule, std::uint64_t unit) : schedule_(schedule), unit_(unit) {}

  /// Call this before each run, the first too.
  void begin_run() {
    restart_limit_ = dead_ends_ + (schedule_ == Schedule::luby ? unit_ * luby(++runs_)
                                                               : std::max(unit_, 2 * dead_ends_) + 1);
  }

  void count_dead_end() { ++dead_ends_; }
  [[nodiscard]] bool is_due() const { return dead_ends_ >= restart_limit_; }

 private:
  /// `index` counts from 1.
  static std::uint64_t luby(std::uint64_t index) {
    while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
    return (index + 1) / 2;
  }

  Schedule schedule_;
  std::uint64_t unit_;
  std::uint64_t runs_ = 0;
  std::uint64_t dead_ends_ = 0;  ///< In all runs.
  std::uint64_t restart_limit_ = 0;
};

}  // namespace dlx

// Turns any prices, however rough, into a lower bound that is exact.
#pragma once

#include <span>
#include <vector>

#include "optimize/linear_program.hpp"
#include "util/int128.hpp"

namespace dlx {

/// Give each equation a price, and call a column's cost less its equations' prices its margin. Then every
/// solution costs the sum of price * target, plus the sum of margin * level. So it costs at least the first
/// sum plus the negative margins at their limits: that is Lagrange's bound.
///
/// It holds for any prices, so they are rounded to fixed point, and from there on nothing is rounded, except
/// that a cost too large for the fixed point is rounded down.
class Appraisal {
 public:
  using Fixed = std::int64_t;

  /// The program must outlive the calls that follow.
  void load(const Program& program);
  void appraise(std::span<const double> prices, Run& run);

  /// No solution of the program costs less.
  [[nodiscard]] Wide bound() const { return whole(total_); }
  [[nodiscard]] double rough_bound() const { return static_cast<double>(total_) * unit_; }

  /// A solution that costs at most `allowed` has no option whose margin is more than this, and has every
  /// option whose margin is less than its negative. `allowed` is at least `bound()`.
  [[nodiscard]] Fixed leeway(Wide allowed) const;

  [[nodiscard]] std::span<const Fixed> margins() const { return margins_; }
  [[nodiscard]] double unit() const { return unit_; }  ///< The cost that 1 stands for in the fixed point.

 private:
  [[nodiscard]] Wide fixed(Wide cost) const { return shift_ >= 0 ? cost << shift_ : cost >> -shift_; }
  [[nodiscard]] Wide whole(Wide amount) const {
    return shift_ >= 0 ? -(-amount >> shift_) : amount << -shift_;
  }

  const Program* program_ = nullptr;
  int shift_ = 0;  ///< The binary places of the fixed point.
  double unit_ = 1;
  double max_price_ = 0;  ///< Keeps every margin within 64 bits.
  std::vector<Fixed> costs_;
  std::vector<Fixed> prices_;
  std::vector<Fixed> margins_;
  Wide total_ = 0;
};

}  // namespace dlx

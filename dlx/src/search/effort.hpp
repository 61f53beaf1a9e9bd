// Learns at which sizes of subproblem a costly shortcut repays its price.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "search/context.hpp"

namespace dlx {

class Ledger {
 public:
  /// The shortcut is taken while the balance is not negative. In debt it is still tried, ever more rarely,
  /// since a few small subtrees in a row say little about the next.
  class Account {
   public:
    [[nodiscard]] bool in_credit() const { return balance_ >= 0; }

    bool approve() {
      return in_credit() || std::has_single_bit(++requests_in_debt_) || requests_in_debt_ % rarest_try == 0;
    }

    /// The balance is bounded both ways, so that it follows a change in the search.
    void record(Cycles saved, Cycles price) {
      balance_ = std::clamp(balance_ + saved - price, -max_debt * price, max_credit * price);
    }

   private:
    static constexpr std::uint32_t rarest_try = 512;
    static constexpr Cycles max_debt = 4;
    static constexpr Cycles max_credit = 256;

    Cycles balance_ = 0;
    std::uint32_t requests_in_debt_ = 0;
  };

  /// There are four accounts for each doubling of `size`, which must be below 2^30.
  Account& operator[](std::size_t size) {
    const auto shift = static_cast<std::size_t>(std::bit_width(size >> 3));
    return accounts_[4 * shift + (size >> shift)];
  }

 private:
  std::array<Account, 4 * 30> accounts_{};
};

}  // namespace dlx

// Learns at which sizes of subproblem a costly shortcut repays its price.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "run.hpp"

namespace dlx {

class Ledger {
 public:
  /// The shortcut is taken while the balance is not negative. Each refusal pays in a little, so that a
  /// losing shortcut is tried again now and then, at a small cost for each node.
  class Account {
   public:
    [[nodiscard]] bool in_credit() const { return balance_ >= 0; }

    bool approve() {
      if (in_credit()) return true;
      balance_ += allowance;
      return false;
    }

    /// Savings are capped, so that a shortcut that stops paying is soon dropped.
    void record(Cycles saved, Cycles price) {
      balance_ = std::min(balance_ + saved - price, max_saved * price);
    }

   private:
    static constexpr Cycles allowance = 4;
    static constexpr Cycles max_saved = 32;

    Cycles balance_ = 0;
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

// Moves the bits of a set that lie under a mask next to each other.
#pragma once

#include <span>
#include <vector>

#include "util/bits.hpp"

namespace dlx {

/// For example:
///
///     set   1 0 1 1 0 1 0 0
///     mask  1 1 0 1 0 0 0 1
///     out           1 0 1 0
template <class Cpu>
class Packer {
 public:
  void clear() {
    steps_.clear();
    sources_ = targets_ = 0;
  }

  /// Adds a set to those that are packed together. It follows them, and is padded to `width` words.
  void add(std::span<const Word> mask, std::size_t width) {
    const std::uint32_t end = targets_ + static_cast<std::uint32_t>(width);
    std::uint32_t filled = 0;
    for (Word rest : mask) {
      while (rest != 0) {
        Word part = rest;
        while (filled + std::popcount(part) > word_bits) part ^= std::bit_floor(part);
        steps_.push_back({part, filled == 0 ? 0 : ~Word{0}, sources_, targets_, filled});
        rest ^= part;
        filled += std::popcount(part);
        targets_ += filled / word_bits;
        filled %= word_bits;
      }
      ++sources_;
    }
    for (targets_ += filled != 0 ? 1 : 0; targets_ < end; ++targets_) {
      steps_.push_back({0, 0, 0, targets_, 0});
    }
  }

  void pack(const Word* sets, Word* out) const {
    Word packed = 0;
    for (const Step& step : steps_) {
      packed = (packed & step.keep) | Cpu::extract(sets[step.source], step.mask) << step.shift;
      out[step.target] = packed;
    }
  }

 private:
  /// Moves bits from one source word to one target word.
  struct Step {
    Word mask;
    Word keep;  ///< All ones, unless this is the target's first step.
    std::uint32_t source;
    std::uint32_t target;
    std::uint32_t shift;
  };

  std::vector<Step> steps_;
  std::uint32_t sources_ = 0;
  std::uint32_t targets_ = 0;
};

}  // namespace dlx

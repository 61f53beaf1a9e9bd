// The part of a job that one of many machines does.
#pragma once

#include <cstdint>

namespace dlx::batch {

/// One of `count` disjoint parts of a search or a file, which together make the whole. Every machine that
/// runs the same release divides it in the same way.
struct Shard {
  static constexpr std::uint32_t max_count = 100'000;

  std::uint32_t index = 1;  ///< From 1.
  std::uint32_t count = 1;

  friend bool operator==(Shard, Shard) = default;
};

}  // namespace dlx::batch

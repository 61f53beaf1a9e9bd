// Chooses how much work a thread takes at a time.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/generator.hpp>
#include <optional>

namespace dlx::batch {

/// Sizes chunks by the time that earlier ones took. Sizes are in the caller's unit, bytes or items.
/// One thread may call `measure` while another calls `next_size`.
class ChunkSizer {
 public:
  struct Measurement {
    std::size_t size = 0;
    std::size_t records = 0;
    std::size_t output_bytes = 0;
    double seconds = 0;
  };

  /// `min_chunk_size` is in records. `record_size` is a first guess, which measurements replace.
  ChunkSizer(std::size_t min_chunk_size, std::size_t record_size, int threads)
      : min_chunk_size_(static_cast<double>(min_chunk_size)),
        threads_(static_cast<std::size_t>(threads)),
        min_size_(min_chunk_size * record_size),
        target_size_(min_chunk_size * record_size) {}

  /// Chunks shrink towards the end of the input, so that the threads finish together.
  [[nodiscard]] std::size_t next_size(std::optional<std::uint64_t> remaining) const {
    std::uint64_t size = target_size_;
    if (remaining && threads_ > 1) size = std::min(size, *remaining / (2 * threads_));
    return std::min<std::size_t>(std::max<std::uint64_t>(size, min_size_), max_bytes);
  }

  void measure(const Measurement& chunk) {
    if (chunk.records == 0) {
      target_size_ = std::min(2 * target_size_, max_bytes);
      return;
    }
    const auto records = static_cast<double>(chunk.records);
    const double record_size = static_cast<double>(chunk.size) / records;
    const double growth = std::min({max_growth, target_seconds / chunk.seconds,
                                    max_output_bytes / static_cast<double>(chunk.output_bytes + 1)});
    min_size_ = static_cast<std::size_t>(min_chunk_size_ * record_size) + (record_size > 1);
    target_size_ = static_cast<std::size_t>(std::min(records * growth, max_records) * record_size);
  }

 private:
  /// Near the end of a chunk, most vector lanes idle while its hardest puzzle finishes, so chunks should be
  /// long. But a slow chunk holds up the output of all that follow.
  static constexpr double target_seconds = 0.04;
  static constexpr double max_growth = 8;

  // These keep a chunk within the processor's cache, and bound the memory of a run.
  static constexpr double max_records = sudoku::simd_batch_size.ample;
  static constexpr double max_output_bytes = 1 << 20;
  static constexpr std::size_t max_bytes = 768 << 10;

  double min_chunk_size_;
  std::size_t threads_;
  std::atomic<std::size_t> min_size_;
  std::atomic<std::size_t> target_size_;
};

/// The fewest puzzles that are worth generating at a time. Each round of uniqueness checks ends with idle
/// lanes, which a large chunk makes up for. But large grids and puzzles with very few clues take so long that
/// a large chunk would stall the output, and the many attempts at a rare rating fill the lanes by themselves.
inline std::size_t min_chunk_size_for(const sudoku::Rules& rules, const sudoku::GeneratorOptions& options) {
  const std::size_t lanes = sudoku::batch_size(rules, options.solver.engine).least;
  if (lanes == 1 || options.rating) return 1;
  if (rules.size() > 9) return std::ssize(rules.houses()) == 3 * rules.size() ? lanes / 8 : 1;
  return options.clues && *options.clues < 22 ? lanes : 8 * lanes;
}

}  // namespace dlx::batch

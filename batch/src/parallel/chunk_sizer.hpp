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

/// Sizes are in the slices' own unit, bytes or items. One thread may measure while another asks.
class Pace {
 public:
  struct Measure {
    std::size_t size = 0;
    std::size_t records = 0;
    std::size_t output_bytes = 0;
    double seconds = 0;
  };

  /// `grain` is the fewest records worth a chunk, and `record_size` a first guess.
  Pace(std::size_t grain, std::size_t record_size, int threads)
      : grain_(static_cast<double>(grain)),
        threads_(static_cast<std::size_t>(threads)),
        least_(grain * record_size),
        usual_(grain * record_size) {}

  /// Chunks shrink towards the end of the input, so that the threads finish together.
  [[nodiscard]] std::size_t next_size(std::optional<std::uint64_t> remaining) const {
    std::uint64_t size = usual_;
    if (remaining && threads_ > 1) size = std::min(size, *remaining / (2 * threads_));
    return std::min<std::size_t>(std::max<std::uint64_t>(size, least_), max_bytes);
  }

  void measure(const Measure& chunk) {
    if (chunk.records == 0) {
      usual_ = std::min(2 * usual_, max_bytes);
      return;
    }
    const auto records = static_cast<double>(chunk.records);
    const double record_size = static_cast<double>(chunk.size) / records;
    const double growth = std::min({max_growth, aim_seconds / chunk.seconds,
                                    max_output_bytes / static_cast<double>(chunk.output_bytes + 1)});
    least_ = static_cast<std::size_t>(grain_ * record_size) + (record_size > 1);
    usual_ = static_cast<std::size_t>(std::min(records * growth, max_records) * record_size);
  }

 private:
  /// A chunk ends with its hardest puzzle running alone in the vector lanes, so it should be long; but a
  /// slow one holds up the output of all that follow.
  static constexpr double aim_seconds = 0.04;
  static constexpr double max_growth = 8;

  // These keep a chunk within the processor's cache, and bound the memory of a run.
  static constexpr double max_records = sudoku::simd_batch_size.ample;
  static constexpr double max_output_bytes = 1 << 20;
  static constexpr std::size_t max_bytes = 512 << 10;

  double grain_;
  std::size_t threads_;
  std::atomic<std::size_t> least_;
  std::atomic<std::size_t> usual_;
};

/// `per_lane` for each of the engine's vector lanes, if it has any; at least one.
inline std::size_t grain_for(const sudoku::Rules& rules, sudoku::Engine engine, std::size_t per_lane) {
  const std::size_t lanes = sudoku::batch_size(rules, engine).least;
  return lanes > 1 ? std::max<std::size_t>(lanes * per_lane, 1) : 1;
}

/// Each round of trials ends with the lanes running empty, which a large chunk makes up for. Puzzles with
/// very few clues take so long that such a chunk would stall the rest, and the attempts at a rare rating
/// fill the lanes by themselves.
inline std::size_t puzzles_per_lane(const sudoku::GeneratorOptions& options) {
  if (options.rating) return 0;
  return options.clues && *options.clues < 22 ? 1 : 8;
}

}  // namespace dlx::batch

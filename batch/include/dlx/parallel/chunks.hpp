// Divides numbered items among threads, in chunks whose size adapts to the time that they take.
//
//   parallel::share_out(puzzles.size(), [&](parallel::Chunks& chunks) {
//     sudoku::Solver solver;  // Once for each thread.
//     while (const auto chunk = chunks.next()) {
//       for (std::size_t index = chunk->begin; index < chunk->end; ++index) ...
//     }
//   });
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>

namespace dlx::parallel {

/// The items from `begin` up to, but not including, `end`. It is never empty.
struct Range {
  std::size_t begin;
  std::size_t end;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

/// The source from which one thread takes its chunks.
class Chunks {
 public:
  virtual ~Chunks() = default;

  /// Returns nothing once all items are taken, a stop is requested, or another thread has thrown.
  virtual std::optional<Range> next() = 0;
};

struct ShareOptions {
  int threads = 0;        ///< 0 means every core that the process may use.
  std::size_t grain = 1;  ///< The minimum chunk size. Only the last chunk may be smaller.
  std::stop_token stop{};
};

/// Calls `work` once on each thread, this one included. `work` must take chunks until there are no more.
/// Returns how many items were taken: always the first ones, and all of them unless a stop was requested.
/// If `work` throws, the exception is rethrown after the other threads have finished their current chunks.
std::size_t share_out(std::size_t items, const std::function<void(Chunks&)>& work,
                      const ShareOptions& options = {});

}  // namespace dlx::parallel

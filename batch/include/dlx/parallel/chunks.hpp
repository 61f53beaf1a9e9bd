// Shares numbered items among threads, in chunks that are sized by the time that they take.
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

/// The items from `begin` up to `end`; never none.
struct Range {
  std::size_t begin;
  std::size_t end;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

/// One thread's supply of work.
class Chunks {
 public:
  virtual ~Chunks() = default;

  /// Nothing once all items are taken, a stop is requested, or another thread has thrown.
  virtual std::optional<Range> next() = 0;
};

struct ShareOptions {
  int threads = 0;        ///< 0 means every core that the process may use.
  std::size_t grain = 1;  ///< The fewest items worth a chunk, or a thread. Only the last chunk has fewer.
  std::stop_token stop{};
};

/// Calls `work` once for each thread, this one included; it must take chunks until there are no more.
/// Returns how many items were taken: always the first ones, and all of them unless a stop was requested.
/// An exception of `work` is rethrown when the other threads have finished the chunks in hand.
std::size_t share_out(std::size_t items, const std::function<void(Chunks&)>& work,
                      const ShareOptions& options = {});

}  // namespace dlx::parallel

#include <algorithm>
#include <atomic>
#include <chrono>
#include <dlx/parallel/chunks.hpp>

#include "parallel/chunk_sizer.hpp"
#include "parallel/threads.hpp"

namespace dlx::parallel {
namespace {

/// Takes the time between two calls of `next` for the time that a chunk took.
class TimedChunks final : public Chunks {
 public:
  /// `taken` counts the items that all the threads have taken so far.
  TimedChunks(std::size_t items, std::atomic<std::size_t>& taken, const ShareOptions& options)
      : items_(items), taken_(taken), options_(options), sizer_(options.grain, 1, options.threads) {}

  std::optional<Range> next() override {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> spent = std::max(now - taken_at_, Clock::duration(1));
    if (chunk_size_ > 0) {
      sizer_.measure({.size = chunk_size_, .records = chunk_size_, .seconds = spent.count()});
    }
    taken_at_ = now;

    std::size_t begin = taken_;
    do {
      const std::size_t left = items_ - begin;
      if (left == 0 || options_.stop.stop_requested()) return std::nullopt;
      chunk_size_ = std::min(std::max(sizer_.next_size(left), options_.grain), left);
    } while (!taken_.compare_exchange_weak(begin, begin + chunk_size_));
    return Range{begin, begin + chunk_size_};
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t items_;
  std::atomic<std::size_t>& taken_;
  ShareOptions options_;
  batch::ChunkSizer sizer_;
  std::size_t chunk_size_ = 0;
  Clock::time_point taken_at_;
};

}  // namespace

std::size_t share_out(std::size_t items, const std::function<void(Chunks&)>& work,
                      const ShareOptions& options) {
  const std::size_t min_chunk_size = std::max<std::size_t>(std::min(options.grain, items), 1);
  const auto threads = static_cast<int>(
      std::clamp<std::size_t>(items / min_chunk_size, 1, batch::thread_count(options.threads)));
  std::atomic<std::size_t> taken = 0;
  batch::run_on_each_thread(threads, [&](std::size_t /*thread*/) {
    TimedChunks chunks(items, taken, {threads, min_chunk_size, options.stop});
    try {
      work(chunks);
    } catch (...) {
      taken = items;  // Leaves nothing for the other threads.
      throw;
    }
  });
  return taken;
}

}  // namespace dlx::parallel

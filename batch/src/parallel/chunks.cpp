#include <algorithm>
#include <atomic>
#include <chrono>
#include <dlx/parallel/chunks.hpp>

#include "parallel/chunk_sizer.hpp"
#include "parallel/threads.hpp"

namespace dlx::parallel {
namespace {

/// How many items the threads have taken so far.
struct WorkCounter {
  std::size_t items;
  std::stop_token stop;
  std::atomic<std::size_t> taken = 0;
  std::atomic<bool> failed = false;
};

/// Takes the time between two calls of `next` for the time that a chunk took.
class TimedChunks final : public Chunks {
 public:
  TimedChunks(WorkCounter& counter, std::size_t min_chunk_size, int threads)
      : counter_(counter), min_chunk_size_(min_chunk_size), sizer_(min_chunk_size, 1, threads) {}

  std::optional<Range> next() override {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> spent = std::max(now - taken_at_, Clock::duration(1));
    if (chunk_size_ > 0) {
      sizer_.measure({.size = chunk_size_, .records = chunk_size_, .seconds = spent.count()});
    }
    taken_at_ = now;

    std::size_t begin = counter_.taken;
    do {
      const std::size_t left = counter_.items - begin;
      if (left == 0 || counter_.failed || counter_.stop.stop_requested()) return std::nullopt;
      chunk_size_ = std::min(std::max(sizer_.next_size(left), min_chunk_size_), left);
    } while (!counter_.taken.compare_exchange_weak(begin, begin + chunk_size_));
    return Range{begin, begin + chunk_size_};
  }

 private:
  using Clock = std::chrono::steady_clock;

  WorkCounter& counter_;
  std::size_t min_chunk_size_;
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
  WorkCounter counter{items, options.stop};
  batch::run_on_each_thread(threads, [&](std::size_t /*thread*/) {
    TimedChunks chunks(counter, min_chunk_size, threads);
    try {
      work(chunks);
    } catch (...) {
      counter.failed = true;
      throw;
    }
  });
  return counter.taken;
}

}  // namespace dlx::parallel

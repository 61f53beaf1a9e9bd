#include <algorithm>
#include <atomic>
#include <chrono>
#include <dlx/parallel/chunks.hpp>

#include "parallel/chunk_sizer.hpp"
#include "parallel/threads.hpp"

namespace dlx::parallel {
namespace {

/// What the threads share.
struct Stock {
  std::size_t items;
  std::stop_token stop;
  std::atomic<std::size_t> taken = 0;
  std::atomic<bool> failed = false;
};

/// The time between two calls is that of the chunk in hand.
class PacedChunks final : public Chunks {
 public:
  PacedChunks(Stock& stock, std::size_t grain, int threads)
      : stock_(stock), grain_(grain), pace_(grain, 1, threads) {}

  std::optional<Range> next() override {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> spent = std::max(now - taken_at_, Clock::duration(1));
    if (in_hand_ > 0) pace_.measure({.size = in_hand_, .records = in_hand_, .seconds = spent.count()});
    taken_at_ = now;

    std::size_t begin = stock_.taken;
    do {
      const std::size_t left = stock_.items - begin;
      if (left == 0 || stock_.failed || stock_.stop.stop_requested()) return std::nullopt;
      in_hand_ = std::min(std::max(pace_.next_size(left), grain_), left);
    } while (!stock_.taken.compare_exchange_weak(begin, begin + in_hand_));
    return Range{begin, begin + in_hand_};
  }

 private:
  using Clock = std::chrono::steady_clock;

  Stock& stock_;
  std::size_t grain_;
  batch::Pace pace_;
  std::size_t in_hand_ = 0;
  Clock::time_point taken_at_;
};

}  // namespace

std::size_t share_out(std::size_t items, const std::function<void(Chunks&)>& work,
                      const ShareOptions& options) {
  const std::size_t grain = std::max<std::size_t>(std::min(options.grain, items), 1);
  const auto threads =
      static_cast<int>(std::clamp<std::size_t>(items / grain, 1, batch::thread_count(options.threads)));
  Stock stock{items, options.stop};
  batch::run_on_each_thread(threads, [&](std::size_t /*thread*/) {
    PacedChunks chunks(stock, grain, threads);
    try {
      work(chunks);
    } catch (...) {
      stock.failed = true;
      throw;
    }
  });
  return stock.taken;
}

}  // namespace dlx::parallel

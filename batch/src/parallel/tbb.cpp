// The one file that uses TBB.
#include "parallel/threads.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <exception>
#include <list>
#include <mutex>
#include <numeric>
#include <thread>
#include <vector>

namespace dlx::batch {
namespace {

/// Hands out the item that was freed last, whose memory is the likeliest to be in cache.
class FreeItems {
 public:
  explicit FreeItems(std::size_t capacity) : items_(capacity) {
    std::iota(items_.rbegin(), items_.rend(), 0);
  }

  std::size_t take() {
    const std::lock_guard lock(mutex_);
    const std::size_t item = items_.back();
    items_.pop_back();
    return item;
  }

  void give(std::size_t item) {
    const std::lock_guard lock(mutex_);
    items_.push_back(item);
  }

 private:
  std::mutex mutex_;
  std::vector<std::size_t> items_;
};

/// A thread that works in an arena for as long as this lives.
class ArenaThread {
 public:
  explicit ArenaThread(tbb::task_arena& arena)
      : thread_(start_thread([this, &arena] { arena.execute([this] { group_.wait(); }); })) {}
  ArenaThread(const ArenaThread&) = delete;
  ArenaThread& operator=(const ArenaThread&) = delete;
  ~ArenaThread() { never_run_ = {}; }

 private:
  // While the thread waits for a task that never runs, it takes the arena's others.
  tbb::task_group group_;
  tbb::task_handle never_run_ = group_.defer([] {});
  std::jthread thread_;
};

/// TBB's own threads start one another, and end the process if they cannot. So every slot goes to one of
/// ours.
template <class Task>
void in_arena(int threads, const Task& task) {
  tbb::task_arena arena(threads, static_cast<unsigned>(threads));
  arena.execute([&] {
    std::list<ArenaThread> others;
    for (int thread = 1; thread < threads; ++thread) others.emplace_back(arena);
    task();
  });
}

}  // namespace

void run_stages(const Stages& stages, int threads) {
  FreeItems free_items(stages.capacity);
  std::exception_ptr failure;  // Thrown inside the pipeline, it would cancel the items in flight.

  // No thread ever waits for these locks. They show ThreadSanitizer the order that TBB keeps out of its
  // sight.
  std::mutex producing;
  std::mutex consuming;
  std::vector<std::mutex> holding(stages.capacity);

  const auto produce = [&](tbb::flow_control& control) {
    const std::size_t item = free_items.take();
    const std::scoped_lock lock(producing, holding[item]);
    try {
      if (stages.produce(item)) return item;
    } catch (...) {
      failure = std::current_exception();
    }
    control.stop();
    return item;
  };
  const auto work = [&](std::size_t item) {
    const std::lock_guard lock(holding[item]);
    stages.work(item, tbb::this_task_arena::current_thread_index());
    return item;
  };
  const auto consume = [&](std::size_t item) {
    const std::scoped_lock lock(consuming, holding[item]);
    stages.consume(item);
    return item;
  };
  const auto deliver = [&](std::size_t item) {
    if (const std::lock_guard lock(holding[item]); stages.deliver) stages.deliver(item);
    free_items.give(item);
  };

  in_arena(threads, [&] {
    using tbb::filter_mode;
    tbb::parallel_pipeline(
        stages.capacity,
        tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, produce) &
            tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, work) &
            tbb::make_filter<std::size_t, std::size_t>(filter_mode::serial_in_order, consume) &
            tbb::make_filter<std::size_t, void>(filter_mode::parallel, deliver));
  });
  if (failure) std::rethrow_exception(failure);
}

int thread_count(int requested) {
  if (requested > 0) return requested;
  static const std::optional<int> quota = cpu_quota();  // TBB sees only which cores may be used.
  const int cores = tbb::this_task_arena::max_concurrency();
  return std::min(cores, quota.value_or(cores));
}

}  // namespace dlx::batch

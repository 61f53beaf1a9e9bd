// The one file that uses TBB.
#include "pipeline/stages.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <exception>
#include <mutex>
#include <numeric>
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

template <class Task>
void in_arena(int threads, const Task& task) {
  // Without this, TBB would start no more threads than there are cores.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                  static_cast<std::size_t>(std::max(threads, thread_count(0))));
  tbb::task_arena(threads).execute(task);
}

}  // namespace

void run_stages(const Stages& stages, int threads) {
  FreeItems free_items(stages.capacity);
  std::exception_ptr failure;  // Thrown inside the pipeline, it would cancel the items in flight.
  const auto produce = [&](tbb::flow_control& control) {
    const std::size_t item = free_items.take();
    try {
      if (stages.produce(item)) return item;
    } catch (...) {
      failure = std::current_exception();
    }
    control.stop();
    return item;
  };
  const auto work = [&](std::size_t item) {
    stages.work(item, tbb::this_task_arena::current_thread_index());
    return item;
  };
  const auto consume = [&](std::size_t item) {
    stages.consume(item);
    free_items.give(item);
  };

  in_arena(threads, [&] {
    using tbb::filter_mode;
    tbb::parallel_pipeline(stages.capacity,
                           tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, produce) &
                               tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, work) &
                               tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, consume));
  });
  if (failure) std::rethrow_exception(failure);
}

void run_on_each_thread(int threads, const std::function<void(std::size_t)>& work) {
  if (threads == 1) return work(0);
  in_arena(threads, [&] {
    tbb::task_group group;
    for (int thread = 1; thread < threads; ++thread) group.run([&work, thread] { work(thread); });
    group.run_and_wait([&] { work(0); });
  });
}

int thread_count(int requested) {
  return requested > 0 ? requested : tbb::this_task_arena::max_concurrency();
}

}  // namespace dlx::batch

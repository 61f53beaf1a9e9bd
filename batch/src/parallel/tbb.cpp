// The only file that includes TBB. It is exempt from ThreadSanitizer, so keep other code out of it.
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

/// A thread that works in an arena for as long as this lives.
class ArenaThread {
 public:
  explicit ArenaThread(tbb::task_arena& arena)
      : thread_(start_thread([this, &arena] { arena.execute([this] { group_.wait(); }); })) {}
  ArenaThread(const ArenaThread&) = delete;
  ArenaThread& operator=(const ArenaThread&) = delete;
  ~ArenaThread() { never_run_ = {}; }

 private:
  // While the thread waits for this task, which never runs, it runs the arena's other tasks.
  tbb::task_group group_;
  tbb::task_handle never_run_ = group_.defer([] {});
  std::jthread thread_;
};

}  // namespace

void run_stages(const Stages& stages, int threads) {
  // A stack, because the memory of the slot that was freed last is the likeliest to be in cache.
  std::vector<std::size_t> free_slots(stages.capacity);
  std::iota(free_slots.rbegin(), free_slots.rend(), 0);
  std::mutex slots_mutex;
  const auto take_slot = [&] {
    const std::lock_guard lock(slots_mutex);
    const std::size_t slot = free_slots.back();
    free_slots.pop_back();
    return slot;
  };
  std::exception_ptr failure;  // Thrown inside the pipeline, it would cancel the items in flight.

  // No thread ever waits for these locks. They show ThreadSanitizer the order that TBB enforces in code that
  // the sanitizer cannot see.
  std::mutex producing;
  std::mutex consuming;
  std::vector<std::mutex> holding(stages.capacity);

  const auto produce = [&](tbb::flow_control& control) {
    const std::size_t slot = take_slot();
    const std::scoped_lock lock(producing, holding[slot]);
    try {
      if (stages.produce(slot)) return slot;
    } catch (...) {
      failure = std::current_exception();
    }
    control.stop();
    return slot;
  };
  const auto work = [&](std::size_t slot) {
    const std::lock_guard lock(holding[slot]);
    stages.work(slot, tbb::this_task_arena::current_thread_index());
    return slot;
  };
  const auto consume = [&](std::size_t slot) {
    const std::scoped_lock lock(consuming, holding[slot]);
    stages.consume(slot);
    return slot;
  };
  const auto finish = [&](std::size_t slot) {
    if (const std::lock_guard lock(holding[slot]); stages.finish) stages.finish(slot);
    const std::lock_guard lock(slots_mutex);
    free_slots.push_back(slot);
  };

  // TBB's own threads start one another, and end the process if one cannot start. So the arena reserves all
  // its places for threads that are started here, where a failure is an exception.
  tbb::task_arena arena(threads, static_cast<unsigned>(threads));
  arena.execute([&] {
    std::list<ArenaThread> others;
    for (int thread = 1; thread < threads; ++thread) others.emplace_back(arena);
    using tbb::filter_mode;
    tbb::parallel_pipeline(
        stages.capacity,
        tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, produce) &
            tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, work) &
            tbb::make_filter<std::size_t, std::size_t>(filter_mode::serial_in_order, consume) &
            tbb::make_filter<std::size_t, void>(filter_mode::parallel, finish));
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

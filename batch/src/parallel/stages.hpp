// Four stages on tbb::parallel_pipeline, behind an interface that needs none of its headers.
#pragma once

#include <cstddef>
#include <functional>

namespace dlx::batch {

/// Items are numbers below `capacity`, and no two in flight are the same.
struct Stages {
  std::size_t capacity;
  std::function<bool(std::size_t item)> produce;           ///< Serial; false ends the run.
  std::function<void(std::size_t item, int thread)> work;  ///< Parallel; `thread` is below `threads`.
  std::function<void(std::size_t item)> consume;           ///< Serial, in the order of production.
  std::function<void(std::size_t item)> deliver{};         ///< Parallel, and optional.
};

// Both of these throw std::system_error, before any work, if a thread cannot start.

/// If `produce` throws, the items before it are still consumed.
void run_stages(const Stages& stages, int threads);

/// Calls `work` with each number below `threads`, each on its own thread, and rethrows one of their failures.
/// Unlike `run_stages`, it works in a process that was forked while other threads were in a call.
void run_on_each_thread(int threads, const std::function<void(std::size_t)>& work);

/// `requested`, or for 0 the number of cores that the process may use, within its CPU quota.
int thread_count(int requested);

}  // namespace dlx::batch

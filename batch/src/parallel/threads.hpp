// Starts threads, and runs a pipeline of stages on them. Callers need none of TBB's headers.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

namespace dlx::batch {

/// The stages of a pipeline. Each work item in flight has its own slot, a number below `capacity`.
struct Stages {
  std::size_t capacity;
  std::function<bool(std::size_t slot)> produce;           ///< Serial; false ends the run.
  std::function<void(std::size_t slot, int thread)> work;  ///< Parallel; `thread` is below `threads`.
  std::function<void(std::size_t slot)> consume;           ///< Serial, in the order of production.
  std::function<void(std::size_t slot)> finish{};          ///< Parallel, and optional.
};

// The next two functions throw std::system_error, before any work, if a thread cannot start.

/// If `produce` throws, the items before it are still consumed.
void run_stages(const Stages& stages, int threads);

/// Calls `work` with each number below `threads`, each on its own thread, and rethrows one of their failures.
/// Unlike `run_stages`, it works in a process that was forked while other threads were in a call.
void run_on_each_thread(int threads, const std::function<void(std::size_t)>& work);

/// Returns `requested`, or if that is 0, the number of cores that the process may use within its CPU quota.
int thread_count(int requested);

/// The limit that a container or service manager puts on CPU time, in whole cores, rounded up. It is the
/// tightest limit of the process's Linux control group (version 1 or 2) and its parents.
/// `root` is put before every path that is read, for tests.
std::optional<int> cpu_quota(const std::string& root = "");

/// Throws std::system_error, with advice for the user, if the thread cannot start.
std::jthread start_thread(std::function<void()> body);

/// Returns a timer thread, which requests a stop when the delay is over or when it is destroyed.
std::jthread stop_after(std::chrono::duration<double> delay, const std::stop_source& source);

}  // namespace dlx::batch

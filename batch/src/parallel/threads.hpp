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

/// In whole cores, rounded up. It is the tightest among the process's Linux control group and those above it,
/// in either version of them. `root` stands before every path that is read.
std::optional<int> cpu_quota(const std::string& root = "");

/// Throws std::system_error, with advice for the user, if the thread cannot start.
std::jthread start_thread(std::function<void()> body);

/// Returns a timer thread, which requests a stop when the delay is over or when it is destroyed.
std::jthread stop_after(std::chrono::duration<double> delay, const std::stop_source& source);

}  // namespace dlx::batch

// A time limit on work that follows a stop token.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>

namespace dlx::batch {

/// A thread that requests a stop when the delay is over, or when it is destroyed.
inline std::jthread stop_after(std::chrono::duration<double> delay, const std::stop_source& source) {
  return std::jthread([delay, source](const std::stop_token& cancelled) {
    constexpr std::chrono::duration<double> longest(1e9);  // A clock's ticks hold little more.
    std::mutex unshared;
    std::unique_lock lock(unshared);
    std::condition_variable_any().wait_for(lock, cancelled, std::min(delay, longest), [] { return false; });
    std::stop_source(source).request_stop();
  });
}

}  // namespace dlx::batch

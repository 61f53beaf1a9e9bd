#include "parallel/threads.hpp"

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <exception>
#include <fstream>
#include <mutex>
#include <system_error>
#include <vector>

namespace dlx::batch {
namespace {

/// Where there is no limit, the quota is "max" or -1.
std::optional<int> quota_of_group(const std::string& folder, bool is_version_2) {
  double quota = 0;
  double period = 0;
  if (is_version_2) {
    std::ifstream(folder + "/cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    if (quota > 0) std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min(std::ceil(quota / period), 1e9));
}

}  // namespace

std::optional<int> cpu_quota(const std::string& root) {
  std::optional<int> tightest;
  std::ifstream groups(root + "/proc/self/cgroup");
  std::string number;
  std::string controllers;
  for (std::string group;
       getline(groups, number, ':') && getline(groups, controllers, ':') && getline(groups, group);) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    const std::string mount = root + (is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    // Tries every level: a container may see its own group at the top, and none of the folders below.
    for (group += '/'; group.find('/') != std::string::npos;) {
      group.erase(group.rfind('/'));
      const std::optional<int> quota = quota_of_group(mount + group, is_version_2);
      if (quota && (!tightest || *quota < *tightest)) tightest = quota;
    }
  }
  return tightest;
}

std::jthread start_thread(std::function<void()> body) try {
  return std::jthread(std::move(body));
} catch (const std::system_error& error) {
  throw std::system_error(error.code(), "cannot start a thread (try fewer with --threads)");
}

// This avoids TBB, because a fork copies TBB's locks and tables in whatever state other threads have them.
void run_on_each_thread(int threads, const std::function<void(std::size_t)>& work) {
  if (threads == 1) return work(0);
  std::vector<std::exception_ptr> failures(static_cast<std::size_t>(threads));
  const auto run = [&](std::size_t thread) {
    try {
      work(thread);
    } catch (...) {
      failures[thread] = std::current_exception();
    }
  };
  {
    std::mutex starting;
    bool all_started = false;
    std::vector<std::jthread> others;
    std::unique_lock lock(starting);  // Released before `others` are joined, even if one cannot start.
    for (std::size_t thread = 1; thread < failures.size(); ++thread) {
      others.push_back(start_thread([&, thread] {
        if (const std::lock_guard wait(starting); !all_started) return;
        run(thread);
      }));
    }
    all_started = true;
    lock.unlock();
    run(0);
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

std::jthread stop_after(std::chrono::duration<double> delay, const std::stop_source& source) {
  return std::jthread([delay, source](const std::stop_token& cancelled) {
    constexpr std::chrono::duration<double> longest(1e9);  // Much more would overflow the clock.
    std::mutex unshared;
    std::unique_lock lock(unshared);
    std::condition_variable_any().wait_for(lock, cancelled, std::min(delay, longest), [] { return false; });
    std::stop_source(source).request_stop();
  });
}

}  // namespace dlx::batch

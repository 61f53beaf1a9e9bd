#include "parallel/cpu_quota.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

namespace dlx::batch {
namespace {

/// Where there is no limit, the quota is "max" or -1.
std::optional<int> quota_in(const std::string& folder, bool is_unified) {
  double quota = 0;
  double period = 0;
  if (is_unified) {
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
    const bool is_unified = controllers.empty();
    if (!is_unified && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    const std::string mount = root + (is_unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    // A container may see its own group at the top, and none of the folders on the way there.
    for (group += '/'; group.find('/') != std::string::npos;) {
      group.erase(group.rfind('/'));
      const std::optional<int> quota = quota_in(mount + group, is_unified);
      if (quota && (!tightest || *quota < *tightest)) tightest = quota;
    }
  }
  return tightest;
}

}  // namespace dlx::batch

// The limit that a container or a service manager puts on the process's CPU time.
#pragma once

#include <optional>
#include <string>

namespace dlx::batch {

/// In whole cores, rounded up. It is the tightest among the process's Linux control group and those above it,
/// in either version of them. `root` stands before every path that is read.
std::optional<int> cpu_quota(const std::string& root = "");

}  // namespace dlx::batch

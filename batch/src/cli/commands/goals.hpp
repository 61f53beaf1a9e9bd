// What `dlx cover` and `dlx tile` share: the flags that say what to find, and the search that follows them.
#pragma once

#include <functional>

#include "cli/args/command.hpp"
#include "ops/problem.hpp"

namespace dlx::batch {

/// --all, --count and the other goals that need no costs.
Flags goal_flags();

/// --shard, --timeout and the other flags that say how to search and where to write.
Flags search_flags();

/// Checks the flags before it calls `read`, which may wait for input. Returns the exit code.
int run_goal(const Arguments& arguments, const std::function<ops::UserProblem()>& read);

}  // namespace dlx::batch

// The input of `dlx cover`.
#pragma once

#include <string>

#include "cli/command.hpp"
#include "ops/problem.hpp"

namespace dlx::batch {

/// --from, --matrix, --secondary.
Flags problem_flags();

/// Follows those flags, and shows the warnings unless --quiet is given.
/// Throws std::runtime_error with "FILE:LINE: cause".
ops::UserProblem read_problem_file(const std::string& path, const Arguments& arguments);

}  // namespace dlx::batch

// The input of `dlx cover`.
#pragma once

#include <dlx/text.hpp>
#include <string>

#include "cli/command.hpp"

namespace dlx::batch {

/// --from, --matrix, --secondary.
Flags problem_flags();

/// Whether the file gives its options names, which are then their lines.
bool names_its_options(const std::string& path, const Arguments& arguments);

/// Follows those flags, and shows the warnings unless --quiet is given.
/// Throws std::runtime_error with "FILE:LINE: cause".
ParsedProblem read_problem_file(const std::string& path, const Arguments& arguments);

}  // namespace dlx::batch

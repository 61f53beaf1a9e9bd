// Questions about files that are not yet open. "-" is a standard stream.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace dlx::batch {

/// Throws the error that opening and reading `path` would, without disturbing a named pipe.
void check_readable(const std::string& path);

/// Nothing if the size of some input is unknown.
std::optional<std::uint64_t> total_size(const std::vector<std::string>& paths);

/// Whether `output` names a regular file that is among `inputs`, by any name.
bool is_among(const std::string& output, const std::vector<std::string>& inputs);

}  // namespace dlx::batch

// Questions about files that are not yet open. "-" is a standard stream.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace dlx::batch {

/// The extension before that of any compression, in lower case.
std::string kind_of_name(std::string name);

/// Throws the error that opening and reading `path` would, without disturbing a named pipe.
void check_readable(const std::string& path);

/// Nothing if the size of some input is unknown.
std::optional<std::uint64_t> total_size(const std::vector<std::string>& paths);

/// Whether `output` names a regular file that is among `inputs`, by any name.
bool is_among(const std::string& output, const std::vector<std::string>& inputs);

/// What writing to a name reaches, once its symbolic links are followed.
struct Destination {
  std::filesystem::path path{};
  bool is_file = false;             ///< A regular file that is to be made or replaced.
  std::optional<int> descriptor{};  ///< Of this process, as for "-", /dev/stderr and /dev/fd/3.
};

/// Throws std::system_error if the name cannot be followed.
Destination destination_of(const std::string& output);

/// Whether writing to one of these would destroy what is written to the other. Neither need exist.
bool outputs_clash(const std::string& first, const std::string& second);

}  // namespace dlx::batch

// Questions about files that are not yet open. "-" is a standard stream.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace dlx::batch {

/// The last extension in lower case: ".gz" for "a.csv.GZ".
std::string lower_case_extension(std::string name);

/// The same, ignoring the extension of any compression: ".csv" for "a.CSV.gz".
std::string format_extension(const std::string& name);

/// Throws the error that opening and reading `path` would, without disturbing a named pipe.
void check_readable(const std::string& path);

/// Returns nothing if the size of some input is unknown.
std::optional<std::uint64_t> total_size(const std::vector<std::string>& paths);

/// Whether `output` is a regular file that is also one of `inputs`, under any name.
bool is_same_file_as_any(const std::string& output, const std::vector<std::string>& inputs);

/// What writing to a name reaches, once its symbolic links are followed.
struct Destination {
  std::filesystem::path path{};
  bool is_file = false;             ///< A regular file that is to be made or replaced.
  std::optional<int> descriptor{};  ///< Set for "-", /dev/stderr, /dev/fd/3 and the like.
};

/// Throws std::system_error if the name cannot be followed.
Destination destination_of(const std::string& output);

/// Whether writing to one of these would destroy what is written to the other. They need not exist.
bool outputs_clash(const std::string& first, const std::string& second);

}  // namespace dlx::batch

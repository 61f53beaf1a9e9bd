#include "pipeline/io/paths.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cctype>

#include "pipeline/io/compression/formats.hpp"
#include "pipeline/io/file.hpp"
#include "text/views.hpp"

namespace dlx::batch {
namespace {

bool look_up(const std::string& path, int standard_stream, struct stat& status) {
  return (path == "-" ? fstat(standard_stream, &status) : stat(path.c_str(), &status)) == 0;
}

/// Whether the entries of `folder` stand for open descriptors. On Linux they look like links to files.
bool lists_descriptors(const std::filesystem::path& folder) {
  return folder.filename() == "fd" && (folder == "/dev/fd" || folder.native().starts_with("/proc/"));
}

}  // namespace

std::string lower_case_extension(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return std::filesystem::path(name).extension();
}

std::string format_extension(const std::string& name) {
  return lower_case_extension(name.substr(0, name.size() - compression_extension(name).size()));
}

void check_readable(const std::string& path) {
  if (path == "-") return;
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || access(path.c_str(), R_OK) != 0) throw file_error(path);
  if (S_ISDIR(status.st_mode)) throw std::system_error(EISDIR, std::generic_category(), path);
}

std::optional<std::uint64_t> total_size(const std::vector<std::string>& paths) {
  std::uint64_t total = 0;
  for (const std::string& path : paths) {
    struct stat status {};
    if (!look_up(path, STDIN_FILENO, status) || !S_ISREG(status.st_mode)) return std::nullopt;
    total += static_cast<std::uint64_t>(status.st_size);
  }
  return total;
}

bool is_same_file_as_any(const std::string& output, const std::vector<std::string>& inputs) {
  struct stat written {};
  if (!look_up(output, STDOUT_FILENO, written) || !S_ISREG(written.st_mode)) return false;
  return std::any_of(inputs.begin(), inputs.end(), [&](const std::string& input) {
    struct stat read {};
    return look_up(input, STDIN_FILENO, read) && read.st_dev == written.st_dev &&
           read.st_ino == written.st_ino;
  });
}

Destination destination_of(const std::string& output) {
  namespace fs = std::filesystem;
  if (output == "-") return {.descriptor = STDOUT_FILENO};
  struct stat status {};
  const bool exists = stat(output.c_str(), &status) == 0;
  if (!exists && errno != ENOENT) throw file_error(output);  // Also rules out a loop of links.
  std::error_code error;
  for (fs::path path = fs::absolute(output, error); !error;) {
    const fs::path folder = fs::canonical(path.parent_path(), error);
    if (error) break;
    path = folder / path.filename();
    if (lists_descriptors(folder)) {
      const bool is_ours = fs::equivalent(folder, "/dev/fd", error);
      return {path, false, is_ours ? sudoku::text::to_number<int>(path.filename().native()) : std::nullopt};
    }
    if (!fs::is_symlink(path)) return {path, !exists || S_ISREG(status.st_mode)};
    path = folder / fs::read_symlink(path, error);
  }
  throw std::system_error(error, output);
}

bool outputs_clash(const std::string& first, const std::string& second) {
  const Destination one = destination_of(first);
  const Destination other = destination_of(second);
  if (one.is_file && other.is_file && one.path == other.path) return true;
  // `is_same_file_as_any` takes "-" for standard output only in its first argument.
  if (one.is_file) return is_same_file_as_any(second, {one.path});
  return other.is_file && is_same_file_as_any(first, {other.path});
}

}  // namespace dlx::batch

#include "io/paths.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "io/descriptor.hpp"

namespace dlx::batch {
namespace {

bool look_up(const std::string& path, int standard_stream, struct stat& status) {
  return (path == "-" ? fstat(standard_stream, &status) : stat(path.c_str(), &status)) == 0;
}

}  // namespace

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

bool is_among(const std::string& output, const std::vector<std::string>& inputs) {
  struct stat written {};
  if (!look_up(output, STDOUT_FILENO, written) || !S_ISREG(written.st_mode)) return false;
  return std::any_of(inputs.begin(), inputs.end(), [&](const std::string& input) {
    struct stat read {};
    return look_up(input, STDIN_FILENO, read) && read.st_dev == written.st_dev &&
           read.st_ino == written.st_ino;
  });
}

}  // namespace dlx::batch

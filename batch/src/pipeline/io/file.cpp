// Reads through POSIX calls, which alone can tell a slow producer from the end of its output.
#include "pipeline/io/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <dlx/solver.hpp>
#include <stdexcept>

namespace dlx::batch {

// Without O_NONBLOCK, opening a named pipe would wait for its writer and ignore a stop request.
// `wait_for_bytes` does that waiting instead.
File::File(const std::string& path, std::stop_token stop)
    : name_(path == "-" ? "<stdin>" : path),
      stop_(std::move(stop)),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status {};
  if (descriptor_.number() < 0 || fstat(descriptor_.number(), &status) != 0) throw file_error(name_);
  const off_t origin = lseek(descriptor_.number(), 0, SEEK_CUR);
  if (S_ISREG(status.st_mode) && origin >= 0 && status.st_size > origin) {
    origin_ = static_cast<std::uint64_t>(origin);
    size_ = status.st_size - origin;
    lseek(descriptor_.number(), 0, SEEK_END);  // Whoever shares the descriptor sees the file as read.
  }
  descriptor_.enlarge_pipe_buffer();
}

bool File::begins_with(std::string_view magic) {
  while (peeked_.size() < magic.size() && magic.starts_with(peeked_)) {
    std::array<char, 8> bytes{};
    const std::size_t count = read_next(bytes);
    if (count == 0) break;
    peeked_.append(bytes.data(), count);
  }
  return peeked_.starts_with(magic);
}

bool File::ready(std::chrono::milliseconds timeout) const {
  return size_ || ended_ || !peeked_.empty() || wait_for_bytes(static_cast<int>(timeout.count()));
}

/// Returns false if the time runs out first. -1 means no limit.
bool File::wait_for_bytes(int milliseconds) const {
  pollfd request{descriptor_.number(), POLLIN, 0};
  return retry_on_eintr([&] { return poll(&request, 1, milliseconds); }) != 0;
}

std::size_t File::read(std::span<char> bytes) {
  if (peeked_.empty()) return read_next(bytes);
  const std::size_t count = peeked_.copy(bytes.data(), bytes.size());
  peeked_.erase(0, count);
  return count;
}

std::size_t File::read_next(std::span<char> bytes) {
  if (size_) {
    bytes = bytes.first(std::min<std::uint64_t>(bytes.size(), *size_ - position_));
    read_at(position_, bytes);
    position_ += bytes.size();
    return bytes.size();
  }
  while (!ended_) {
    while (!wait_for_bytes(stop_.stop_possible() ? 20 : -1)) check_stop();
    const ssize_t count =
        retry_on_eintr([&] { return ::read(descriptor_.number(), bytes.data(), bytes.size()); });
    if (count > 0) return static_cast<std::size_t>(count);
    if (count < 0 && errno != EAGAIN) throw file_error(name_);
    ended_ = count == 0;
  }
  return 0;
}

void File::check_stop() const {
  if (stop_.stop_requested()) throw Interrupted(Interrupted::Cause::stop);
}

void File::seek(std::uint64_t position) {
  position_ = position;
  peeked_.clear();
}

void File::read_at(std::uint64_t position, std::span<char> bytes) const {
  while (!bytes.empty()) {
    const auto offset = static_cast<off_t>(origin_ + position);
    const ssize_t count =
        retry_on_eintr([&] { return pread(descriptor_.number(), bytes.data(), bytes.size(), offset); });
    if (count < 0) throw file_error(name_);
    if (count == 0) throw std::runtime_error(name_ + ": the file shrank while it was being read");
    position += static_cast<std::size_t>(count);
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

}  // namespace dlx::batch

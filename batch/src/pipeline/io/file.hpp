// Open files and pipes: their descriptors, their raw bytes, and errors that name them.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace dlx::batch {

/// "NAME: No such file or directory", from errno.
inline std::system_error file_error(const std::string& name) {
  return {errno, std::generic_category(), name};
}

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }

  /// By default a pipe holds less than one chunk. It does no harm if this fails, or the file is not a pipe.
  void enlarge_pipe_buffer() const {
#ifdef F_SETPIPE_SZ
    fcntl(number_, F_SETPIPE_SZ, 1 << 20);
#endif
  }

  /// Returns false if closing reports a delayed write error.
  bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

/// Calls `call` again for as long as a signal interrupts it.
template <class Call>
auto retry_on_eintr(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

class File {
 public:
  /// "-" is standard input. Throws std::system_error, as do the reads.
  /// A read that waits for a pipe throws dlx::Interrupted soon after a stop is requested.
  explicit File(const std::string& path, std::stop_token stop = {});

  /// For messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Known only for a regular file, and fixed when it is opened.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }
  [[nodiscard]] std::uint64_t position() const { return position_; }

  /// Whether the file begins with `magic`. Waits for no more bytes than it takes to tell.
  bool begins_with(std::string_view magic);

  /// Whether `read` would return at once, after waiting at most `timeout` for that.
  [[nodiscard]] bool ready(std::chrono::milliseconds timeout) const;

  /// Waits for at least one byte; returns 0 at the end.
  std::size_t read(std::span<char> bytes);

  /// Throws dlx::Interrupted if a stop has been requested.
  void check_stop() const;

  // For regular files only.
  void seek(std::uint64_t position);
  void read_at(std::uint64_t position, std::span<char> bytes) const;  ///< Safe on any thread.

 private:
  std::size_t read_next(std::span<char> bytes);
  [[nodiscard]] bool wait_for_bytes(int milliseconds) const;

  std::string name_;
  std::stop_token stop_;
  Descriptor descriptor_;
  std::optional<std::uint64_t> size_;
  std::uint64_t origin_ = 0;  ///< Standard input may be a file that is partly read already.
  std::uint64_t position_ = 0;
  std::string peeked_;
  bool ended_ = false;
};

}  // namespace dlx::batch

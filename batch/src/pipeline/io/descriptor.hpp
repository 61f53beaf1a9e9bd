// A file descriptor that closes itself, and errors that name their file.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <string>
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

}  // namespace dlx::batch

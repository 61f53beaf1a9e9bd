// The content of a file or pipe, plain or compressed.
#pragma once

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

#include "pipeline/io/compression/formats.hpp"
#include "pipeline/io/file.hpp"

namespace dlx::batch {

class Input {
 public:
  /// "-" is standard input. Errors, here and in reading, are std::runtime_error and name the file.
  explicit Input(const std::string& path, std::stop_token stop = {})
      : file_(path, std::move(stop)), decoder_(decoder_for(file_)) {}
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  [[nodiscard]] const File& file() const { return file_; }
  [[nodiscard]] bool is_compressed() const { return decoder_ != nullptr; }

  /// The file, if its content can be read at any position.
  [[nodiscard]] File* seekable() { return file_.size() && !decoder_ ? &file_ : nullptr; }

  /// Whether `read` would make progress at once, after waiting at most `timeout` for that.
  [[nodiscard]] bool ready(std::chrono::milliseconds timeout) const {
    return (decoder_ && decoder_->has_more()) || file_.ready(timeout);
  }

  /// Waits for at least one byte; returns 0 at the end.
  std::size_t read(std::span<char> bytes) {
    file_.check_stop();
    return decoder_ ? decoder_->read(bytes) : file_.read(bytes);
  }

  /// The rest of the content. Throws as soon as a line is longer than 256 MiB, so that an endless input such
  /// as /dev/zero cannot fill the memory.
  std::string read_all() {
    constexpr std::size_t longest_line_mib = 256;
    std::string text;
    std::string block(1 << 16, '\0');
    std::size_t line_start = 0;
    while (const std::size_t count = read(block)) {
      const std::string_view bytes(block.data(), count);
      const std::size_t first_end = std::min({bytes.find('\n'), bytes.find('\r'), count});
      if (text.size() + first_end - line_start > longest_line_mib << 20) {
        throw std::runtime_error(file_.name() + ':' + std::to_string(1 + std::ranges::count(text, '\n')) +
                                 ": this line is longer than the limit of " +
                                 std::to_string(longest_line_mib) +
                                 " MiB; put each option on a line of its own");
      }
      if (first_end < count) line_start = text.size() + bytes.find_last_of("\r\n") + 1;
      text += bytes;
    }
    return text;
  }

 private:
  File file_;
  std::unique_ptr<Decoder> decoder_;
};

}  // namespace dlx::batch

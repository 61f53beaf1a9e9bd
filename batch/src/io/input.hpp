// The content of a file or pipe, plain or compressed.
#pragma once

#include <memory>
#include <string>

#include "io/decode/decoder.hpp"
#include "io/file.hpp"

namespace dlx::batch {

class Input {
 public:
  /// "-" is standard input. Errors, here and in reading, are std::runtime_error and name the file.
  explicit Input(const std::string& path, std::stop_token stop = {})
      : file_(path, std::move(stop)), decoder_(decoder_for(file_)) {}
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  [[nodiscard]] const File& file() const { return file_; }

  /// The extension that its compression goes by, such as ".gz"; empty if it has none.
  [[nodiscard]] std::string_view packing() const { return decoder_ ? decoder_->extension() : ""; }

  /// The file, if its content can be read at any position.
  [[nodiscard]] File* seekable() { return file_.size() && !decoder_ ? &file_ : nullptr; }

  /// Whether `read` would make headway at once, after waiting at most `patience` for that.
  [[nodiscard]] bool ready(std::chrono::milliseconds patience) const {
    return (decoder_ && decoder_->has_more()) || file_.ready(patience);
  }

  /// Waits for at least one byte; returns 0 at the end.
  std::size_t read(std::span<char> bytes) {
    file_.check_stop();
    return decoder_ ? decoder_->read(bytes) : file_.read(bytes);
  }

  /// The rest of the content.
  std::string read_all() {
    std::string content;
    std::string block(1 << 16, '\0');
    while (const std::size_t count = read(block)) content.append(block, 0, count);
    return content;
  }

 private:
  File file_;
  std::unique_ptr<Decoder> decoder_;
};

}  // namespace dlx::batch

// One compressed stream, in any of the methods that files and zip entries use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "io/decode/source.hpp"

namespace dlx::batch {

/// It consumes its own bytes from the source, and none that follow them.
class Stream {
 public:
  explicit Stream(Source& source) : source_(source) {}
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  /// Makes some headway, and returns how much of `out` it has filled, which may be nothing.
  std::size_t advance(std::span<char> out) {
    if (!holds_output_) source_.peek(1);
    const Step step = decode(out);
    ended_ = step.ends;
    holds_output_ = !ended_ && step.written == out.size();
    return step.written;
  }

  [[nodiscard]] bool ended() const { return ended_; }

  /// Whether more may come of the bytes that it has consumed.
  [[nodiscard]] bool holds_output() const { return holds_output_; }

 protected:
  struct Step {
    std::size_t written;
    bool ends;
  };

  /// Goes on until `out` is full, the pending bytes are used up, or the stream ends.
  virtual Step decode(std::span<char> out) = 0;

  [[nodiscard]] Source& source() const { return source_; }

 private:
  Source& source_;
  bool ended_ = false;
  bool holds_output_ = false;
};

// Each of these verifies whatever checksum its format has.
std::unique_ptr<Stream> open_gzip(Source& source);
std::unique_ptr<Stream> open_zstd(Source& source);
std::unique_ptr<Stream> open_xz(Source& source);
std::unique_ptr<Stream> open_bzip2(Source& source);

// These occur only in zip archives. Without a size, the data itself shows where it ends.
std::unique_ptr<Stream> open_deflate(Source& source);
std::unique_ptr<Stream> open_lzma(Source& source, std::optional<std::uint64_t> size);
std::unique_ptr<Stream> open_stored(Source& source, std::optional<std::uint64_t> size);

}  // namespace dlx::batch

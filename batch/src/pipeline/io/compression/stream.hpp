// What every decompressor builds on: buffered input from a file, and the compressed streams within it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/io/file.hpp"

namespace dlx::batch {

/// Reads a little-endian number of up to eight bytes.
inline std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (; !bytes.empty(); bytes.remove_suffix(1)) {
    number = number << 8 | static_cast<unsigned char>(bytes.back());
  }
  return number;
}

/// `number` in little-endian order, in `width` bytes.
inline std::string little_endian_bytes(std::uint64_t number, int width) {
  std::string bytes;
  for (; width > 0; --width, number >>= 8) bytes += static_cast<char>(number);
  return bytes;
}

/// Buffers the bytes of a compressed file. A view that it returns lasts until the next call that may read.
class CompressedInput {
 public:
  /// How many bytes `unread` can return.
  static constexpr std::size_t max_unread = 8;

  /// `format` is for messages.
  CompressedInput(File& file, std::string_view format) : file_(file), format_(format) {}

  /// What has been read and not yet consumed.
  [[nodiscard]] std::string_view pending() const { return {buffer_.data() + begin_, end_ - begin_}; }
  void consume(std::size_t count) { begin_ += count; }
  void unread(std::size_t count) { begin_ -= count; }

  /// Waits until `count` bytes are pending, which may be 64 KiB at most. Returns false if the file ends
  /// first.
  bool await(std::size_t count) {
    while (pending().size() < count) {
      const std::size_t consumed = begin_ - std::min(begin_, max_unread);
      std::memmove(buffer_.data(), buffer_.data() + consumed, end_ - consumed);
      begin_ -= consumed;
      end_ -= consumed;
      const std::size_t added = file_.read(std::span(buffer_).subspan(end_));
      if (added == 0) return false;
      end_ += added;
    }
    return true;
  }

  /// xz, tapes and some uploads pad a stream with zeros.
  void skip_padding() {
    while (await(1) && pending()[0] == '\0') consume(1);
  }

  // These throw if the file ends first.
  std::string_view peek(std::size_t count) {
    if (!await(count)) refuse("the " + format_ + " data is cut off: the file is incomplete");
    return pending().substr(0, count);
  }

  std::string_view take(std::size_t count) {
    const std::string_view bytes = peek(count);
    consume(count);
    return bytes;
  }

  std::uint64_t take_number(std::size_t width) { return little_endian(take(width)); }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw std::runtime_error(file_.name() + ": " + std::string(cause));
  }

  [[noreturn]] void throw_corrupt(std::string_view detail) const {
    refuse("the " + format_ + " data is corrupt (" + std::string(detail) + ")");
  }

 private:
  File& file_;
  std::string format_;
  std::vector<char> buffer_ = std::vector<char>(128 << 10);
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

struct Decoded {
  std::size_t written;
  bool ends_stream;
};

/// Decompresses one stream. A call goes on until `out` is full, the pending bytes are used up, or the stream
/// ends. It consumes no bytes that follow the stream.
using Stream = std::function<Decoded(std::span<char> out)>;

class Decoder {
 public:
  Decoder(File& file, std::string_view format) : source_(file, format) {}
  virtual ~Decoder() = default;

  /// Waits for at least one byte; returns 0 at the end. Throws std::runtime_error for a damaged file.
  virtual std::size_t read(std::span<char> bytes) = 0;

  /// Whether `read` can go on without more from the file.
  [[nodiscard]] bool has_more() const { return holds_output_ || !source_.pending().empty(); }

 protected:
  /// Makes some progress in the stream, and returns how much of `out` it has filled, which may be nothing.
  std::size_t advance(std::span<char> out) {
    if (!holds_output_) source_.peek(1);
    const auto [written, ends_stream] = stream_(out);
    if (ends_stream) stream_ = nullptr;
    holds_output_ = !ends_stream && written == out.size();
    return written;
  }

  CompressedInput source_;
  Stream stream_;  ///< Null between streams.

 private:
  bool holds_output_ = false;  ///< The bytes that the stream has consumed may still give more output.
};

// Each of these verifies whatever checksum its format has.
Stream open_gzip(CompressedInput& source);
Stream open_zstd(CompressedInput& source);
Stream open_xz(CompressedInput& source);
Stream open_bzip2(CompressedInput& source);

// These occur only in zip archives. Without a size, the data itself shows where it ends.
Stream open_deflate(CompressedInput& source);
Stream open_lzma(CompressedInput& source, std::optional<std::uint64_t> size);

}  // namespace dlx::batch

// What every decompressor builds on: buffered input from a file, and the compressed streams within it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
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

/// Points the state of liblzma, libbz2 or ISA-L, which all name their fields as zlib does, at its buffers.
template <class State>
void set_buffers(State& state, std::string_view in, std::span<char> out = {}) {
  state.next_in = reinterpret_cast<decltype(state.next_in)>(const_cast<char*>(in.data()));
  state.avail_in = static_cast<decltype(state.avail_in)>(in.size());
  state.next_out = reinterpret_cast<decltype(state.next_out)>(out.data());
  state.avail_out = static_cast<decltype(state.avail_out)>(out.size());
}

/// A stream that such a library decompresses. `step` calls the library, and returns whether the stream ends.
template <class State, class Step>
Stream library_stream(CompressedInput& source, const std::shared_ptr<State>& state, Step step) {
  return [&source, state, step](std::span<char> out) -> Decoded {
    const std::string_view in = source.pending();
    set_buffers(*state, in, out);
    const bool ends_stream = step(*state);
    source.consume(in.size() - state->avail_in);
    return {out.size() - state->avail_out, ends_stream};
  };
}

// Each of these verifies whatever checksum its format has.
Stream open_gzip(CompressedInput& source);
Stream open_zstd(CompressedInput& source);
Stream open_xz(CompressedInput& source);
Stream open_bzip2(CompressedInput& source);
Stream open_zip(CompressedInput& source);  ///< The whole archive is one stream.

// These occur only in zip archives. Without a size, the data itself shows where it ends.
Stream open_deflate(CompressedInput& source);
Stream open_lzma(CompressedInput& source, std::optional<std::uint64_t> size);

}  // namespace dlx::batch

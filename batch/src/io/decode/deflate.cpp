// Deflate by ISA-L, bare or as a gzip member (RFC 1952).
#include <isa-l/igzip_lib.h>

#include "io/checksum.hpp"
#include "io/decode/stream.hpp"

namespace dlx::batch {
namespace {

class DeflateStream : public Stream {
 public:
  explicit DeflateStream(Source& source) : Stream(source) { isal_inflate_init(&state_); }

 protected:
  Step decode(std::span<char> out) override {
    const std::string_view in = source().pending();
    state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(in.data()));
    state_.avail_in = static_cast<std::uint32_t>(in.size());
    state_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    state_.avail_out = static_cast<std::uint32_t>(out.size());
    if (isal_inflate(&state_) != ISAL_DECOMP_OK) source().corrupt("invalid code");
    source().consume(in.size() - state_.avail_in);
    const bool ends = state_.block_state == ISAL_BLOCK_FINISH;
    if (ends) source().give_back(state_.read_in_length / 8);  // ISA-L reads a word ahead.
    return {out.size() - state_.avail_out, ends};
  }

 private:
  inflate_state state_;
};

class GzipStream final : public DeflateStream {
 public:
  explicit GzipStream(Source& source) : DeflateStream(source) { skip_header(); }

 private:
  enum Flag : std::uint8_t { has_crc = 2, has_extra = 4, has_name = 8, has_comment = 16, reserved = 0xE0 };

  void skip_header() {
    Checksum header;
    const auto take = [&](std::size_t count) {
      header.add(source().peek(count));
      return source().take(count);
    };
    const bool is_member = take(3) == "\x1F\x8B\x08";
    if (!is_member) source().corrupt("incorrect header");
    const std::uint64_t flags = little_endian(take(1));
    if ((flags & reserved) != 0) source().corrupt("unknown flags");
    take(6);  // The time, the level and the system.
    if ((flags & has_extra) != 0) take(little_endian(take(2)));
    for (const Flag text : {has_name, has_comment}) {
      while ((flags & text) != 0 && take(1)[0] != '\0') {
      }
    }
    if ((flags & has_crc) != 0 && source().take_number(2) != (header.crc & 0xFFFF)) {
      source().corrupt("incorrect header checksum");
    }
  }

  Step decode(std::span<char> out) override {
    const Step step = DeflateStream::decode(out);
    content_.add({out.data(), step.written});
    if (step.ends && source().take_number(8) != (content_.size << 32 | content_.crc)) {
      source().corrupt("incorrect checksum");
    }
    return step;
  }

  Checksum content_;
};

}  // namespace

std::unique_ptr<Stream> open_deflate(Source& source) { return std::make_unique<DeflateStream>(source); }
std::unique_ptr<Stream> open_gzip(Source& source) { return std::make_unique<GzipStream>(source); }

}  // namespace dlx::batch

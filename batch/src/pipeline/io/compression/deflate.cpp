// Reads and writes Deflate with ISA-L, bare or as a gzip member (RFC 1952).
#include "pipeline/io/compression/deflate.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "pipeline/io/compression/stream.hpp"

namespace dlx::batch {
namespace {

class DeflateStream : public Stream {
 public:
  explicit DeflateStream(CompressedInput& source) : Stream(source) { isal_inflate_init(&state_); }

 protected:
  Step decode(std::span<char> out) override {
    const std::string_view in = source().pending();
    state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(in.data()));
    state_.avail_in = static_cast<std::uint32_t>(in.size());
    state_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    state_.avail_out = static_cast<std::uint32_t>(out.size());
    if (isal_inflate(&state_) != ISAL_DECOMP_OK) source().throw_corrupt("invalid code");
    source().consume(in.size() - state_.avail_in);
    const bool ends = state_.block_state == ISAL_BLOCK_FINISH;
    if (ends) source().unread(state_.read_in_length / 8);  // ISA-L reads a word ahead.
    return {out.size() - state_.avail_out, ends};
  }

 private:
  inflate_state state_;
};

class GzipStream final : public DeflateStream {
 public:
  explicit GzipStream(CompressedInput& source) : DeflateStream(source) { skip_header(); }

 private:
  enum Flag : std::uint8_t { has_crc = 2, has_extra = 4, has_name = 8, has_comment = 16, reserved = 0xE0 };

  void skip_header() {
    Checksum header;
    const auto take = [&](std::size_t count) {
      header.add(source().peek(count));
      return source().take(count);
    };
    const bool is_member = take(3) == "\x1F\x8B\x08";
    if (!is_member) source().throw_corrupt("incorrect header");
    const std::uint64_t flags = little_endian(take(1));
    if ((flags & reserved) != 0) source().throw_corrupt("unknown flags");
    take(6);  // The time, the level and the system.
    if ((flags & has_extra) != 0) take(little_endian(take(2)));
    for (const Flag text : {has_name, has_comment}) {
      while ((flags & text) != 0 && take(1)[0] != '\0') {
      }
    }
    if ((flags & has_crc) != 0 && source().take_number(2) != (header.crc & 0xFFFF)) {
      source().throw_corrupt("incorrect header checksum");
    }
  }

  Step decode(std::span<char> out) override {
    const Step step = DeflateStream::decode(out);
    content_.add({out.data(), step.written});
    if (step.ends && source().take_number(8) != (content_.size << 32 | content_.crc)) {
      source().throw_corrupt("incorrect checksum");
    }
    return step;
  }

  Checksum content_;
};

struct Deflater {
  isal_zstream stream;
  std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> tables;
};

class GzipEncoder final : public DeflateEncoder {
 public:
  /// The header has no file name and no time.
  explicit GzipEncoder(const EncoderOptions& options)
      : DeflateEncoder(options, {"\x1F\x8B\x08\0\0\0\0\0\0\x03", 10}) {}

  std::string trailer() override {
    return std::string(last_block) + little_endian_bytes(content().crc, 4) +
           little_endian_bytes(content().size, 4);
  }
};

}  // namespace

std::unique_ptr<Stream> open_deflate(CompressedInput& source) {
  return std::make_unique<DeflateStream>(source);
}
std::unique_ptr<Stream> open_gzip(CompressedInput& source) { return std::make_unique<GzipStream>(source); }

void DeflateEncoder::compress(Block& block) const {
  const auto deflater = std::make_unique_for_overwrite<Deflater>();
  isal_zstream& stream = deflater->stream;
  isal_deflate_init(&stream);
  stream.level = 1;
  stream.level_buf = deflater->tables.data();
  stream.level_buf_size = deflater->tables.size();
  stream.flush = SYNC_FLUSH;
  stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(block.plain.view().data()));
  const auto size = static_cast<std::uint32_t>(block.plain.size());
  stream.avail_out = size + 1024;  // What does not shrink is stored, at a few bytes for each 64 KiB.
  stream.next_out = reinterpret_cast<std::uint8_t*>(block.compressed.extend(stream.avail_out));
  // When ISA-L 2.30's main loop starts a stream, it hashes the address of `stream`, so the bytes could differ
  // between runs. A first part that is too short for that loop avoids it.
  const std::uint32_t first_part = std::min(size, 4U);
  for (const std::uint32_t part : {first_part, size - first_part}) {
    stream.avail_in = part;
    if (isal_deflate(&stream) != COMP_OK || stream.avail_out == 0) {
      throw std::runtime_error("ISA-L could not compress a block");
    }
  }
  block.compressed.truncate(stream.total_out);
}

std::string_view DeflateEncoder::append(const Block& block) {
  content_.add(block.plain.view());
  compressed_size_ += block.compressed.size();
  return block.compressed.view();
}

std::unique_ptr<Encoder> gzip_encoder(const EncoderOptions& options) {
  return std::make_unique<GzipEncoder>(options);
}

}  // namespace dlx::batch

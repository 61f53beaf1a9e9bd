// Reads and writes Deflate with ISA-L, bare or as a gzip member (RFC 1952).
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "pipeline/io/compression/blocks.hpp"

namespace dlx::batch {
namespace {

/// The header may arrive in pieces, so what ISA-L has learned from one must be kept for the next.
void read_gzip_header(CompressedInput& source, inflate_state& state) {
  if (source.peek(3) != "\x1F\x8B\x08") source.throw_corrupt("incorrect header");
  if ((source.peek(4)[3] & 0xE0) != 0) source.throw_corrupt("unknown flags");
  isal_gzip_header header{};
  for (int result = ISAL_END_INPUT; result != ISAL_DECOMP_OK;) {
    set_buffers(state, source.take(1));
    result = isal_read_gzip_header(&state, &header);
    if (result < 0) source.throw_corrupt("incorrect header checksum");
  }
}

/// `wrapper` is ISAL_GZIP, whose trailer ISA-L verifies, or ISAL_DEFLATE for none.
Stream open_inflater(CompressedInput& source, std::uint32_t wrapper) {
  const std::shared_ptr<inflate_state> state = std::make_unique_for_overwrite<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = wrapper;
  if (wrapper == ISAL_GZIP) read_gzip_header(source, *state);
  return library_stream(source, state, [&source](inflate_state& stream) {
    const int result = isal_inflate(&stream);
    if (result == ISAL_INCORRECT_CHECKSUM) source.throw_corrupt("incorrect checksum");
    if (result != ISAL_DECOMP_OK) source.throw_corrupt("invalid code");
    const bool ends = stream.block_state == ISAL_BLOCK_FINISH;
    if (ends) source.unread(stream.read_in_length / 8);  // ISA-L reads a word ahead.
    return ends;
  });
}

struct Deflater {
  isal_zstream stream;
  std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> tables;
};

/// Each block ends on a byte boundary and refers to nothing before it, so blocks can be concatenated.
void compress_with_deflate(std::string_view plain, sudoku::text::Buffer& compressed) {
  const auto deflater = std::make_unique_for_overwrite<Deflater>();
  isal_zstream& stream = deflater->stream;
  isal_deflate_init(&stream);
  stream.level = 1;
  stream.level_buf = deflater->tables.data();
  stream.level_buf_size = deflater->tables.size();
  stream.flush = SYNC_FLUSH;
  const auto size = static_cast<std::uint32_t>(plain.size());
  const std::size_t room = size + 1024;  // What does not shrink is stored, at a few bytes for each 64 KiB.
  set_buffers(stream, plain, {compressed.extend(room), room});
  // When ISA-L 2.30's main loop starts a stream, it hashes the address of `stream`, so the bytes could differ
  // between runs. A first part that is too short for that loop avoids it.
  const std::uint32_t first_part = std::min(size, 4U);
  for (const std::uint32_t part : {first_part, size - first_part}) {
    stream.avail_in = part;
    if (isal_deflate(&stream) != COMP_OK || stream.avail_out == 0) {
      throw std::runtime_error("ISA-L could not compress a block");
    }
  }
  compressed.truncate(stream.total_out);
}

}  // namespace

Stream open_deflate(CompressedInput& source) { return open_inflater(source, ISAL_DEFLATE); }

Stream open_gzip(CompressedInput& source) { return open_inflater(source, ISAL_GZIP); }

std::unique_ptr<Encoder> deflate_encoder(const EncoderOptions& options, std::string header, Trailer trailer) {
  const auto ending = [rest = std::move(trailer)](const Checksum& content, std::uint64_t compressed_size) {
    const std::string last_block("\x03\x00", 2);  // It is empty, and marked as the last.
    return last_block + rest(content, compressed_size + last_block.size());
  };
  return std::make_unique<BlockEncoder>(
      options, BlockFormat{256 << 10, compress_with_deflate, std::move(header), ending});
}

/// The header has no file name and no time.
std::unique_ptr<Encoder> gzip_encoder(const EncoderOptions& options) {
  return deflate_encoder(options, {"\x1F\x8B\x08\0\0\0\0\0\0\x03", 10}, [](const Checksum& content, auto) {
    return little_endian_bytes(content.crc, 4) + little_endian_bytes(content.size, 4);
  });
}

}  // namespace dlx::batch

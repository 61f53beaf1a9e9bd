// Reads and writes bzip2.
#include <bzlib.h>

#include <stdexcept>

#include "pipeline/io/compression/blocks.hpp"

namespace dlx::batch {
namespace {

struct Bzip2State : bz_stream {
  Bzip2State() : bz_stream{} {}
  ~Bzip2State() { BZ2_bzDecompressEnd(this); }
};

constexpr std::string_view bzip2_header = "BZh9";

/// Each block becomes a whole bzip2 stream, and the streams are concatenated, as pbzip2 does.
///
/// The header of the next stream is written at the end of each block, and the trailer completes the last
/// header as an empty stream. So an output that stops after any block is seen to be cut off.
void compress_with_bzip2(std::string_view plain, sudoku::text::Buffer& compressed) {
  auto size = static_cast<unsigned>(plain.size() + plain.size() / 100 + 600);
  char* out = compressed.extend(size);
  const int result =
      BZ2_bzBuffToBuffCompress(out, &size, const_cast<char*>(plain.data()), plain.size(), 9, 0, 0);
  if (result == BZ_MEM_ERROR) throw std::bad_alloc();
  if (result != BZ_OK) throw std::runtime_error("libbz2 could not compress the output");
  compressed.truncate(size);
  compressed.erase_front(bzip2_header.size());
  compressed << bzip2_header;
}

}  // namespace

std::unique_ptr<Encoder> bzip2_encoder(const EncoderOptions& options) {
  const auto trailer = [](auto...) { return std::string("\x17\x72\x45\x38\x50\x90\0\0\0\0", 10); };
  // bzip2's first step may lengthen a block by a quarter, and it should still fit one bzip2 block of 900 kB.
  return std::make_unique<BlockEncoder>(
      options, BlockFormat{700 << 10, compress_with_bzip2, std::string(bzip2_header), trailer});
}

Stream open_bzip2(CompressedInput& source) {
  const auto state = std::make_shared<Bzip2State>();
  if (BZ2_bzDecompressInit(state.get(), 0, 0) != BZ_OK) throw std::bad_alloc();
  return library_stream(source, state, [&source](bz_stream& stream) {
    const int result = BZ2_bzDecompress(&stream);
    if (result == BZ_MEM_ERROR) throw std::bad_alloc();
    if (result == BZ_DATA_ERROR_MAGIC) source.throw_corrupt("incorrect header");
    if (result != BZ_OK && result != BZ_STREAM_END) source.throw_corrupt("invalid code or checksum");
    return result == BZ_STREAM_END;
  });
}

}  // namespace dlx::batch

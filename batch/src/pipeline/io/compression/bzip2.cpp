// Reads and writes bzip2.
#include <bzlib.h>

#include <stdexcept>

#include "pipeline/io/compression/blocks.hpp"
#include "pipeline/io/compression/stream.hpp"

namespace dlx::batch {
namespace {

class Bzip2Stream final : public Stream {
 public:
  explicit Bzip2Stream(CompressedInput& source) : Stream(source) {
    if (BZ2_bzDecompressInit(&state_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  ~Bzip2Stream() override { BZ2_bzDecompressEnd(&state_); }

 private:
  Step decode(std::span<char> out) override {
    const std::string_view in = source().pending();
    state_.next_in = const_cast<char*>(in.data());
    state_.avail_in = static_cast<unsigned>(in.size());
    state_.next_out = out.data();
    state_.avail_out = static_cast<unsigned>(out.size());
    const int result = BZ2_bzDecompress(&state_);
    if (result == BZ_MEM_ERROR) throw std::bad_alloc();
    if (result == BZ_DATA_ERROR_MAGIC) source().throw_corrupt("incorrect header");
    if (result != BZ_OK && result != BZ_STREAM_END) source().throw_corrupt("invalid code or checksum");
    source().consume(in.size() - state_.avail_in);
    return {out.size() - state_.avail_out, result == BZ_STREAM_END};
  }

  bz_stream state_{};
};

/// Each block becomes a whole bzip2 stream, and the streams are concatenated, as pbzip2 does.
///
/// The header of the next stream is written at the end of each block, and the trailer completes the last
/// header as an empty stream. So an output that stops after any block is seen to be cut off.
class Bzip2Encoder final : public BlockEncoder {
 public:
  /// bzip2's first step may lengthen a block by a quarter, and it should still fit one bzip2 block of 900 kB.
  explicit Bzip2Encoder(const EncoderOptions& options) : BlockEncoder(options, 700 << 10, stream_header) {}

 private:
  void compress(Block& block) const override {
    const std::string_view plain = block.plain.view();
    auto size = static_cast<unsigned>(plain.size() + plain.size() / 100 + 600);
    char* compressed = block.compressed.extend(size);
    const int result =
        BZ2_bzBuffToBuffCompress(compressed, &size, const_cast<char*>(plain.data()), plain.size(), 9, 0, 0);
    if (result == BZ_MEM_ERROR) throw std::bad_alloc();
    if (result != BZ_OK) throw std::runtime_error("libbz2 could not compress the output");
    block.compressed.truncate(size);
    block.compressed << stream_header;
  }

  std::string_view append(const Block& block) override {
    return block.compressed.view().substr(stream_header.size());
  }
  std::string trailer() override { return std::string(end_of_empty_stream); }

  static constexpr std::string_view stream_header = "BZh9";
  static constexpr std::string_view end_of_empty_stream{"\x17\x72\x45\x38\x50\x90\0\0\0\0", 10};
};

}  // namespace

std::unique_ptr<Encoder> bzip2_encoder(const EncoderOptions& options) {
  return std::make_unique<Bzip2Encoder>(options);
}

std::unique_ptr<Stream> open_bzip2(CompressedInput& source) { return std::make_unique<Bzip2Stream>(source); }

}  // namespace dlx::batch

// One bzip2 stream.
#include <bzlib.h>

#include "io/decode/stream.hpp"

namespace dlx::batch {
namespace {

class Bzip2Stream final : public Stream {
 public:
  explicit Bzip2Stream(Source& source) : Stream(source) {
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
    if (result == BZ_DATA_ERROR_MAGIC) source().corrupt("incorrect header");
    if (result != BZ_OK && result != BZ_STREAM_END) source().corrupt("invalid code or checksum");
    source().consume(in.size() - state_.avail_in);
    return {out.size() - state_.avail_out, result == BZ_STREAM_END};
  }

  bz_stream state_{};
};

}  // namespace

std::unique_ptr<Stream> open_bzip2(Source& source) { return std::make_unique<Bzip2Stream>(source); }

}  // namespace dlx::batch

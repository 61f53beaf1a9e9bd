// One xz stream, or the older LZMA of some zip archives.
#include <lzma.h>

#include <string>

#include "io/decode/stream.hpp"

namespace dlx::batch {
namespace {

class LzmaStream final : public Stream {
 public:
  using Stream::Stream;
  ~LzmaStream() override { lzma_end(&state_); }

  void begin_xz() { check(lzma_stream_decoder(&state_, UINT64_MAX, 0)); }

  /// liblzma wants the header of an .lzma file: five bytes of properties, and the size.
  void begin_lzma(std::string header, std::optional<std::uint64_t> size) {
    for (int byte = 0; byte < 8; ++byte) header += static_cast<char>(size.value_or(UINT64_MAX) >> 8 * byte);
    check(lzma_alone_decoder(&state_, UINT64_MAX));
    char unused = 0;
    run(header, {&unused, 1});
  }

 private:
  Step decode(std::span<char> out) override {
    const std::string_view in = source().pending();
    const lzma_ret result = run(in, out);
    source().consume(in.size() - state_.avail_in);
    return {out.size() - state_.avail_out, result == LZMA_STREAM_END};
  }

  lzma_ret run(std::string_view in, std::span<char> out) {
    state_.next_in = reinterpret_cast<const std::uint8_t*>(in.data());
    state_.avail_in = in.size();
    state_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    state_.avail_out = out.size();
    const lzma_ret result = lzma_code(&state_, LZMA_RUN);
    check(result);
    return result;
  }

  void check(lzma_ret result) const {
    if (result == LZMA_OK || result == LZMA_STREAM_END) return;
    if (result == LZMA_MEM_ERROR) throw std::bad_alloc();
    source().corrupt(result == LZMA_DATA_ERROR ? "invalid code or checksum" : "incorrect header");
  }

  lzma_stream state_{};
};

}  // namespace

std::unique_ptr<Stream> open_xz(Source& source) {
  auto stream = std::make_unique<LzmaStream>(source);
  stream->begin_xz();
  return stream;
}

std::unique_ptr<Stream> open_lzma(Source& source, std::optional<std::uint64_t> size) {
  source.take(4);  // The packer's version, and the length of the properties.
  auto stream = std::make_unique<LzmaStream>(source);
  stream->begin_lzma(std::string(source.take(5)), size);
  return stream;
}

}  // namespace dlx::batch

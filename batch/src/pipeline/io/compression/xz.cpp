// Reads and writes one xz stream, and reads the older LZMA format of some zip archives.
#include <lzma.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "pipeline/io/compression/formats.hpp"
#include "pipeline/io/compression/stream.hpp"

namespace dlx::batch {
namespace {

struct LzmaState : lzma_stream {
  LzmaState() : lzma_stream{} {}
  ~LzmaState() { lzma_end(this); }
};

class LzmaStream final : public Stream {
 public:
  /// For xz.
  explicit LzmaStream(CompressedInput& source) : Stream(source) {
    check(lzma_stream_decoder(&state_, UINT64_MAX, 0));
  }

  /// For LZMA in a zip archive. liblzma wants the header of an .lzma file: five bytes of properties, and the
  /// size.
  LzmaStream(CompressedInput& source, std::optional<std::uint64_t> size) : Stream(source) {
    source.take(4);  // The writer's version, and the length of the properties.
    const std::string header =
        std::string(source.take(5)) + little_endian_bytes(size.value_or(UINT64_MAX), 8);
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
    source().throw_corrupt(result == LZMA_DATA_ERROR ? "invalid code or checksum" : "incorrect header");
  }

  LzmaState state_;
};

/// Compresses on liblzma's own threads. The block size is fixed, so their number does not change the bytes.
class XzEncoder final : public Encoder {
 public:
  explicit XzEncoder(const EncoderOptions& options) : emit_(options.emit) {
    constexpr std::uint32_t block_size = 1 << 20;  // Each thread needs about 15 times this much memory.
    constexpr int max_threads = 16384;             // liblzma refuses more.
    lzma_options_lzma lzma2{};
    lzma_lzma_preset(&lzma2, LZMA_PRESET_DEFAULT);
    lzma2.dict_size = block_size;
    const std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA2, &lzma2}, {LZMA_VLI_UNKNOWN, nullptr}}};
    lzma_mt settings{};
    settings.threads = static_cast<std::uint32_t>(std::min(options.threads, max_threads));
    settings.block_size = block_size;
    settings.filters = filters.data();
    settings.check = LZMA_CHECK_CRC64;
    check(lzma_stream_encoder_mt(&state_, &settings));
    step(LZMA_RUN);  // Emits the header, so that a run that fails at once still leaves an unfinished stream.
  }

  void write(std::string_view bytes) override {
    state_.next_in = reinterpret_cast<const std::uint8_t*>(bytes.data());
    state_.avail_in = bytes.size();
    while (state_.avail_in > 0) step(LZMA_RUN);
  }

  void finish() override {
    while (step(LZMA_FINISH) != LZMA_STREAM_END) {
    }
  }

 private:
  lzma_ret step(lzma_action action) {
    state_.next_out = reinterpret_cast<std::uint8_t*>(compressed_.data());
    state_.avail_out = compressed_.size();
    const lzma_ret result = check(lzma_code(&state_, action));
    emit_({compressed_.data(), compressed_.size() - state_.avail_out});
    return result;
  }

  static lzma_ret check(lzma_ret result) {
    if (result == LZMA_OK || result == LZMA_STREAM_END) return result;
    if (result == LZMA_MEM_ERROR) throw std::bad_alloc();
    throw std::runtime_error("liblzma could not compress the output");
  }

  Emit emit_;
  std::vector<char> compressed_ = std::vector<char>(512 << 10);
  LzmaState state_;
};

}  // namespace

std::unique_ptr<Encoder> xz_encoder(const EncoderOptions& options) {
  return std::make_unique<XzEncoder>(options);
}

std::unique_ptr<Stream> open_xz(CompressedInput& source) { return std::make_unique<LzmaStream>(source); }

std::unique_ptr<Stream> open_lzma(CompressedInput& source, std::optional<std::uint64_t> size) {
  return std::make_unique<LzmaStream>(source, size);
}

}  // namespace dlx::batch

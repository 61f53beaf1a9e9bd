// Reads and writes one xz stream, and reads the older LZMA format of some zip archives.
#include <lzma.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "pipeline/io/compression/formats.hpp"

namespace dlx::batch {
namespace {

struct LzmaState : lzma_stream {
  LzmaState() : lzma_stream{} {}
  ~LzmaState() { lzma_end(this); }
};

lzma_ret check_decoding(lzma_ret result, const CompressedInput& source) {
  if (result == LZMA_OK || result == LZMA_STREAM_END) return result;
  if (result == LZMA_MEM_ERROR) throw std::bad_alloc();
  source.throw_corrupt(result == LZMA_DATA_ERROR ? "invalid code or checksum" : "incorrect header");
}

Stream lzma_decoding(CompressedInput& source, const std::shared_ptr<LzmaState>& state) {
  return library_stream(source, state, [&source](lzma_stream& stream) {
    return check_decoding(lzma_code(&stream, LZMA_RUN), source) == LZMA_STREAM_END;
  });
}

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
    step({}, LZMA_RUN);  // Emits the header, so that a run that fails at once leaves an unfinished stream.
  }

  void write(std::string_view bytes) override {
    for (; !bytes.empty(); bytes.remove_prefix(bytes.size() - state_.avail_in)) step(bytes, LZMA_RUN);
  }

  void finish() override {
    while (step({}, LZMA_FINISH) != LZMA_STREAM_END) {
    }
  }

 private:
  lzma_ret step(std::string_view in, lzma_action action) {
    set_buffers(state_, in, compressed_);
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

Stream open_xz(CompressedInput& source) {
  const auto state = std::make_shared<LzmaState>();
  check_decoding(lzma_stream_decoder(state.get(), UINT64_MAX, 0), source);
  return lzma_decoding(source, state);
}

/// liblzma wants the header of an .lzma file: five bytes of properties, and the size.
Stream open_lzma(CompressedInput& source, std::optional<std::uint64_t> size) {
  source.take(4);  // The writer's version, and the length of the properties.
  const std::string header = std::string(source.take(5)) + little_endian_bytes(size.value_or(UINT64_MAX), 8);
  const auto state = std::make_shared<LzmaState>();
  check_decoding(lzma_alone_decoder(state.get(), UINT64_MAX), source);
  char unused = 0;
  set_buffers(*state, header, {&unused, 1});
  check_decoding(lzma_code(state.get(), LZMA_RUN), source);
  return lzma_decoding(source, state);
}

}  // namespace dlx::batch

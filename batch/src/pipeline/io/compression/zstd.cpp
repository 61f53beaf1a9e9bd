// Reads and writes one zstd frame.
#include <zstd.h>
#include <zstd_errors.h>

#include <stdexcept>
#include <vector>

#include "pipeline/io/compression/formats.hpp"

namespace dlx::batch {
namespace {

/// Writes a single frame, compressed on libzstd's own threads. With several frames, a file that is cut off
/// between two would look whole, and some readers stop after the first.
class ZstdEncoder final : public Encoder {
 public:
  explicit ZstdEncoder(const EncoderOptions& options) : emit_(options.emit) {
    if (!context_) throw std::bad_alloc();
    // The negative levels are faster, but can double the size of repetitive text.
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1));
    // A table that stays in the first-level cache. Among digits, a larger one finds only chance matches.
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_hashLog, 12));
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1));
    // Any number of workers gives the same bytes, but having none would not.
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_nbWorkers, options.threads));
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_jobSize, 1 << 20));
  }

  void write(std::string_view bytes) override {
    for (ZSTD_inBuffer from{bytes.data(), bytes.size(), 0}; from.pos < from.size;) {
      step(from, ZSTD_e_continue);
    }
  }

  /// Without the flush, which block is marked as the last could depend on how busy the workers are.
  void finish() override {
    for (const ZSTD_EndDirective directive : {ZSTD_e_flush, ZSTD_e_end}) {
      for (ZSTD_inBuffer nothing{}; step(nothing, directive) > 0;) {
      }
    }
  }

 private:
  /// Returns 0 once the directive is carried out.
  std::size_t step(ZSTD_inBuffer& from, ZSTD_EndDirective directive) {
    ZSTD_outBuffer to{compressed_.data(), compressed_.size(), 0};
    const std::size_t left = check(ZSTD_compressStream2(context_.get(), &to, &from, directive));
    emit_({compressed_.data(), to.pos});
    return left;
  }

  static std::size_t check(std::size_t result) {
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_isError(result) != 0) {
      throw std::runtime_error(std::string("libzstd: ") + ZSTD_getErrorName(result));
    }
    return result;
  }

  Emit emit_;
  std::vector<char> compressed_ = std::vector<char>(512 << 10);
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

}  // namespace

Stream open_zstd(CompressedInput& source) {
  const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  // By default, the windows of `zstd --long=28` and above are refused.
  const int max_window_log = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound;
  ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, max_window_log);
  return [&source, context](std::span<char> out) -> Decoded {
    ZSTD_inBuffer from{source.pending().data(), source.pending().size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t result = ZSTD_decompressStream(context.get(), &to, &from);
    switch (ZSTD_getErrorCode(result)) {
      case ZSTD_error_no_error: break;
      case ZSTD_error_memory_allocation: throw std::bad_alloc();
      case ZSTD_error_dictionary_wrong: source.refuse("the zstd data needs a dictionary: unpack it first");
      default: source.throw_corrupt(ZSTD_getErrorName(result));
    }
    source.consume(from.pos);
    return {to.pos, result == 0};
  };
}

std::unique_ptr<Encoder> zstd_encoder(const EncoderOptions& options) {
  return std::make_unique<ZstdEncoder>(options);
}

}  // namespace dlx::batch

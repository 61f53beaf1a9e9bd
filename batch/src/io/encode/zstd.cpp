// One zstd frame, with a checksum. Only libzstd can join blocks into a frame, so it packs them on threads of
// its own. Several frames would not do: a cut between two would go unseen, and some readers stop after the
// first.
#include <zstd.h>
#include <zstd_errors.h>

#include <stdexcept>
#include <vector>

#include "io/encode/encoder.hpp"

namespace dlx::batch {
namespace {

class ZstdEncoder final : public Encoder {
 public:
  ZstdEncoder(int threads, Emit emit) : emit_(std::move(emit)) {
    if (!context_) throw std::bad_alloc();
    // A search that skips positions is faster, but can double the size of text that repeats much.
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1));
    // A table that stays in the first-level cache. Among digits, a larger one finds only chance matches.
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_hashLog, 12));
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1));
    // Any number of workers gives the same bytes, but having none would not.
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_nbWorkers, threads));
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_jobSize, 1 << 20));
  }

  void write(std::string_view bytes) override {
    for (ZSTD_inBuffer from{bytes.data(), bytes.size(), 0}; from.pos < from.size;) {
      step(from, ZSTD_e_continue);
    }
  }

  void help() override {}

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
    ZSTD_outBuffer to{packed_.data(), packed_.size(), 0};
    const std::size_t left = check(ZSTD_compressStream2(context_.get(), &to, &from, directive));
    emit_({packed_.data(), to.pos});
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
  std::vector<char> packed_ = std::vector<char>(512 << 10);
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

}  // namespace

std::unique_ptr<Encoder> zstd_encoder(int threads, Emit emit) {
  return std::make_unique<ZstdEncoder>(threads, std::move(emit));
}

}  // namespace dlx::batch

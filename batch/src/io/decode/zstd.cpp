// One zstd frame.
#include <zstd.h>
#include <zstd_errors.h>

#include "io/decode/stream.hpp"

namespace dlx::batch {
namespace {

class ZstdStream final : public Stream {
 public:
  explicit ZstdStream(Source& source) : Stream(source) {
    if (!context_) throw std::bad_alloc();
    // By default, the windows of `zstd --long=28` and above are refused.
    const int widest = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound;
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, widest);
  }

 private:
  Step decode(std::span<char> out) override {
    ZSTD_inBuffer from{source().pending().data(), source().pending().size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t result = ZSTD_decompressStream(context_.get(), &to, &from);
    switch (ZSTD_getErrorCode(result)) {
      case ZSTD_error_no_error: break;
      case ZSTD_error_memory_allocation: throw std::bad_alloc();
      case ZSTD_error_dictionary_wrong: source().refuse("the zstd data needs a dictionary: unpack it first");
      default: source().corrupt(ZSTD_getErrorName(result));
    }
    source().consume(from.pos);
    return {to.pos, result == 0};
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

std::unique_ptr<Stream> open_zstd(Source& source) { return std::make_unique<ZstdStream>(source); }

}  // namespace dlx::batch

// The sparse and bitset searches, for any processor.
#include "engines/engine.hpp"
#include "engines/sparse/sparse.hpp"

namespace dlx {
namespace {

struct Portable {
  static Word extract(Word word, Word mask) { return extract_bits(word, mask); }

  static std::uint32_t count_common(const Word* a, const Word* b, std::size_t width) {
    return dlx::count_common(std::span(a, width), b);
  }
};

}  // namespace

std::unique_ptr<Engine> make_portable_engine(const Model& model, Search search) {
  return std::make_unique<Sparse<Portable>>(model, search);
}

}  // namespace dlx

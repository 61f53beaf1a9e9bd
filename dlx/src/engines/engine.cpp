// Chooses an engine. The sparse and bitset searches for any processor are compiled here too.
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

std::unique_ptr<Engine> make_engine(const Model& model, Search search, std::span<const Sum> sums) {
  if (search == Search::masks) return make_masks_engine(model, sums);
  if (search == Search::links) return make_links_engine(model);
  auto engine = make_avx2_engine(model, search);
  return engine ? std::move(engine) : make_portable_engine(model, search);
}

}  // namespace dlx

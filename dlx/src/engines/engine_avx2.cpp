// The sparse and bitset searches, for x86 processors with AVX2, POPCNT and BMI2.
#include "engines/engine.hpp"
#include "util/compiler.hpp"

#if defined(__x86_64__) && defined(DLX_GNU_EXTENSIONS)

// Only templates that take the tag below may be compiled with the new instructions. Anything else is
// shared with the rest of the program, so all that they use is included first.
#include <immintrin.h>

#include <tuple>
#include <utility>

#include "engines/bitsets/layer.hpp"
#include "engines/sparse/counters.hpp"
#include "search/effort.hpp"

namespace {

/// These processors run PEXT in microcode, at several cycles for each bit of the mask.
const bool slow_pext = (__builtin_cpu_init(), __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h"));

}  // namespace

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#include "engines/sparse/sparse.hpp"

namespace dlx {
namespace {

struct Avx2 {
  static Word extract(Word word, Word mask) {
    return slow_pext ? extract_bits(word, mask) : _pext_u64(word, mask);
  }

  /// Counts each half of a byte by table look-up, after Mula, Kurz and Lemire (2018).
  static std::uint32_t count_common(const Word* a, const Word* b, std::size_t width) {
    const __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i low_half = _mm256_set1_epi8(0x0F);
    __m256i sums = _mm256_setzero_si256();
    for (std::size_t w = 0; w < width; w += Shape::wide_step) {
      const __m256i both = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(a + w)) &
                           _mm256_loadu_si256(reinterpret_cast<const __m256i*>(b + w));
      const __m256i counts = _mm256_shuffle_epi8(table, both & low_half) +
                             _mm256_shuffle_epi8(table, _mm256_srli_epi16(both, 4) & low_half);
      sums += _mm256_sad_epu8(counts, _mm256_setzero_si256());
    }
    const __m128i pair = _mm256_castsi256_si128(sums) + _mm256_extracti128_si256(sums, 1);
    return static_cast<std::uint32_t>(_mm_cvtsi128_si32(pair + _mm_unpackhi_epi64(pair, pair)));
  }
};

}  // namespace
}  // namespace dlx

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

std::unique_ptr<dlx::Engine> dlx::make_avx2_engine(const Model& model, Search search) {
  __builtin_cpu_init();
  const bool supported = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  return supported ? std::make_unique<Sparse<Avx2>>(model, search) : nullptr;
}

#else

std::unique_ptr<dlx::Engine> dlx::make_avx2_engine(const Model& /*model*/, Search /*search*/) {
  return nullptr;
}

#endif

// Planes, which have one bit for each lane, and logic on three of them. AVX-512 has one instruction for any
// such function, which takes its truth table. Compilers find few of the chances to use it, so the kernel is
// written in these gates.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using hn::AndNot;  // AndNot(a, b) is b without a.
using hn::Not;

/// Highway's AVX3_DL target is used for the kernel on 256-bit vectors.
using PlaneTag = hn::CappedTag<std::uint64_t, (HWY_TARGET == HWY_AVX3_DL ? max_lanes / 2 : max_lanes) / 64>;
using Plane = hn::Vec<PlaneTag>;
inline constexpr int lane_count = 8 * sizeof(Plane);

HWY_INLINE Plane no_lanes() { return hn::Zero(PlaneTag()); }
HWY_INLINE Plane all_lanes() { return Not(no_lanes()); }
HWY_INLINE bool is_empty(Plane lanes) { return hn::AllTrue(PlaneTag(), lanes == no_lanes()); }

inline constexpr bool has_three_input_gates = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;

#undef DLX_GATE
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
constexpr int AndNot(int a, int b) { return ~a & b; }

template <int Table>
HWY_INLINE Plane look_up(Plane x, Plane y, Plane z) {
#if HWY_TARGET == HWY_AVX3_DL
  return Plane{_mm256_ternarylogic_epi64(x.raw, y.raw, z.raw, Table)};
#else
  return Plane{_mm512_ternarylogic_epi64(x.raw, y.raw, z.raw, Table)};
#endif
}

// The formula, applied to the three columns of a truth table, gives the fourth.
#define DLX_GATE(name, a, b, c, formula)                                           \
  HWY_INLINE Plane name(Plane x, Plane y, Plane z) {                               \
    constexpr int a = 0b11110000, b = 0b11001100, c = 0b10101010, table = formula; \
    return look_up<table>(x, y, z);                                                \
  }
#else
#define DLX_GATE(name, a, b, c, formula) \
  HWY_INLINE Plane name(Plane a, Plane b, Plane c) { return formula; }
#endif

// clang-format off
DLX_GATE(any_of,            a, b, c, a | b | c)
DLX_GATE(all_of,            a, b, c, a & b & c)
DLX_GATE(odd_of,            a, b, c, a ^ b ^ c)
DLX_GATE(most_of,           a, b, c, (a & b) | ((a | b) & c))
DLX_GATE(and_either,        a, b, c, a & (b | c))
DLX_GATE(and_neither,       a, b, c, AndNot(b | c, a))
DLX_GATE(or_both,           a, b, c, a | (b & c))
DLX_GATE(unless_both,       a, b, c, AndNot(b & c, a))
DLX_GATE(choose,            which, yes, no, no ^ ((yes ^ no) & which))
// clang-format on

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

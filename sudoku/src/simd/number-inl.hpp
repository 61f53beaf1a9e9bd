// Arithmetic on small numbers, in every lane at once.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// An unsigned number in each lane, lowest bit first.
template <int Bits>
struct Number {
  Plane bits[Bits];
};

HWY_INLINE Number<2> count_of(Plane a, Plane b, Plane c) { return {{a ^ b ^ c, (a & b) | ((a ^ b) & c)}}; }

/// The sum must fit `Bits`.
template <int Bits, int LeftBits, int RightBits>
HWY_INLINE Number<Bits> add(const Number<LeftBits>& left, const Number<RightBits>& right) {
  Number<Bits> sum;
  Plane carry = no_lanes();
#pragma GCC unroll 8
  for (int bit = 0; bit < Bits; ++bit) {
    const Number<2> column = count_of(bit < LeftBits ? left.bits[bit] : no_lanes(),
                                      bit < RightBits ? right.bits[bit] : no_lanes(), carry);
    sum.bits[bit] = column.bits[0];
    carry = column.bits[1];
  }
  return sum;
}

/// How many of nine planes hold each lane. They come in threes that start `Outer` apart and step by `Inner`.
template <int Outer, int Inner>
HWY_INLINE Number<4> count_nine(const Plane* planes) {
  Number<2> parts[3];
  for (int part = 0; part < 3; ++part) {
    const Plane* three = planes + part * Outer;
    parts[part] = count_of(three[0], three[Inner], three[2 * Inner]);
  }
  const Number<2> ones = count_of(parts[0].bits[0], parts[1].bits[0], parts[2].bits[0]);
  const Number<2> twos = count_of(parts[0].bits[1], parts[1].bits[1], parts[2].bits[1]);
  return add<4>(ones, Number<3>{{no_lanes(), twos.bits[0], twos.bits[1]}});
}

/// The lanes that are in at least `Count` of the nine planes.
template <int Count>
HWY_INLINE Plane at_least(const Plane (&planes)[9]) {
  Plane reached[Count];
  for (Plane& plane : reached) plane = no_lanes();
#pragma GCC unroll 9
  for (const Plane& plane : planes) {
    for (int count = Count - 1; count > 0; --count) reached[count] |= reached[count - 1] & plane;
    reached[0] |= plane;
  }
  return reached[Count - 1];
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

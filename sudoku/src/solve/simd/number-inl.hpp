// Arithmetic on small numbers, in every lane at once.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// An unsigned number in each lane, lowest bit first.
template <int Bits>
struct Number {
  Plane bits[Bits];
};

HWY_INLINE Number<2> count_of(Plane a, Plane b) { return {{a ^ b, a & b}}; }
HWY_INLINE Number<2> count_of(Plane a, Plane b, Plane c) { return {{odd_of(a, b, c), most_of(a, b, c)}}; }

/// The sum must fit `Bits`, and the left number must be the longer.
template <int Bits, int LeftBits, int RightBits>
HWY_INLINE Number<Bits> add(const Number<LeftBits>& left, const Number<RightBits>& right) {
  Number<Bits> sum;
  Plane carry = no_lanes();
#pragma GCC unroll 8
  for (int bit = 0; bit < Bits; ++bit) {
    const Plane a = bit < LeftBits ? left.bits[bit] : no_lanes();
    const Plane b = bit < RightBits ? right.bits[bit] : no_lanes();
    const bool has_three = bit > 0 && bit < LeftBits && bit < RightBits;
    const Number<2> column = has_three ? count_of(a, b, carry) : count_of(a, b | carry);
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
  const Number<3> halved = add<3>(twos, Number<1>{{ones.bits[1]}});
  return {{ones.bits[0], halved.bits[0], halved.bits[1], halved.bits[2]}};
}

/// A count that stops at two.
struct SaturatedCount {
  Plane any;
  Plane several;
};

/// Of nine planes that are `Step` apart.
template <int Step = 1>
HWY_INLINE SaturatedCount saturated_count(const Plane* planes) {
  Plane any[3];
  Plane several[3];
  for (int part = 0; part < 3; ++part) {
    const Plane* three = planes + 3 * part * Step;
    any[part] = any_of(three[0], three[Step], three[2 * Step]);
    several[part] = most_of(three[0], three[Step], three[2 * Step]);
  }
  return {any_of(any[0], any[1], any[2]),
          any_of(several[0], several[1], several[2]) | most_of(any[0], any[1], any[2])};
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

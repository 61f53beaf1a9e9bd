// Counting, in every lane at once. A template that takes `Count` planes finds them `Step` apart.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

template <int Count, int Step = 1>
HWY_INLINE Plane any_among(const Plane* planes) {
  if constexpr (Count <= 2) {
    return Count == 1 ? planes[0] : planes[0] | planes[(Count - 1) * Step];
  } else {
    return any_of(planes[0], planes[Step], any_among<Count - 2, Step>(planes + 2 * Step));
  }
}

/// The same, leaving out one plane or two.
template <int Count, int Step = 1>
HWY_INLINE Plane any_other(const Plane* planes, int index, int second = -1) {
  Plane any = no_lanes();
  for (int other = 0; other < Count; ++other) {
    any |= other == index || other == second ? no_lanes() : planes[other * Step];
  }
  return any;
}

/// A count that stops at two.
struct SaturatedCount {
  Plane any;
  Plane several;
};

template <int Count, int Step = 1>
HWY_INLINE SaturatedCount saturated_count(const Plane* planes) {
  if constexpr (Count <= 2) {
    return {any_among<Count, Step>(planes), Count == 1 ? no_lanes() : planes[0] & planes[(Count - 1) * Step]};
  } else {
    const SaturatedCount rest = saturated_count<Count - 2, Step>(planes + 2 * Step);
    return {any_of(planes[0], planes[Step], rest.any),
            rest.several | most_of(planes[0], planes[Step], rest.any)};
  }
}

constexpr int bits_for(unsigned largest) { return static_cast<int>(std::bit_width(largest)); }

/// An unsigned number in each lane, lowest bit first.
template <int Bits>
struct Number {
  Plane bits[Bits];

  /// The same in every lane, modulo 2 to the power `Bits`.
  static HWY_INLINE Number of(int value) {
    Number number;
    for (int bit = 0; bit < Bits; ++bit) {
      number.bits[bit] = (value >> bit & 1) != 0 ? all_lanes() : no_lanes();
    }
    return number;
  }

  HWY_INLINE void set_unless(Plane lanes, int value) {
    for (int bit = 0; bit < Bits; ++bit) {
      bits[bit] = (value >> bit & 1) != 0 ? bits[bit] | Not(lanes) : bits[bit] & lanes;
    }
  }

  [[nodiscard]] HWY_INLINE Plane exceeds(int value) const {
    Plane so_far = no_lanes();
    for (int bit = 0; bit < Bits; ++bit) {
      so_far = (value >> bit & 1) != 0 ? bits[bit] & so_far : bits[bit] | so_far;
    }
    return so_far;
  }
};

/// The sum, modulo 2 to the power `Bits`. The left number must be the longer.
template <int Bits, int LeftBits, int RightBits>
HWY_INLINE Number<Bits> add(const Number<LeftBits>& left, const Number<RightBits>& right, Plane carry) {
  Number<Bits> sum;
  for (int bit = 0; bit < Bits; ++bit) {
    const Plane a = bit < LeftBits ? left.bits[bit] : no_lanes();
    sum.bits[bit] = bit < RightBits ? odd_of(a, right.bits[bit], carry) : a ^ carry;
    carry = bit < RightBits ? most_of(a, right.bits[bit], carry) : a & carry;
  }
  return sum;
}

/// How many of the planes hold each lane. One is the carry into the sum of the others, so no adder is wasted.
template <int Count, int Step = 1>
HWY_INLINE Number<bits_for(Count)> count(const Plane* planes) {
  constexpr int left = static_cast<int>(std::bit_floor(unsigned{Count})) - 1;
  constexpr int right = Count - 1 - left;
  if constexpr (Count == 1) {
    return {{planes[0]}};
  } else if constexpr (right == 0) {
    return add<bits_for(Count)>(count<left, Step>(planes + Step), Number<1>::of(0), planes[0]);
  } else {
    const Plane* rest = planes + (1 + left) * Step;
    return add<bits_for(Count)>(count<left, Step>(planes + Step), count<right, Step>(rest), planes[0]);
  }
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

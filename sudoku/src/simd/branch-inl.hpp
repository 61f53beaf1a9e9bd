// Chooses where each lane guesses: a cell with two candidates if there is one, else with three, else any
// undecided cell; and among those, the last whose houses have the most undecided cells.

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

/// The number of undecided cells around a cell, below two bits for how few candidates it has.
using Score = Number<7>;

HWY_INLINE Score score_of(Sheet& sheet, int cell, const Number<5>& undecided_around) {
  const Number<4> candidates = count_nine<3 * cell_count, cell_count>(&sheet.candidate(0, cell));
  const Plane two_or_three = Not(candidates.bits[2] | candidates.bits[3]);
  const auto& low = undecided_around.bits;
  return {{low[0], low[1], low[2], low[3], low[4], two_or_three, AndNot(candidates.bits[0], two_or_three)}};
}

/// Raises `best` to `score` in the `eligible` lanes where that is at least as high, and returns those lanes.
HWY_INLINE Plane keep_best(Score& best, const Score& score, Plane eligible) {
  Plane at_least_best = all_lanes();
  Score difference;
#pragma GCC unroll 7
  for (int bit = 0; bit < 7; ++bit) {
    difference.bits[bit] = score.bits[bit] ^ best.bits[bit];
    at_least_best = AndNot(difference.bits[bit], at_least_best) | (difference.bits[bit] & score.bits[bit]);
  }
  const Plane improved = at_least_best & eligible;
#pragma GCC unroll 7
  for (int bit = 0; bit < 7; ++bit) best.bits[bit] ^= difference.bits[bit] & improved;
  return improved;
}

/// Writes the number of each lane's last leading cell into the sheet.
HWY_INLINE void record_last_leader(const Plane (&took_lead)[cell_count], Sheet& sheet) {
  Plane number[8];
  for (Plane& bit : number) bit = no_lanes();
  Plane chosen = no_lanes();
#pragma GCC unroll 81
  for (int cell = cell_count - 1; cell >= 0; --cell) {
    const Plane here = AndNot(chosen, took_lead[cell]);
    chosen |= here;
#pragma GCC unroll 7
    for (int bit = 0; bit < 7; ++bit) {
      if ((cell >> bit & 1) != 0) number[bit] |= here;
    }
  }
  for (int bit = 0; bit < 8; ++bit) sheet.branch_cell_bit(bit) = number[bit];
}

HWY_NOINLINE void choose_branch_cells(Sheet& sheet) {
  Number<4> rows[9];
  Number<4> columns[9];
  Number<4> boxes[9];
#pragma GCC unroll 1
  for (int house = 0; house < 9; ++house) {
    rows[house] = count_nine<3, 1>(&sheet.undecided[9 * house]);
    columns[house] = count_nine<27, 9>(&sheet.undecided[house]);
    boxes[house] = count_nine<9, 1>(&sheet.undecided[box_corner(house / 3, house % 3)]);
  }

  Score best;
  for (Plane& bit : best.bits) bit = no_lanes();
  Plane took_lead[cell_count];
#pragma GCC unroll 1
  for (int triad = 0; triad < 27; ++triad) {
    const auto row_and_box = add<5>(rows[triad / 3], boxes[triad / 9 * 3 + triad % 3]);
#pragma GCC unroll 3
    for (int step = 0; step < 3; ++step) {
      const int cell = 3 * triad + step;
      const Score score = score_of(sheet, cell, add<5>(row_and_box, columns[triad % 3 * 3 + step]));
      took_lead[cell] = keep_best(best, score, sheet.undecided[cell]);
    }
  }
  record_last_leader(took_lead, sheet);
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

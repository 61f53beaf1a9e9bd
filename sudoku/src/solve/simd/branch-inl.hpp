// Chooses where each lane guesses: a cell with two candidates if there is one, else with three, else any
// undecided cell; and among those, the last with the highest score.
//
// A bivalue cell has two candidates. A candidate has a link in its row or column if another bivalue cell
// there has it too, so that placing it decides that cell. Each link scores 2. Each cell of the box that has
// three candidates or more scores 1, since a guess helps most where least is known.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// The score in the low five bits. The top two say how few candidates the cell has.
using Score = Number<7>;

/// How many cells of the box have three candidates or more.
HWY_INLINE Number<4> count_open_cells(const BitPlanes& planes, int corner) {
  Plane is_open[9];
#pragma GCC unroll 9
  for (int place = 0; place < 9; ++place) {
    const int cell = corner + cell_in_box(place);
    is_open[place] = Not(planes.is_bivalue[cell] | planes.decided[cell]);
  }
  return count_nine<3, 1>(is_open);
}

/// For the nine cells of a line, which are `Step` apart in both arrays. Only bivalue cells get exact counts.
template <int Step>
HWY_INLINE void count_links(const Plane* candidates, const Plane* is_bivalue, Number<2>* HWY_RESTRICT links) {
  Plane in_two_bivalues[digit_count];
#pragma GCC unroll 9
  for (int digit = 0; digit < digit_count; ++digit) {
    Plane in_bivalue[9];
#pragma GCC unroll 9
    for (int place = 0; place < 9; ++place) {
      in_bivalue[place] = candidates[digit * cell_count + place * Step] & is_bivalue[place * Step];
    }
    in_two_bivalues[digit] = saturated_count(in_bivalue).several;
  }
#pragma GCC unroll 1
  for (int cell = 0; cell < 9 * Step; cell += Step) {
    Plane any = no_lanes();
    Plane odd = no_lanes();
#pragma GCC unroll 9
    for (int digit = 0; digit < digit_count; ++digit) {
      const Plane candidate = candidates[digit * cell_count + cell];
      any = or_both(any, candidate, in_two_bivalues[digit]);
      odd = xor_both(odd, candidate, in_two_bivalues[digit]);
    }
    links[cell] = {{odd, any ^ odd}};
  }
}

HWY_INLINE Score score_of(const BitPlanes& planes, int cell, const Number<3>& links, const Number<4>& box) {
  const auto twos = add<4>(links, Number<3>{{box.bits[1], box.bits[2], box.bits[3]}});
  return {{box.bits[0], twos.bits[0], twos.bits[1], twos.bits[2], twos.bits[3], planes.has_few[cell],
           planes.is_bivalue[cell]}};
}

/// Raises `best` to `score` in the lanes where that is at least as high and the cell is not `decided`, and
/// returns them.
HWY_INLINE Plane keep_best(Score& best, const Score& score, Plane decided) {
  Plane at_least_best = all_lanes();
#pragma GCC unroll 7
  for (int bit = 0; bit < 7; ++bit) {
    at_least_best = first_unless_tied(score.bits[bit], best.bits[bit], at_least_best);
  }
  const Plane improved = AndNot(decided, at_least_best);
#pragma GCC unroll 7
  for (int bit = 0; bit < 7; ++bit) best.bits[bit] = choose(improved, score.bits[bit], best.bits[bit]);
  return improved;
}

/// Records, as each lane's branch cell, the last cell that improved its best score.
HWY_INLINE void record_branch_cell(const Plane (&improved_best)[cell_count], BitPlanes& planes) {
  Plane number[8];
  for (Plane& bit : number) bit = no_lanes();
  Plane chosen = no_lanes();
#pragma GCC unroll 81
  for (int cell = cell_count - 1; cell >= 0; --cell) {
    const Plane here = AndNot(chosen, improved_best[cell]);
    chosen |= here;
#pragma GCC unroll 7
    for (int bit = 0; bit < 7; ++bit) {
      if ((cell >> bit & 1) != 0) number[bit] |= here;
    }
  }
  for (int bit = 0; bit < 8; ++bit) planes.branch_cell_bit(bit) = number[bit];
}

HWY_NOINLINE void choose_branch_cells(BitPlanes& planes) {
  Number<2> column_links[cell_count];
  Number<4> boxes[9];
#pragma GCC unroll 1
  for (int house = 0; house < 9; ++house) {
    boxes[house] = count_open_cells(planes, box_corner(house / 3, house % 3));
    count_links<9>(&planes.candidate(0, house), &planes.is_bivalue[house], &column_links[house]);
  }

  Score best;
  for (Plane& bit : best.bits) bit = no_lanes();
  Plane improved_best[cell_count];
#pragma GCC unroll 1
  for (int row = 0; row < 9; ++row) {
    Number<2> row_links[9];
    count_links<1>(&planes.candidate(0, 9 * row), &planes.is_bivalue[9 * row], row_links);
#pragma GCC unroll 9
    for (int column = 0; column < 9; ++column) {
      const int cell = 9 * row + column;
      const Number<3> links = add<3>(row_links[column], column_links[cell]);
      const Score score = score_of(planes, cell, links, boxes[row / 3 * 3 + column / 3]);
      improved_best[cell] = keep_best(best, score, planes.decided[cell]);
    }
  }
  record_branch_cell(improved_best, planes);
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

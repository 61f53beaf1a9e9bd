// Chooses where each lane guesses: a cell with two candidates if there is one, else with three, else any
// undecided cell; and among those, the last with the highest score.
//
// A pair is a cell with two candidates. A cell's candidate has a link in its row or column if another pair
// there has it too, so that placing it decides that pair. Each link scores 2, and each cell of the box that
// has three candidates or more scores 1, since a guess does most where least is known.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// The score, below two bits for how few candidates the cell has.
using Score = Number<7>;

/// What is known of every cell before any is scored.
struct Survey {
  Plane is_pair[cell_count];
  Plane has_few[cell_count];  ///< Two or three candidates.
  Plane is_open[cell_count];  ///< Three candidates or more.
  Number<2> column_links[cell_count];
};

HWY_INLINE void count_candidates(Sheet& sheet, Survey& survey) {
#pragma GCC unroll 1
  for (int cell = 0; cell < cell_count; ++cell) {
    const Number<4> count = count_nine<3 * cell_count, cell_count>(&sheet.candidate(0, cell));
    survey.has_few[cell] = AndNot(count.bits[2], count.bits[1]);
    survey.is_pair[cell] = AndNot(count.bits[0], survey.has_few[cell]);
    survey.is_open[cell] = AndNot(survey.is_pair[cell], sheet.undecided[cell]);
  }
}

/// For the nine cells of a line, which are `Step` apart in both arrays. The counts are exact for pairs only.
template <int Step>
HWY_INLINE void count_links(const Plane* candidates, const Plane* is_pair, Number<2>* HWY_RESTRICT links) {
  Plane in_two_pairs[digit_count];
#pragma GCC unroll 9
  for (int digit = 0; digit < digit_count; ++digit) {
    Plane in_pair[9];
#pragma GCC unroll 9
    for (int place = 0; place < 9; ++place) {
      in_pair[place] = candidates[digit * cell_count + place * Step] & is_pair[place * Step];
    }
    in_two_pairs[digit] = at_least<2>(in_pair);
  }
#pragma GCC unroll 1
  for (int cell = 0; cell < 9 * Step; cell += Step) {
    Plane any = no_lanes();
    Plane odd = no_lanes();
#pragma GCC unroll 9
    for (int digit = 0; digit < digit_count; ++digit) {
      const Plane linked = candidates[digit * cell_count + cell] & in_two_pairs[digit];
      any |= linked;
      odd ^= linked;
    }
    links[cell] = {{odd, any ^ odd}};
  }
}

HWY_INLINE Score score_of(const Survey& survey, int cell, const Number<2>& row_links, const Number<4>& box) {
  const Number<3> links = add<3>(row_links, survey.column_links[cell]);
  const auto twos = add<4>(links, Number<3>{{box.bits[1], box.bits[2], box.bits[3]}});
  return {{box.bits[0], twos.bits[0], twos.bits[1], twos.bits[2], twos.bits[3], survey.has_few[cell],
           survey.is_pair[cell]}};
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
  Survey survey;
  count_candidates(sheet, survey);
  Number<4> boxes[9];
#pragma GCC unroll 1
  for (int house = 0; house < 9; ++house) {
    boxes[house] = count_nine<9, 1>(&survey.is_open[box_corner(house / 3, house % 3)]);
    count_links<9>(&sheet.candidate(0, house), &survey.is_pair[house], &survey.column_links[house]);
  }

  Score best;
  for (Plane& bit : best.bits) bit = no_lanes();
  Plane took_lead[cell_count];
#pragma GCC unroll 1
  for (int row = 0; row < 9; ++row) {
    Number<2> links[9];
    count_links<1>(&sheet.candidate(0, 9 * row), &survey.is_pair[9 * row], links);
#pragma GCC unroll 9
    for (int column = 0; column < 9; ++column) {
      const int cell = 9 * row + column;
      const Score score = score_of(survey, cell, links[column], boxes[row / 3 * 3 + column / 3]);
      took_lead[cell] = keep_best(best, score, sheet.undecided[cell]);
    }
  }
  record_last_leader(took_lead, sheet);
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

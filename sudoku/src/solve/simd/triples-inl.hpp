// Deductions from the fact that a triad holds exactly three digits, an idea from Tom Dillon's tdoku. They
// save few guesses on most puzzles, but some sparse ones take millions of guesses without them.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// The three parallel triads of a box.
struct Triples {
  Plane possible[digit_count][3];
  Plane has_choice[3];  ///< It has over three digits. If not, it needs them all: a naked triple.
  Plane is_full[3];     ///< A hidden triple: three digits fit nowhere else.
};

HWY_INLINE void find_triples(Triples& triples) {
#pragma GCC unroll 3
  for (int triad = 0; triad < 3; ++triad) {
    Plane elsewhere[digit_count];
#pragma GCC unroll 9
    for (int digit = 0; digit < digit_count; ++digit) {
      elsewhere[digit] = others(triples.possible[digit], triad);
    }
    const Number<4> here = count_nine<9, 3>(&triples.possible[0][triad]);
    const Number<4> there = count_nine<3, 1>(elsewhere);
    triples.has_choice[triad] = here.bits[2] | here.bits[3];
    triples.is_full[triad] = Not(there.bits[3] | all_of(there.bits[0], there.bits[1], there.bits[2]));
  }
}

HWY_INLINE void find_excluded_triads(const Triples& triples, int digit, Plane (&excluded)[3]) {
  const Plane(&possible)[3] = triples.possible[digit];
  Plane needed[3];
  for (int triad = 0; triad < 3; ++triad) needed[triad] = AndNot(triples.has_choice[triad], possible[triad]);
  for (int triad = 0; triad < 3; ++triad) {
    const Plane crowded_out =
        and_either(triples.is_full[triad], possible[next(triad)], possible[previous(triad)]);
    excluded[triad] = any_of(crowded_out, needed[next(triad)], needed[previous(triad)]);
  }
}

HWY_NOINLINE void apply_triples_in_box(BitPlanes& planes, int corner) {
  Triples rows;
  Triples columns;
#pragma GCC unroll 1
  for (int digit = 0; digit < digit_count; ++digit) {
    const Plane* cells = &planes.candidate(digit, corner);
#pragma GCC unroll 3
    for (int line = 0; line < 3; ++line) {
      rows.possible[digit][line] = any_of(cells[9 * line], cells[9 * line + 1], cells[9 * line + 2]);
      columns.possible[digit][line] = any_of(cells[line], cells[line + 9], cells[line + 18]);
    }
  }
  find_triples(rows);
  find_triples(columns);
#pragma GCC unroll 1
  for (int digit = 0; digit < digit_count; ++digit) {
    Plane excluded_rows[3];
    Plane excluded_columns[3];
    find_excluded_triads(rows, digit, excluded_rows);
    find_excluded_triads(columns, digit, excluded_columns);
    Plane* cells = &planes.candidate(digit, corner);
#pragma GCC unroll 9
    for (int place = 0; place < 9; ++place) {
      Plane& cell = cells[cell_in_box(place)];
      cell = and_neither(cell, excluded_rows[place / 3], excluded_columns[place % 3]);
    }
  }
}

HWY_INLINE void apply_triples(BitPlanes& planes) {
  for (int box = 0; box < 9; ++box) apply_triples_in_box(planes, box_corner(box / 3, box % 3));
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

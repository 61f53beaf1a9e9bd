// Deductions from the fact that a segment holds exactly as many digits as it has cells, an idea from Tom
// Dillon's tdoku. They save few guesses on most puzzles, but some sparse ones take millions of guesses
// without them. The same counts score the chutes for a guess.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// The parallel segments of a box: `Lines` of them, with `Length` cells each.
template <int Lines, int Length>
struct Subsets {
  static constexpr int size = Lines * Length;

  Plane possible[size][Lines];
  Plane has_choice[Lines];  ///< It has more digits than cells. If not, it needs them all: a naked subset.
  Plane is_full[Lines];     ///< A hidden subset: as many digits as it has cells fit nowhere else.

  /// A segment with one digit to spare is best, since any guess there settles it. So each segment adds to its
  /// chute's score how far it is from that.
  template <Shape S>
  HWY_INLINE void find(BitPlanes<S>& planes, int chute) {
    auto score = planes.scores[chute];
    for (int line = 0; line < Lines; ++line) {
      Plane elsewhere[size];
      for (int digit = 0; digit < size; ++digit) elsewhere[digit] = any_other<Lines>(possible[digit], line);
      is_full[line] = Not(count<size>(elsewhere).exceeds(size - Length));
      auto digits = count<size, Lines>(&possible[0][line]);
      has_choice[line] = digits.exceeds(Length);
      planes.viable &= digits.exceeds(Length - 1);
      digits.set_unless(has_choice[line], Length + 2);  // One too few is as far off as one too many.
      score = add<score_bits<S>>(score, digits, no_lanes());
    }
    planes.scores[chute] = score;
    planes.has_choice[chute] |= any_among<Lines>(has_choice);
  }

  HWY_INLINE void find_excluded(int digit, Plane (&excluded)[Lines]) const {
    Plane needed[Lines];
    for (int line = 0; line < Lines; ++line) needed[line] = AndNot(has_choice[line], possible[digit][line]);
    for (int line = 0; line < Lines; ++line) {
      excluded[line] =
          or_both(any_other<Lines>(needed, line), is_full[line], any_other<Lines>(possible[digit], line));
    }
  }
};

template <Shape S>
HWY_NOINLINE void apply_subsets_in_box(BitPlanes<S>& planes, int box) {
  const int corner = S.box_corner(box);
  Subsets<S.rows, S.columns> rows;
  Subsets<S.columns, S.rows> columns;
#pragma GCC unroll 1
  for (int digit = 0; digit < S.size; ++digit) {
    find_segments<S.size>(&planes.candidates[digit][corner], rows.possible[digit], columns.possible[digit]);
  }
  rows.find(planes, box / S.rows);
  columns.find(planes, S.columns + box % S.rows);
#pragma GCC unroll 1
  for (int digit = 0; digit < S.size; ++digit) {
    Plane excluded_rows[S.rows];
    Plane excluded_columns[S.columns];
    rows.find_excluded(digit, excluded_rows);
    columns.find_excluded(digit, excluded_columns);
    for (int place = 0; place < S.size; ++place) {
      Plane& cell = planes.candidates[digit][corner + S.cell_in_box(place)];
      cell = and_neither(cell, excluded_rows[place / S.columns], excluded_columns[place % S.columns]);
    }
  }
}

template <Shape S>
HWY_INLINE void apply_subsets(BitPlanes<S>& planes) {
  // Each segment will add its number of digits, so a score starts below zero by the best numbers.
  for (int chute = 0; chute < S.chutes; ++chute) {
    const int lines = chute < S.columns ? S.rows : S.columns;
    planes.scores[chute] = Number<score_bits<S>>::of(-lines * lines * (S.size / lines + 1));
    planes.has_choice[chute] = no_lanes();
  }
  for (int box = 0; box < S.size; ++box) apply_subsets_in_box(planes, box);
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

// Deductions from the fact that a triad holds exactly three digits, an idea from Tom Dillon's tdoku. They
// save few guesses on most puzzles, but some sparse ones take millions of guesses without them.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// For the three parallel triads of a box, which start `TriadStep` cells apart and have cells `CellStep`
/// apart.
template <int TriadStep, int CellStep>
HWY_NOINLINE void apply_triples_in_box(Sheet& sheet, int corner) {
  Plane possible[3][digit_count];
#pragma GCC unroll 9
  for (int digit = 0; digit < digit_count; ++digit) {
    for (int triad = 0; triad < 3; ++triad) {
      const Plane* cells = &sheet.candidate(digit, corner + triad * TriadStep);
      possible[triad][digit] = cells[0] | cells[CellStep] | cells[2 * CellStep];
    }
  }

  Plane has_choice[3];  // Otherwise a naked triple: it needs all of its digits.
  Plane is_full[3];     // A hidden triple: three digits fit nowhere else.
#pragma GCC unroll 3
  for (int triad = 0; triad < 3; ++triad) {
    Plane only_here[digit_count];
#pragma GCC unroll 9
    for (int digit = 0; digit < digit_count; ++digit) {
      only_here[digit] = Not(possible[next(triad)][digit] | possible[previous(triad)][digit]);
    }
    has_choice[triad] = at_least<4>(possible[triad]);
    is_full[triad] = at_least<3>(only_here);
  }

#pragma GCC unroll 9
  for (int digit = 0; digit < digit_count; ++digit) {
    const Plane in_triad[3]{possible[0][digit], possible[1][digit], possible[2][digit]};
    Plane needed[3];
    for (int triad = 0; triad < 3; ++triad) needed[triad] = AndNot(has_choice[triad], in_triad[triad]);
#pragma GCC unroll 3
    for (int triad = 0; triad < 3; ++triad) {
      const Plane barred = others(needed, triad) | (is_full[triad] & others(in_triad, triad));
      Plane* cells = &sheet.candidate(digit, corner + triad * TriadStep);
      for (int cell = 0; cell < 3; ++cell) cells[cell * CellStep] = AndNot(barred, cells[cell * CellStep]);
    }
  }
}

HWY_INLINE void apply_triples(Sheet& sheet) {
  for (int box = 0; box < 9; ++box) {
    apply_triples_in_box<9, 1>(sheet, box_corner(box / 3, box % 3));
    apply_triples_in_box<1, 9>(sheet, box_corner(box / 3, box % 3));
  }
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

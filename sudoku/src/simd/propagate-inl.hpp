// One pass of deduction: naked singles, hidden singles and locked candidates.
//
// A chute is three boxes in a line, and a triad is the three cells that a box shares with a row or column.
// Within a chute, a digit is in one triad of each box and of each line: its triads form a 3x3 permutation
// matrix. Dropping the triads that are in no such matrix is all that rows and columns ask for.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// For one digit and one chute, by box and then by line: the triad may hold the digit.
using Triads = Plane[3][3];

/// The rest of the box loses a digit that is placed in one of its triads.
HWY_INLINE void confine(const Plane (&possible)[3], const Plane (&placed)[3], Plane (&triads)[3]) {
  for (int line = 0; line < 3; ++line) triads[line] = AndNot(others(placed, line), possible[line]);
}

/// Of the six permutations, each triad is in one rotation and one reflection.
HWY_INLINE void keep_permutations(Triads& triads) {
  Plane rotation[3];
  Plane reflection[3];
  for (int line = 0; line < 3; ++line) {
    rotation[line] = triads[0][line] & triads[1][next(line)] & triads[2][previous(line)];
    reflection[line] = triads[0][line] & triads[1][previous(line)] & triads[2][next(line)];
  }
  for (int box = 0; box < 3; ++box) {
    for (int line = 0; line < 3; ++line) {
      triads[box][line] = rotation[(line + 3 - box) % 3] | reflection[(line + box) % 3];
    }
  }
}

/// Finds one box's triads for a digit, after taking it from the cells that earlier digits have claimed.
HWY_INLINE void find_triads(Sheet& sheet, Plane* HWY_RESTRICT candidates, int corner, Plane (&rows)[3],
                            Plane (&columns)[3]) {
  Plane in_row[3]{no_lanes(), no_lanes(), no_lanes()};
  Plane in_column[3]{no_lanes(), no_lanes(), no_lanes()};
  Plane placed_in_row[3]{no_lanes(), no_lanes(), no_lanes()};
  Plane placed_in_column[3]{no_lanes(), no_lanes(), no_lanes()};
#pragma GCC unroll 3
  for (int row = 0; row < 3; ++row) {
#pragma GCC unroll 3
    for (int column = 0; column < 3; ++column) {
      const int cell = corner + 9 * row + column;
      const Plane possible = candidates[cell] &= sheet.unclaimed[cell];
      const Plane placed = AndNot(sheet.undecided[cell], possible);
      in_row[row] |= possible;
      in_column[column] |= possible;
      placed_in_row[row] |= placed;
      placed_in_column[column] |= placed;
    }
  }
  confine(in_row, placed_in_row, rows);
  confine(in_column, placed_in_column, columns);
}

/// Keeps a digit where its triads cross. Where only one of each is left, it claims that cell.
HWY_INLINE void apply_triads(Sheet& sheet, Plane* HWY_RESTRICT candidates, int corner,
                             const Plane (&row_triads)[3], const Plane (&column_triads)[3]) {
  // Vectors may alias anything, so without copies they would be read again after every store.
  const Plane rows[3]{row_triads[0], row_triads[1], row_triads[2]};
  const Plane columns[3]{column_triads[0], column_triads[1], column_triads[2]};
#pragma GCC unroll 3
  for (int row = 0; row < 3; ++row) {
#pragma GCC unroll 3
    for (int column = 0; column < 3; ++column) {
      const int cell = corner + 9 * row + column;
      candidates[cell] &= rows[row] & columns[column];
      sheet.unclaimed[cell] &= others(rows, row) | others(columns, column);
    }
  }
}

HWY_NOINLINE void propagate_digit(Sheet& sheet, int digit) {
  Plane* candidates = &sheet.candidate(digit, 0);
  Triads bands[3];
  Triads stacks[3];
#pragma GCC unroll 1
  for (int band = 0; band < 3; ++band) {
#pragma GCC unroll 3
    for (int stack = 0; stack < 3; ++stack) {
      find_triads(sheet, candidates, box_corner(band, stack), bands[band][stack], stacks[stack][band]);
    }
    keep_permutations(bands[band]);
  }
  for (Triads& stack : stacks) keep_permutations(stack);
#pragma GCC unroll 1
  for (int band = 0; band < 3; ++band) {
#pragma GCC unroll 3
    for (int stack = 0; stack < 3; ++stack) {
      apply_triads(sheet, candidates, box_corner(band, stack), bands[band][stack], stacks[stack][band]);
    }
  }
}

struct Progress {
  Plane viable;      ///< Every cell has a candidate.
  Plane advancing;   ///< Some cell has just been decided.
  Plane unfinished;  ///< Some cell is undecided.
};

/// Counts each cell's candidates, and with `SettleClaims` gives each claimed cell to its claimant. The digits
/// after the claimant left the cell on their own turns, so the claimant is its highest candidate.
template <bool SettleClaims>
HWY_NOINLINE Progress review_cells(Sheet& sheet) {
  Progress progress{all_lanes(), no_lanes(), no_lanes()};
#pragma GCC unroll 1
  for (int cell = 0; cell < cell_count; ++cell) {
    const Plane unclaimed = SettleClaims ? sheet.unclaimed[cell] : all_lanes();
    Plane any = sheet.candidate(digit_count - 1, cell);
    Plane several = no_lanes();
#pragma GCC unroll 8
    for (int digit = digit_count - 2; digit >= 0; --digit) {
      const Plane possible = sheet.candidate(digit, cell);
      const Plane outranked = possible & any;
      if (SettleClaims) sheet.candidate(digit, cell) = possible ^ AndNot(unclaimed, outranked);
      several |= outranked;
      any |= possible;
    }
    several &= unclaimed;
    progress.viable &= any;
    progress.advancing |= AndNot(several, sheet.undecided[cell]);
    progress.unfinished |= several;
    sheet.undecided[cell] = several;
    sheet.unclaimed[cell] = all_lanes();
  }
  return progress;
}

HWY_INLINE Progress propagate(Sheet& sheet) {
  for (int digit = 0; digit < digit_count; ++digit) propagate_digit(sheet, digit);
  return review_cells<true>(sheet);
}

/// The lanes in which every house has every digit. A pass can decide cells that clash with each other, so
/// a grid with one candidate in each cell is a solution only if this holds too.
HWY_NOINLINE Plane houses_complete(Sheet& sheet) {
  Plane complete = all_lanes();
#pragma GCC unroll 1
  for (int digit = 0; digit < digit_count; ++digit) {
    const Plane* cells = &sheet.candidate(digit, 0);
    const auto triad = [&](int first, int step)
                           HWY_ATTR { return cells[first] | cells[first + step] | cells[first + 2 * step]; };
#pragma GCC unroll 9
    for (int house = 0; house < 9; ++house) {
      const int row = 9 * house;
      const int box = box_corner(house / 3, house % 3);
      complete &= triad(row, 1) | triad(row + 3, 1) | triad(row + 6, 1);
      complete &= triad(house, 9) | triad(house + 27, 9) | triad(house + 54, 9);
      complete &= triad(box, 1) | triad(box + 9, 1) | triad(box + 18, 1);
    }
  }
  return complete;
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

// One pass of deduction: naked singles, hidden singles and locked candidates.
//
// A chute is three boxes in a line, and a triad is the three cells that a box shares with a row or column.
// Within a chute, a digit is in one triad of each box and of each line: its triads form a 3x3 permutation
// matrix. Dropping the triads that are in no such matrix is all that rows and columns ask for.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// For one digit and one chute, by box and then by line: the triad may hold the digit.
using Triads = Plane[3][3];

/// Of the six permutations of a chute, those that the digit may yet follow. Each triad is in one rotation and
/// one reflection.
struct Permutations {
  Plane rotation[3];
  Plane reflection[3];
};

/// With three-input gates, a store costs more than logic. So it is quicker to remove displaced candidates
/// twice, when finding triads and when applying them, than to store the result in between.
inline constexpr bool displaces_twice = has_three_input_gates;

/// The rest of the box loses a digit that is placed in one of its triads.
HWY_INLINE void restrict_to_placed(const Plane (&possible)[3], const Plane (&placed)[3], Plane (&triads)[3]) {
  for (int line = 0; line < 3; ++line) {
    triads[line] = and_neither(possible[line], placed[next(line)], placed[previous(line)]);
  }
}

HWY_INLINE Permutations permutations_of(const Triads& triads) {
  Permutations left;
  for (int line = 0; line < 3; ++line) {
    left.rotation[line] = all_of(triads[0][line], triads[1][next(line)], triads[2][previous(line)]);
    left.reflection[line] = all_of(triads[0][line], triads[1][previous(line)], triads[2][next(line)]);
  }
  return left;
}

HWY_INLINE void triads_in_box(const Permutations& left, int box, Plane (&triads)[3]) {
  for (int line = 0; line < 3; ++line) {
    triads[line] = left.rotation[(line + 3 - box) % 3] | left.reflection[(line + box) % 3];
  }
}

/// The planes that concern one digit in one box. The arrays start at the box's corner.
struct BoxView {
  Plane* candidates;
  Plane* unforced;
  const Plane* decided;
  Plane* unplaced;
};

HWY_INLINE BoxView view_box(BitPlanes& planes, int digit, int band, int stack) {
  const int corner = box_corner(band, stack);
  return {&planes.candidate(digit, corner), &planes.unforced[corner], &planes.decided[corner],
          &planes.unplaced[digit][3 * band + stack]};
}

/// Finds the box's triads, leaving out the cells that other digits have been forced into.
HWY_INLINE void find_triads(const BoxView& box, Plane (&rows)[3], Plane (&columns)[3]) {
  const Plane unplaced = *box.unplaced;
  Plane possible[3][3];
  Plane placed[3][3];
  Plane in_line[3];
  Plane placed_in_line[3];
#pragma GCC unroll 3
  for (int row = 0; row < 3; ++row) {
#pragma GCC unroll 3
    for (int column = 0; column < 3; ++column) {
      const int cell = 9 * row + column;
      possible[row][column] = unless_displaced(box.candidates[cell], box.unforced[cell], unplaced);
      placed[row][column] = possible[row][column] & box.decided[cell];
      if (!displaces_twice) box.candidates[cell] = possible[row][column];
    }
    in_line[row] = any_of(possible[row][0], possible[row][1], possible[row][2]);
    placed_in_line[row] = any_of(placed[row][0], placed[row][1], placed[row][2]);
  }
  restrict_to_placed(in_line, placed_in_line, rows);
#pragma GCC unroll 3
  for (int column = 0; column < 3; ++column) {
    in_line[column] = any_of(possible[0][column], possible[1][column], possible[2][column]);
    placed_in_line[column] = any_of(placed[0][column], placed[1][column], placed[2][column]);
  }
  restrict_to_placed(in_line, placed_in_line, columns);
}

/// Keeps the digit where its row and column triads cross. If one of each is left, it is forced there.
HWY_INLINE void apply_triads(const BoxView& box, const Plane (&rows)[3], const Plane (&columns)[3]) {
  const Plane unplaced = *box.unplaced;
  *box.unplaced = most_of(rows[0], rows[1], rows[2]) | most_of(columns[0], columns[1], columns[2]);
#pragma GCC unroll 9
  for (int place = 0; place < 9; ++place) {
    const int row = place / 3;
    const int column = place % 3;
    const int cell = cell_in_box(place);
    const Plane unforced = box.unforced[cell];
    const Plane possible =
        displaces_twice ? unless_displaced(box.candidates[cell], unforced, unplaced) : box.candidates[cell];
    box.candidates[cell] = all_of(possible, rows[row], columns[column]);
    box.unforced[cell] = and_either(unforced, others(rows, row), others(columns, column));
  }
}

HWY_NOINLINE void propagate_digit(BitPlanes& planes, int digit) {
  Permutations bands[3];
  Triads stack_triads[3];
#pragma GCC unroll 1
  for (int band = 0; band < 3; ++band) {
    Triads band_triads;
#pragma GCC unroll 3
    for (int stack = 0; stack < 3; ++stack) {
      find_triads(view_box(planes, digit, band, stack), band_triads[stack], stack_triads[stack][band]);
    }
    bands[band] = permutations_of(band_triads);
  }
#pragma GCC unroll 1
  for (auto& triads : stack_triads) {
    const Permutations in_stack = permutations_of(triads);
    for (int band = 0; band < 3; ++band) triads_in_box(in_stack, band, triads[band]);
  }
#pragma GCC unroll 1
  for (int band = 0; band < 3; ++band) {
#pragma GCC unroll 3
    for (int stack = 0; stack < 3; ++stack) {
      Plane rows[3];
      triads_in_box(bands[band], stack, rows);
      // Vectors may alias anything, so without a copy they would be read again after every store.
      const Plane(&stored)[3] = stack_triads[stack][band];
      const Plane columns[3]{stored[0], stored[1], stored[2]};
      apply_triads(view_box(planes, digit, band, stack), rows, columns);
    }
  }
}

HWY_INLINE void propagate(BitPlanes& planes) {
  for (int digit = 0; digit < digit_count; ++digit) propagate_digit(planes, digit);
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

// One pass of deduction: naked singles, hidden singles and locked candidates.
//
// Within a chute, a digit is in one segment of each box and of each line: its segments form a permutation
// matrix. Dropping the segments that are in no such matrix is all that rows and columns ask for.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// With three-input gates, a store costs more than logic. So it is quicker to remove displaced candidates
/// twice, when finding segments and when applying them, than to store the result in between.
inline constexpr bool displaces_twice = has_three_input_gates;

/// For one digit and one chute, by box and then by line. Drops each segment that would leave another box or
/// line without any. With up to three lines, those are all the segments that are in no permutation.
template <int Lines>
HWY_INLINE void keep_permutations(Plane (&segments)[Lines][Lines]) {
  Plane in_other_line[Lines][Lines];
  Plane in_other_box[Lines][Lines];
  for (int index = 0; index < Lines * Lines; ++index) {
    const int box = index / Lines;
    const int line = index % Lines;
    in_other_line[box][line] = any_other<Lines>(segments[box], line);
    in_other_box[box][line] = any_other<Lines, Lines>(&segments[0][line], box);
  }
  for (int box = 0; box < Lines; ++box) {
    for (int line = 0; line < Lines; ++line) {
      for (int step = 1; step < Lines; ++step) {
        segments[box][line] = all_of(segments[box][line], in_other_line[(box + step) % Lines][line],
                                     in_other_box[box][(line + step) % Lines]);
      }
    }
  }
}

/// The same in fewer steps. Of the six permutations, each segment is in one rotation and one reflection.
HWY_INLINE void keep_permutations(Plane (&segments)[3][3]) {
  Plane rotation[3];
  Plane reflection[3];
  for (int line = 0; line < 3; ++line) {
    rotation[line] = all_of(segments[0][line], segments[1][(line + 1) % 3], segments[2][(line + 2) % 3]);
    reflection[line] = all_of(segments[0][line], segments[1][(line + 2) % 3], segments[2][(line + 1) % 3]);
  }
  for (int box = 0; box < 3; ++box) {
    for (int line = 0; line < 3; ++line) {
      segments[box][line] = rotation[(line + 3 - box) % 3] | reflection[(line + box) % 3];
    }
  }
}

/// The rest of the box loses a digit that is placed in one of its segments.
template <int Lines>
HWY_INLINE void restrict_to_placed(const Plane (&possible)[Lines], const Plane (&placed)[Lines],
                                   Plane (&segments)[Lines]) {
  for (int line = 0; line < Lines; ++line) {
    const int next = (line + 1) % Lines;
    segments[line] = and_neither(possible[line], placed[next], any_other<Lines>(placed, line, next));
  }
}

/// The planes that concern one digit in one box. The arrays start at the box's corner.
template <Shape S>
struct BoxView {
  Plane* candidates;
  Plane* unforced;
  const Plane* decided;
  Plane* is_placed;

  static HWY_INLINE BoxView of(BitPlanes<S>& planes, int digit, int band, int stack) {
    const int corner = band * S.rows * S.size + stack * S.columns;
    return {&planes.candidates[digit][corner], &planes.unforced[corner], &planes.decided[corner],
            &planes.is_placed[digit][band * S.rows + stack]};
  }

  /// Finds the digit's segments, leaving out the cells that other digits have been forced into.
  HWY_INLINE void read(Plane (&rows)[S.rows], Plane (&columns)[S.columns]) const {
    const Plane was_placed = *is_placed;
    Plane possible[S.rows][S.columns];
    Plane placed[S.rows][S.columns];
    Plane in_row[S.rows];
    Plane placed_in_row[S.rows];
    for (int row = 0; row < S.rows; ++row) {
      for (int column = 0; column < S.columns; ++column) {
        const int cell = row * S.size + column;
        possible[row][column] = and_either(candidates[cell], unforced[cell], was_placed);
        placed[row][column] = possible[row][column] & decided[cell];
        if (!displaces_twice) candidates[cell] = possible[row][column];
      }
      in_row[row] = any_among<S.columns>(possible[row]);
      placed_in_row[row] = any_among<S.columns>(placed[row]);
    }
    restrict_to_placed(in_row, placed_in_row, rows);
    Plane in_column[S.columns];
    Plane placed_in_column[S.columns];
    for (int column = 0; column < S.columns; ++column) {
      in_column[column] = any_among<S.rows, S.columns>(&possible[0][column]);
      placed_in_column[column] = any_among<S.rows, S.columns>(&placed[0][column]);
    }
    restrict_to_placed(in_column, placed_in_column, columns);
  }

  /// Keeps the digit where its row and column segments cross. If one of each is left, it is forced there.
  HWY_INLINE void write(const Plane (&kept_rows)[S.rows], const Plane (&kept_columns)[S.columns]) const {
    // Vectors may alias anything, so without copies they would be read again after every store.
    Plane rows[S.rows];
    Plane columns[S.columns];
    for (int row = 0; row < S.rows; ++row) rows[row] = kept_rows[row];
    for (int column = 0; column < S.columns; ++column) columns[column] = kept_columns[column];
    const Plane was_placed = *is_placed;
    *is_placed = Not(saturated_count<S.rows>(rows).several | saturated_count<S.columns>(columns).several);
    for (int place = 0; place < S.size; ++place) {
      const int row = place / S.columns;
      const int column = place % S.columns;
      const int cell = S.cell_in_box(place);
      const Plane was_unforced = unforced[cell];
      const Plane possible =
          displaces_twice ? and_either(candidates[cell], was_unforced, was_placed) : candidates[cell];
      candidates[cell] = all_of(possible, rows[row], columns[column]);
      unforced[cell] =
          and_either(was_unforced, any_other<S.rows>(rows, row), any_other<S.columns>(columns, column));
    }
  }
};

template <Shape S>
HWY_NOINLINE void propagate_digit(BitPlanes<S>& planes, int digit) {
  Plane bands[S.columns][S.rows][S.rows];
  Plane stacks[S.rows][S.columns][S.columns];
#pragma GCC unroll 1
  for (int band = 0; band < S.columns; ++band) {
    for (int stack = 0; stack < S.rows; ++stack) {
      BoxView<S>::of(planes, digit, band, stack).read(bands[band][stack], stacks[stack][band]);
    }
    keep_permutations(bands[band]);
  }
#pragma GCC unroll 1
  for (auto& segments : stacks) keep_permutations(segments);
#pragma GCC unroll 1
  for (int band = 0; band < S.columns; ++band) {
    for (int stack = 0; stack < S.rows; ++stack) {
      BoxView<S>::of(planes, digit, band, stack).write(bands[band][stack], stacks[stack][band]);
    }
  }
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

// Many boards as bit planes, which is how the kernel works on them. Like the other -inl files, this is
// included by kernel.cpp once for each instruction set.
//
// A chute is a band or a stack: the boxes that share their rows, or their columns. Those are its lines, and
// it has as many lines as boxes. A segment is the cells that a box shares with a line.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// A stack has the most segments, and the shortest. Each adds at most its spare digits, less one.
template <Shape S>
inline constexpr int score_bits = bits_for((S.size - S.rows - 1) * S.columns * S.columns);

/// Every bit of a board has a plane, so all of the grid's geometry is array indexing, and one instruction
/// makes one deduction in every lane:
///
///                                   lane 0  lane 1  lane 2  ...
///     candidates[0][0]  1 in r1c1?     1       0       1
///     candidates[0][1]  1 in r1c2?     0       0       1
///     ...
///     candidates[8][80] 9 in r9c9?     1       1       0
///
/// Digits are counted from 0 here.
///
/// A digit that has one place left in a box is forced into that cell, and displaces the other digits there.
/// Their planes are not updated until they are next written anyway, because stores limit a round's speed.
/// Until then, a candidate counts only if its cell is `unforced` or its digit `is_placed` in the box.
template <Shape S>
struct BitPlanes {
  /// Bitmaps are padded. The stride is odd, so that a cell's digits fall in different sets of the cache.
  static constexpr int digit_stride = 16 * parts_of(S.cells, 16) + 1;

  Plane candidates[std::max(S.size, low_digits)][digit_stride];
  Plane guess[8 * S.guess_bytes];
  Plane padding;                    ///< For the bits of a board that mean nothing.
  Plane decided[S.cells];           ///< The cell had one candidate at most when they were last counted.
  Plane unforced[S.cells];          ///< No digit has been forced into the cell during this round.
  Plane is_placed[S.size][S.size];  ///< By digit and box: the digit has been forced into a cell there.
  Plane has_choice[S.chutes];       ///< Some segment of the chute has more digits than cells.
  Number<score_bits<S>> scores[S.chutes];  ///< The lower, the better the chute is for a guess.
  Plane viable;  ///< No house or segment has been found short of digits during this round.

  HWY_INLINE void start_round() {
    viable = all_lanes();
    for (Plane& cell : unforced) cell = all_lanes();
    for (auto& boxes : is_placed) {
      for (Plane& box : boxes) box = no_lanes();
    }
  }
};

/// The lanes of each segment of a box. `cells` starts at the box's corner, and its rows are `Stride` apart.
template <int Stride, int Rows, int Columns>
HWY_INLINE void find_segments(const Plane* cells, Plane (&rows)[Rows], Plane (&columns)[Columns]) {
  for (int row = 0; row < Rows; ++row) rows[row] = any_among<Columns>(cells + row * Stride);
  for (int column = 0; column < Columns; ++column) columns[column] = any_among<Rows, Stride>(cells + column);
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

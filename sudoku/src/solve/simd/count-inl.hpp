// Counts each cell's candidates, between passes and at the end of a round, and verifies finished grids.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

template <Shape S>
HWY_NOINLINE void find_decided(BitPlanes<S>& planes) {
#pragma GCC unroll 1
  for (int cell = 0; cell < S.cells; ++cell) {
    const SaturatedCount digits =
        saturated_count<S.size, BitPlanes<S>::digit_stride>(&planes.candidates[0][cell]);
    planes.decided[cell] = Not(digits.several & planes.unforced[cell]);
  }
}

struct Progress {
  Plane viable;      ///< As in `BitPlanes`, and every cell has a candidate.
  Plane advancing;   ///< Some cell has just been decided.
  Plane unfinished;  ///< Some cell is undecided.
};

/// Removes the displaced candidates from their planes, and then counts each cell's candidates.
template <Shape S>
HWY_NOINLINE Progress count_candidates(BitPlanes<S>& planes) {
  Progress progress{planes.viable, no_lanes(), no_lanes()};
#pragma GCC unroll 1
  for (int box = 0; box < S.size; ++box) {
    Plane is_placed[S.size];
    for (int digit = 0; digit < S.size; ++digit) is_placed[digit] = planes.is_placed[digit][box];
#pragma GCC unroll 1
    for (int place = 0; place < S.size; ++place) {
      const int cell = S.box_corner(box) + S.cell_in_box(place);
      const Plane unforced = planes.unforced[cell];
      Plane live[S.size];
      for (int digit = 0; digit < S.size; ++digit) {
        live[digit] = and_either(planes.candidates[digit][cell], unforced, is_placed[digit]);
        planes.candidates[digit][cell] = live[digit];
      }
      const SaturatedCount digits = saturated_count<S.size>(live);
      progress.viable &= digits.any;
      progress.advancing |= Not(planes.decided[cell] | digits.several);
      progress.unfinished |= digits.several;
    }
  }
  return progress;
}

/// The lanes in which every house has every digit. A pass can decide cells that clash with each other, so
/// a grid with one candidate in each cell is a solution only if this holds too.
template <Shape S>
HWY_NOINLINE Plane houses_complete(const BitPlanes<S>& planes, const ExtraHouses& extra_houses) {
  Plane complete = all_lanes();
#pragma GCC unroll 1
  for (int digit = 0; digit < S.size; ++digit) {
    const Plane* cells = planes.candidates[digit];
    for (int house = 0; house < S.size; ++house) {
      Plane rows[S.rows];
      Plane columns[S.columns];
      find_segments<S.size>(cells + S.box_corner(house), rows, columns);
      complete &= all_of(any_among<S.size>(cells + house * S.size), any_among<S.size, S.size>(cells + house),
                         any_among<S.rows>(rows));
    }
    for (const House& house : extra_houses) {
      Plane present = no_lanes();
      for (int place = 0; place < S.size; ++place) present |= cells[house[place]];
      complete &= present;
    }
  }
  return complete;
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

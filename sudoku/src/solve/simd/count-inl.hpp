// Counts each cell's candidates, between passes and at the end of a round, and verifies finished grids.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

HWY_NOINLINE void find_decided(BitPlanes& planes) {
#pragma GCC unroll 1
  for (int cell = 0; cell < cell_count; ++cell) {
    planes.decided[cell] =
        Not(saturated_count<cell_count>(&planes.candidate(0, cell)).several & planes.unforced[cell]);
  }
}

struct Progress {
  Plane viable;      ///< Every cell has a candidate.
  Plane advancing;   ///< Some cell has just been decided.
  Plane unfinished;  ///< Some cell is undecided.
};

/// Removes the displaced candidates from their planes, and then counts each cell's candidates.
HWY_NOINLINE Progress count_candidates(BitPlanes& planes) {
  Progress progress{all_lanes(), no_lanes(), no_lanes()};
#pragma GCC unroll 1
  for (int box = 0; box < 9; ++box) {
    Plane unplaced[digit_count];
    for (int digit = 0; digit < digit_count; ++digit) unplaced[digit] = planes.unplaced[digit][box];
#pragma GCC unroll 1
    for (const int cell : cells_of_box[box]) {
      const Plane unforced = planes.unforced[cell];
      Plane live[digit_count];
#pragma GCC unroll 9
      for (int digit = 0; digit < digit_count; ++digit) {
        live[digit] = unless_displaced(planes.candidate(digit, cell), unforced, unplaced[digit]);
        planes.candidate(digit, cell) = live[digit];
      }
      const Number<4> count = count_nine<3, 1>(live);
      const Plane several = any_of(count.bits[1], count.bits[2], count.bits[3]);
      progress.viable = and_either(progress.viable, count.bits[0], several);
      progress.advancing |= AndNot(planes.decided[cell], Not(several));
      progress.unfinished |= several;
      planes.decided[cell] = Not(several);
      planes.has_few[cell] = AndNot(count.bits[2], count.bits[1]);
      planes.is_bivalue[cell] = and_neither(count.bits[1], count.bits[0], count.bits[2]);
    }
  }
  return progress;
}

/// The lanes in which every house has every digit. A pass can decide cells that clash with each other, so
/// a grid with one candidate in each cell is a solution only if this holds too.
HWY_NOINLINE Plane houses_complete(BitPlanes& planes, const ExtraHouses& extra_houses) {
  Plane complete = all_lanes();
#pragma GCC unroll 1
  for (int digit = 0; digit < digit_count; ++digit) {
    const Plane* cells = &planes.candidate(digit, 0);
    const auto triad = [&](int first, int step) HWY_ATTR {
      return any_of(cells[first], cells[first + step], cells[first + 2 * step]);
    };
#pragma GCC unroll 9
    for (int house = 0; house < 9; ++house) {
      const int row = 9 * house;
      const int box = box_corner(house / 3, house % 3);
      complete &= all_of(any_of(triad(row, 1), triad(row + 3, 1), triad(row + 6, 1)),
                         any_of(triad(house, 9), triad(house + 27, 9), triad(house + 54, 9)),
                         any_of(triad(box, 1), triad(box + 9, 1), triad(box + 18, 1)));
    }
    for (const House& house : extra_houses) {
      Plane present = no_lanes();
      for (const Cell cell : house) present |= cells[cell];
      complete &= present;
    }
  }
  return complete;
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

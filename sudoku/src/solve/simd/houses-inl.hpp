// Naked and hidden singles in a house of any shape, such as a diagonal or a window.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

HWY_NOINLINE void apply_house(BitPlanes& planes, const House& house) {
  Plane live[9][digit_count];
  Plane undecided[9];
#pragma GCC unroll 1
  for (int place = 0; place < 9; ++place) {
#pragma GCC unroll 9
    for (int digit = 0; digit < digit_count; ++digit) {
      live[place][digit] = live_candidate(planes, digit, house[place]);
    }
    undecided[place] = saturated_count(live[place]).several;
  }

  Plane placed[digit_count];
  Plane has_one_place[digit_count];
  Plane complete = all_lanes();
#pragma GCC unroll 9
  for (int digit = 0; digit < digit_count; ++digit) {
    placed[digit] = no_lanes();
#pragma GCC unroll 9
    for (int place = 0; place < 9; ++place) placed[digit] |= AndNot(undecided[place], live[place][digit]);
    const SaturatedCount places = saturated_count<digit_count>(&live[0][digit]);
    has_one_place[digit] = Not(places.several);
    complete &= places.any;
  }

#pragma GCC unroll 1
  for (int place = 0; place < 9; ++place) {
    Plane has_hidden_single = no_lanes();  // Some digit has no other place.
#pragma GCC unroll 9
    for (int digit = 0; digit < digit_count; ++digit) {
      has_hidden_single = or_both(has_hidden_single, live[place][digit], has_one_place[digit]);
    }
    Plane* cell = &planes.candidate(0, house[place]);
#pragma GCC unroll 9
    for (int digit = 0; digit < digit_count; ++digit) {
      const Plane excluded =
          or_both(AndNot(has_one_place[digit], has_hidden_single), placed[digit], undecided[place]);
      cell[digit * cell_count] = AndNot(excluded, live[place][digit]);
    }
  }
  // Where a digit has no place, an empty cell tells the rest of the round that the board has failed.
  for (int digit = 0; digit < digit_count; ++digit) planes.candidate(digit, house[0]) &= complete;
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

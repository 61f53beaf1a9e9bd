// Naked and hidden singles in a house of any shape, such as a diagonal or a window.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

HWY_NOINLINE void apply_house(Sheet& sheet, const House& house) {
  Plane live[9][digit_count];
  Plane undecided[9];
#pragma GCC unroll 1
  for (int place = 0; place < 9; ++place) {
#pragma GCC unroll 9
    for (int digit = 0; digit < digit_count; ++digit) {
      live[place][digit] = live_candidate(sheet, digit, house[place]);
    }
    undecided[place] = presence_in(live[place]).several;
  }

  Plane placed[digit_count];
  Plane has_one_place[digit_count];
  Plane complete = all_lanes();
#pragma GCC unroll 9
  for (int digit = 0; digit < digit_count; ++digit) {
    placed[digit] = no_lanes();
#pragma GCC unroll 9
    for (int place = 0; place < 9; ++place) placed[digit] |= AndNot(undecided[place], live[place][digit]);
    const Presence places = presence_in<digit_count>(&live[0][digit]);
    has_one_place[digit] = Not(places.several);
    complete &= places.any;
  }

#pragma GCC unroll 1
  for (int place = 0; place < 9; ++place) {
    Plane is_wanted = no_lanes();  // Some digit has no other place.
#pragma GCC unroll 9
    for (int digit = 0; digit < digit_count; ++digit) {
      is_wanted = or_both(is_wanted, live[place][digit], has_one_place[digit]);
    }
    Plane* cell = &sheet.candidate(0, house[place]);
#pragma GCC unroll 9
    for (int digit = 0; digit < digit_count; ++digit) {
      const Plane barred = or_both(AndNot(has_one_place[digit], is_wanted), placed[digit], undecided[place]);
      cell[digit * cell_count] = AndNot(barred, live[place][digit]);
    }
  }
  // Where a digit has no place, an empty cell tells the rest of the round that the board has failed.
  for (int digit = 0; digit < digit_count; ++digit) sheet.candidate(digit, house[0]) &= complete;
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

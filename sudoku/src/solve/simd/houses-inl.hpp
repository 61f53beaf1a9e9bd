// Naked and hidden singles in a house of any shape, such as a diagonal or a window.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

template <Shape S>
HWY_NOINLINE void apply_house(BitPlanes<S>& planes, const House& house) {
  constexpr int size = S.size;
  Plane live[size][size];
  Plane undecided[size];
#pragma GCC unroll 1
  for (int place = 0; place < size; ++place) {
    const int cell = house[place];
    for (int digit = 0; digit < size; ++digit) {
      live[place][digit] = and_either(planes.candidates[digit][cell], planes.unforced[cell],
                                      planes.is_placed[digit][S.box_of(cell)]);
    }
    undecided[place] = saturated_count<size>(live[place]).several;
  }

  Plane placed[size];
  Plane has_one_place[size];
  for (int digit = 0; digit < size; ++digit) {
    placed[digit] = no_lanes();
    for (int place = 0; place < size; ++place) placed[digit] |= AndNot(undecided[place], live[place][digit]);
    const SaturatedCount places = saturated_count<size, size>(&live[0][digit]);
    has_one_place[digit] = Not(places.several);
    planes.viable &= places.any;
  }

#pragma GCC unroll 1
  for (int place = 0; place < size; ++place) {
    Plane has_hidden_single = no_lanes();  // Some digit has no other place.
    for (int digit = 0; digit < size; ++digit) {
      has_hidden_single = or_both(has_hidden_single, live[place][digit], has_one_place[digit]);
    }
    const int cell = house[place];
    for (int digit = 0; digit < size; ++digit) {
      const Plane excluded =
          or_both(AndNot(has_one_place[digit], has_hidden_single), placed[digit], undecided[place]);
      planes.candidates[digit][cell] = AndNot(excluded, live[place][digit]);
    }
  }
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

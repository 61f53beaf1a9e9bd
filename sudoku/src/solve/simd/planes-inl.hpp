// Many boards as bit planes, which is how the kernel works on them. Like the other -inl files, this is
// included by kernel.cpp once for each instruction set.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using hn::AndNot;  // AndNot(a, b) is b without a.
using hn::Not;

/// A plane has one bit for each lane. Highway's AVX3_DL target is used for the kernel on 256-bit vectors.
using PlaneTag = hn::CappedTag<std::uint64_t, (HWY_TARGET == HWY_AVX3_DL ? max_lanes / 2 : max_lanes) / 64>;
using Plane = hn::Vec<PlaneTag>;
inline constexpr int lane_count = 8 * sizeof(Plane);

HWY_INLINE Plane no_lanes() { return hn::Zero(PlaneTag()); }
HWY_INLINE Plane all_lanes() { return Not(no_lanes()); }
HWY_INLINE bool is_empty(Plane lanes) { return hn::AllTrue(PlaneTag(), lanes == no_lanes()); }

/// Every bit of a Board has a plane, so all of the grid's geometry is array indexing, and one instruction
/// makes one deduction in every lane:
///
///                                  lane 0  lane 1  lane 2  ...
///     candidate(0, 0)  1 in r1c1?     1       0       1
///     candidate(0, 1)  1 in r1c2?     0       0       1
///     ...
///     candidate(8, 80) 9 in r9c9?     1       1       0
///
/// Digits are counted from 0 here.
///
/// A digit that has one place left in a box is forced into that cell, and displaces the other digits there.
/// Their planes are not updated until they are next written anyway, because stores limit a round's speed.
/// Until then, `unless_displaced` gives the true candidates from `unforced` and `unplaced`.
struct BitPlanes {
  Plane bits[8 * board_bytes];
  Plane decided[cell_count];       ///< The cell had one candidate at most when they were last counted.
  Plane is_bivalue[cell_count];    ///< It has two candidates at the end of the round.
  Plane has_few[cell_count];       ///< It has two or three.
  Plane unforced[cell_count];      ///< No digit has been forced into the cell during this round.
  Plane unplaced[digit_count][9];  ///< By box: the digit has not been forced into a cell there.

  HWY_INLINE Plane& candidate(int digit, int cell) { return bits[digit * cell_count + cell]; }
  HWY_INLINE Plane& branch_cell_bit(int bit) { return bits[8 * branch_cell_byte + bit]; }

  HWY_INLINE void clear_forced_cells() {
    for (Plane& cell : unforced) cell = all_lanes();
    for (auto& boxes : unplaced) {
      for (Plane& box : boxes) box = all_lanes();
    }
  }
};

/// The two indices below 3 that are not `index`.
constexpr int next(int index) { return (index + 1) % 3; }
constexpr int previous(int index) { return (index + 2) % 3; }

/// The lanes that are in one of the two planes other than `three[index]`.
HWY_INLINE Plane others(const Plane (&three)[3], int index) {
  return three[next(index)] | three[previous(index)];
}

constexpr int box_corner(int band, int stack) { return 27 * band + 3 * stack; }
constexpr int cell_in_box(int place) { return place / 3 * 9 + place % 3; }  ///< From its corner.
constexpr int box_of(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

inline constexpr auto cells_of_box = [] {
  std::array<std::array<std::uint8_t, 9>, 9> cells{};
  for (int box = 0; box < 9; ++box) {
    for (int place = 0; place < 9; ++place) {
      cells[box][place] = box_corner(box / 3, box % 3) + cell_in_box(place);
    }
  }
  return cells;
}();

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

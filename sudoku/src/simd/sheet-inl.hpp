// Many boards, bit-sliced: the form in which the kernel works on them.
// Like the other -inl files, this is included by kernel.cpp once for each instruction set.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using hn::AndNot;  // AndNot(a, b) is b without a.
using hn::Not;

/// One bit for each lane. It stops at 256 bits, where a sheet still fits the first-level cache.
using PlaneTag = hn::CappedTag<std::uint64_t, max_lanes / 64>;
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
struct Sheet {
  Plane planes[8 * sizeof(Board)];
  Plane undecided[cell_count];  ///< The cell had two candidates or more when they were last counted.
  Plane unclaimed[cell_count];  ///< No digit has been forced into the cell during the current pass.

  HWY_INLINE Plane& candidate(int digit, int cell) { return planes[digit * cell_count + cell]; }
  HWY_INLINE Plane& branch_cell_bit(int bit) { return planes[8 * offsetof(Board, branch_cell) + bit]; }
};

/// The two indices below 3 that are not `index`.
constexpr int next(int index) { return (index + 1) % 3; }
constexpr int previous(int index) { return (index + 2) % 3; }

/// The lanes that are in one of the two planes other than `three[index]`.
HWY_INLINE Plane others(const Plane (&three)[3], int index) {
  return three[next(index)] | three[previous(index)];
}

constexpr int box_corner(int band, int stack) { return 27 * band + 3 * stack; }

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

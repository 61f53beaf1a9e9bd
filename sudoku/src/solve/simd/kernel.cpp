// A round of the simd engine. Highway compiles this file once for each instruction set. The build
// unrolls every short loop, unless a pragma says that its body is long enough already.
#include "solve/simd/kernel.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

#include "core/implied_houses.hpp"

// Vectors of unknown size cannot be kept in arrays, so processors with SVE run the NEON kernel. SSE4 adds
// nothing that the SSSE3 kernel needs.
#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// The one-lane fallback is the one that every compiler builds, and it is built even beside a better baseline.
#define HWY_BROKEN_EMU128 1
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_WANT_AVX3_DL

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/simd/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

#include "solve/simd/gates-inl.hpp"

#include "solve/simd/number-inl.hpp"

#include "solve/simd/planes-inl.hpp"

#include "solve/simd/branch-inl.hpp"
#include "solve/simd/convert-inl.hpp"
#include "solve/simd/count-inl.hpp"
#include "solve/simd/houses-inl.hpp"
#include "solve/simd/propagate-inl.hpp"
#include "solve/simd/subsets-inl.hpp"
#include "solve/simd/transpose-inl.hpp"

namespace dlx::sudoku::simd::HWY_NAMESPACE {

// Every round does the same steps, so a puzzle's search never depends on what the other lanes hold.
inline constexpr int passes_per_round = 5;
inline constexpr int passes_before_subsets = 2;

/// A grid with tall boxes is transposed on its way in and out, so it shares the code for wide ones.
template <Shape S>
class VectorKernel final : public Kernel {
 public:
  explicit VectorKernel(const Rules& rules)
      : is_transposed_(rules.box()->rows != S.rows), extra_houses_(implied_houses(rules)) {
    extra_houses_.insert(extra_houses_.begin(), rules.houses().begin() + 3 * S.size, rules.houses().end());
    for (House& house : extra_houses_) {
      for (Cell& cell : house) cell = own_cell(cell);
    }
  }

  [[nodiscard]] int lanes() const override { return lane_count; }
  [[nodiscard]] Shape shape() const override { return S; }

  LaneBoard board(int lane) override { return boards_.board(lane); }

  RoundResult run_round(const LaneSet& busy_lanes) override {
    load_planes(boards_, byte_planes_.data());
    apply_guesses(planes_);
    planes_.start_round();
    for (int pass = 0; pass < passes_per_round; ++pass) {
      if (pass == passes_before_subsets) apply_subsets(planes_);
      find_decided(planes_);
      for (int digit = 0; digit < S.size; ++digit) propagate_digit(planes_, digit);
      for (const House& house : extra_houses_) apply_house(planes_, house);
    }
    const Progress progress = count_candidates(planes_);

    const Plane busy = hn::Load(PlaneTag(), busy_lanes.words.data());
    const Plane open = busy & progress.viable & progress.unfinished;
    const Plane filled = AndNot(progress.unfinished, busy & progress.viable);
    // A grid that was full before the last pass has been checked by it.
    const bool are_checked = is_empty(filled & progress.advancing);
    const Plane solved = are_checked ? filled : filled & houses_complete(planes_, extra_houses_);
    Plane stalled = AndNot(progress.advancing, open);
    if (!is_empty(stalled)) stalled = choose_guesses(planes_, stalled);
    store_planes(byte_planes_.data(), boards_);

    RoundResult result;
    hn::Store(solved, PlaneTag(), result.solved.words.data());
    hn::Store(AndNot(open | solved, busy), PlaneTag(), result.failed.words.data());
    hn::Store(stalled, PlaneTag(), result.stalled.words.data());
    return result;
  }

  void read_givens(GridView givens, int lane) override {
    if (is_transposed_) transpose(givens.data(), transposed_.data());
    grid_to_board<S>(is_transposed_ ? transposed_.data() : givens.data(), boards_.board(lane));
  }

  void exclude(Cell cell, Digit digit, int lane) override {
    remove_candidate<S>(boards_.board(lane), own_cell(cell), digit - 1);
  }

  void write_solution(int lane, std::span<Digit> solution) override {
    board_to_grid<S>(boards_.board(lane), is_transposed_ ? transposed_.data() : solution.data());
    if (is_transposed_) transpose(transposed_.data(), solution.data());
  }

 private:
  [[nodiscard]] Cell own_cell(Cell cell) const {
    return is_transposed_ ? cell % S.size * S.size + cell / S.size : cell;
  }

  void transpose(const Digit* from, Digit* to) const {
    for (Cell cell = 0; cell < S.cells; ++cell) to[cell] = from[own_cell(cell)];
  }

  alignas(64) BitPlanes<S> planes_;
  LaneBoards boards_{S.strips()};
  std::vector<BytePlanes> byte_planes_ = planes_by_byte(planes_);
  bool is_transposed_;
  ExtraHouses extra_houses_;
  std::array<Digit, S.cells> transposed_{};
};

/// Each shape takes a second to compile for each instruction set. So a set that has another to fall back on
/// leaves to it the shapes that are rare, or that it would not speed up.
constexpr bool is_built(Shape shape) {
  if (HWY_TARGET == HWY_AVX3_DL) return shape.size == 9;
  return shape.columns <= 4 || (HWY_TARGET != HWY_AVX3 && HWY_TARGET != HWY_SSSE3);
}

/// Goes through the shapes, from 2x2 to 4x4, until one is that of the rules.
template <int Rows = 2, int Columns = 2>
std::unique_ptr<Kernel> make_kernel_from(const Rules& rules) {
  if constexpr (Rows * Rows > largest_size) {
    return nullptr;
  } else if constexpr (Rows * Columns > largest_size) {
    return make_kernel_from<Rows + 1, Rows + 1>(rules);
  } else {
    if constexpr (is_built({Rows, Columns})) {
      if (rules.box() == BoxShape{Rows, Columns} || rules.box() == BoxShape{Columns, Rows}) {
        return std::make_unique<VectorKernel<Shape{Rows, Columns}>>(rules);
      }
    }
    return make_kernel_from<Rows, Columns + 1>(rules);
  }
}

std::unique_ptr<Kernel> make_vector_kernel(const Rules& rules) { return make_kernel_from(rules); }

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace dlx::sudoku::simd {

// Highway's own dispatch would need its shared library, which spends 5 ms timing the clock as it loads.
std::vector<InstructionSet> usable_instruction_sets() {
  std::vector<InstructionSet> sets;
  const auto add_if_usable = [&](std::string_view name, bool runs, MakeKernel make) {
    if (runs && make != nullptr) sets.push_back({name, make});
  };
#if HWY_ARCH_X86
  const bool ssse3 = __builtin_cpu_supports("ssse3");
  const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq");
  const bool avx512_dl = avx512 && __builtin_cpu_supports("avx512vbmi") &&
                         __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg") &&
                         __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("gfni");
  // Zen 4 runs a 512-bit instruction as two halves, so there the wider planes only cost cache.
  const bool runs_in_halves = __builtin_cpu_is("amdfam19h");
  add_if_usable("avx512", avx512, HWY_CHOOSE_AVX3(make_vector_kernel));
  add_if_usable("avx512-256", avx512_dl, HWY_CHOOSE_AVX3_DL(make_vector_kernel));
  if (runs_in_halves) std::ranges::reverse(sets);
  add_if_usable("avx2", avx2, HWY_CHOOSE_AVX2(make_vector_kernel));
  add_if_usable("sse4", sse4, HWY_CHOOSE_SSSE3(make_vector_kernel));
  add_if_usable("ssse3", ssse3, HWY_CHOOSE_SSSE3(make_vector_kernel));
#elif HWY_ARCH_ARM_A64
  add_if_usable("neon", true, HWY_CHOOSE_NEON(make_vector_kernel));
#endif
  add_if_usable("scalar", true, &N_SCALAR::make_vector_kernel);
  return sets;
}

}  // namespace dlx::sudoku::simd

#endif

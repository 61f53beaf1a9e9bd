// A round of the simd engine. Highway compiles this file once for each instruction set.
#include "simd/kernel.hpp"

#include <bit>
#include <cstddef>
#include <cstring>

// Vectors of unknown size cannot be kept in arrays. Processors with SVE run the NEON kernel.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// The one-lane fallback is the one that every compiler builds, and it is built even beside a better baseline.
#define HWY_BROKEN_EMU128 1
#define HWY_COMPILE_ALL_ATTAINABLE

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

#include "simd/sheet-inl.hpp"

#include "simd/number-inl.hpp"

#include "simd/branch-inl.hpp"
#include "simd/convert-inl.hpp"
#include "simd/propagate-inl.hpp"
#include "simd/transpose-inl.hpp"
#include "simd/triples-inl.hpp"

namespace dlx::sudoku::simd::HWY_NAMESPACE {

// Every round is the same, whatever the other lanes hold: that keeps a puzzle's search its own.
inline constexpr int passes_per_round = 5;
inline constexpr int passes_before_triples = 2;

class VectorKernel final : public Kernel {
 public:
  [[nodiscard]] int lanes() const override { return lane_count; }

  RoundResult run_round(Board* const* boards, const LaneSet& busy_lanes) override {
    load_sheet(boards, sheet_);
    Progress progress = review_cells<false>(sheet_);
    for (int pass = 0; pass < passes_per_round; ++pass) {
      if (pass == passes_before_triples) apply_triples(sheet_);
      progress = propagate(sheet_);
    }

    const Plane busy = hn::Load(PlaneTag(), busy_lanes.words.data());
    const Plane open = busy & progress.viable & progress.unfinished;
    const Plane filled = AndNot(progress.unfinished, busy & progress.viable);
    const Plane solved = is_empty(filled) ? filled : filled & houses_complete(sheet_);
    const Plane stalled = AndNot(progress.advancing, open);
    if (!is_empty(stalled)) choose_branch_cells(sheet_);
    store_sheet(sheet_, boards);

    RoundResult result;
    hn::Store(solved, PlaneTag(), result.solved.words.data());
    hn::Store(AndNot(open | solved, busy), PlaneTag(), result.failed.words.data());
    hn::Store(stalled, PlaneTag(), result.stalled.words.data());
    return result;
  }

  void read_givens(GridView givens, Board& board) const override { grid_to_board(givens.data(), board); }

  void write_solution(const Board& solved, std::span<Digit> solution) const override {
    board_to_grid(solved, solution.data());
  }

 private:
  alignas(64) Sheet sheet_;
};

std::unique_ptr<Kernel> make_vector_kernel() { return std::make_unique<VectorKernel>(); }

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace dlx::sudoku::simd {

// Highway's own dispatch would need its shared library, which spends 5 ms timing the clock as it loads.
std::vector<InstructionSet> usable_instruction_sets() {
  std::vector<InstructionSet> sets;
  const auto offer = [&](std::string_view name, bool runs, std::unique_ptr<Kernel> (*make)()) {
    if (runs && make != nullptr) sets.push_back({name, make});
  };
#if HWY_ARCH_X86
  const bool ssse3 = __builtin_cpu_supports("ssse3");
  const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq");
  offer("avx512", avx512, HWY_CHOOSE_AVX3(make_vector_kernel));
  offer("avx2", avx2, HWY_CHOOSE_AVX2(make_vector_kernel));
  offer("sse4", sse4, HWY_CHOOSE_SSE4(make_vector_kernel));
  offer("ssse3", ssse3, HWY_CHOOSE_SSSE3(make_vector_kernel));
#elif HWY_ARCH_ARM_A64
  offer("neon", true, HWY_CHOOSE_NEON(make_vector_kernel));
#endif
  offer("scalar", true, &N_SCALAR::make_vector_kernel);
  return sets;
}

}  // namespace dlx::sudoku::simd

#endif

// A round of the simd engine. Highway compiles this file once for each instruction set.
#include "solve/simd/kernel.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

// Vectors of unknown size cannot be kept in arrays. Processors with SVE run the NEON kernel.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// The one-lane fallback is the one that every compiler builds, and it is built even beside a better baseline.
#define HWY_BROKEN_EMU128 1
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_WANT_AVX3_DL

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/simd/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

#include "solve/simd/planes-inl.hpp"

#include "solve/simd/gates-inl.hpp"

#include "solve/simd/number-inl.hpp"

#include "solve/simd/branch-inl.hpp"
#include "solve/simd/convert-inl.hpp"
#include "solve/simd/count-inl.hpp"
#include "solve/simd/houses-inl.hpp"
#include "solve/simd/propagate-inl.hpp"
#include "solve/simd/transpose-inl.hpp"
#include "solve/simd/triples-inl.hpp"

namespace dlx::sudoku::simd::HWY_NAMESPACE {

// Every round does the same steps, so a puzzle's search never depends on what the other lanes hold.
inline constexpr int passes_per_round = 5;
inline constexpr int passes_before_triples = 2;

class VectorKernel final : public Kernel {
 public:
  explicit VectorKernel(ExtraHouses houses) : extra_houses_(std::move(houses)) {}

  [[nodiscard]] int lanes() const override { return lane_count; }

  LaneBoard board(int lane) override { return boards_.board(lane); }

  RoundResult run_round(const LaneSet& busy_lanes) override {
    load_planes(boards_, planes_);
    planes_.clear_forced_cells();
    for (int pass = 0; pass < passes_per_round; ++pass) {
      if (pass == passes_before_triples) apply_triples(planes_);
      find_decided(planes_);
      propagate(planes_);
      for (const House& house : extra_houses_) apply_house(planes_, house);
    }
    const Progress progress = count_candidates(planes_);

    const Plane busy = hn::Load(PlaneTag(), busy_lanes.words.data());
    const Plane open = busy & progress.viable & progress.unfinished;
    const Plane filled = AndNot(progress.unfinished, busy & progress.viable);
    const Plane solved = is_empty(filled) ? filled : filled & houses_complete(planes_, extra_houses_);
    const Plane stalled = AndNot(progress.advancing, open);
    if (!is_empty(stalled)) choose_branch_cells(planes_);
    store_planes(planes_, boards_);

    RoundResult result;
    hn::Store(solved, PlaneTag(), result.solved.words.data());
    hn::Store(AndNot(open | solved, busy), PlaneTag(), result.failed.words.data());
    hn::Store(stalled, PlaneTag(), result.stalled.words.data());
    return result;
  }

  void read_givens(GridView givens, int lane) override { grid_to_board(givens.data(), boards_.board(lane)); }

  void write_solution(int lane, std::span<Digit> solution) override {
    board_to_grid(boards_.board(lane), solution.data());
  }

 private:
  ExtraHouses extra_houses_;
  LaneBoards boards_;
  alignas(64) BitPlanes planes_;
};

std::unique_ptr<Kernel> make_vector_kernel(const ExtraHouses& houses) {
  return std::make_unique<VectorKernel>(houses);
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace dlx::sudoku::simd {

// Highway's own dispatch would need its shared library, which spends 5 ms timing the clock as it loads.
std::vector<InstructionSet> usable_instruction_sets() {
  std::vector<InstructionSet> sets;
  const auto add_if_usable = [&](std::string_view name, bool runs,
                                 std::unique_ptr<Kernel> (*make)(const ExtraHouses&)) {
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
  add_if_usable("sse4", sse4, HWY_CHOOSE_SSE4(make_vector_kernel));
  add_if_usable("ssse3", ssse3, HWY_CHOOSE_SSSE3(make_vector_kernel));
#elif HWY_ARCH_ARM_A64
  add_if_usable("neon", true, HWY_CHOOSE_NEON(make_vector_kernel));
#endif
  add_if_usable("scalar", true, &N_SCALAR::make_vector_kernel);
  return sets;
}

}  // namespace dlx::sudoku::simd

#endif

// The vector half of the simd engine: it advances one board in each lane, and knows nothing of the search.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/rules.hpp>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "solve/simd/board.hpp"

namespace dlx::sudoku::simd {

/// The houses besides the rows, columns and boxes, which are built into the kernel.
using House = std::vector<Cell>;
using ExtraHouses = std::vector<House>;

inline constexpr int max_lanes = simd_batch_size.least;

struct LaneSet {
  alignas(64) std::array<std::uint64_t, max_lanes / 64> words{};

  void insert(int lane) { words[lane / 64U] |= std::uint64_t{1} << lane % 64U; }
  void erase(int lane) { words[lane / 64U] &= ~(std::uint64_t{1} << lane % 64U); }
  [[nodiscard]] bool contains(int lane) const { return (words[lane / 64U] >> lane % 64U & 1) != 0; }

  /// Visits the lanes that were in the set at the call; `visit` may change the set.
  template <class Visitor>
  void for_each(Visitor visit) const {
    int first_lane = 0;
    for (std::uint64_t word : std::array(words)) {
      for (; word != 0; word &= word - 1) visit(first_lane + std::countr_zero(word));
      first_lane += 64;
    }
  }
};

/// Disjoint sets of busy lanes. Any other busy lane is still making progress.
struct RoundResult {
  LaneSet solved;
  LaneSet failed;
  LaneSet stalled;  ///< Their boards have a new guess.
};

class Kernel {
 public:
  virtual ~Kernel() = default;

  [[nodiscard]] virtual int lanes() const = 0;
  [[nodiscard]] virtual Shape shape() const = 0;

  /// The kernel holds one board for every lane, busy or not.
  virtual LaneBoard board(int lane) = 0;

  /// Removes impossible candidates from the boards.
  /// What happens to a board depends on that board alone, and is the same on every instruction set.
  virtual RoundResult run_round(const LaneSet& busy) = 0;

  virtual void read_givens(GridView givens, int lane) = 0;
  virtual void exclude(Cell cell, Digit digit, int lane) = 0;
  virtual void write_solution(int lane, std::span<Digit> solution) = 0;
};

/// Returns nothing for a shape that is left to the next instruction set.
using MakeKernel = std::unique_ptr<Kernel> (*)(const Rules&);

struct InstructionSet {
  std::string_view name;
  MakeKernel make_kernel;
};

/// The instruction sets that were compiled and that this processor runs, best first.
std::vector<InstructionSet> usable_instruction_sets();

/// A kernel for the instruction set in use. The rules must pass `fits_simd`.
std::unique_ptr<Kernel> make_kernel(const Rules& rules);

}  // namespace dlx::sudoku::simd

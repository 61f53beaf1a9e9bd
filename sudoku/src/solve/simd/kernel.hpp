// The vector half of the simd engine: it advances one board in each lane, and knows nothing of the search.
#pragma once

#include <dlx/sudoku/rules.hpp>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "solve/simd/board.hpp"
#include "solve/simd/extra_houses.hpp"
#include "solve/simd/lane_set.hpp"

namespace dlx::sudoku::simd {

/// Disjoint sets of busy lanes. Any other busy lane is still making progress.
struct RoundResult {
  LaneSet solved;
  LaneSet failed;
  LaneSet stalled;  ///< Their boards have a branch cell.
};

class Kernel {
 public:
  virtual ~Kernel() = default;

  [[nodiscard]] virtual int lanes() const = 0;

  /// The kernel holds one board for every lane, busy or not.
  virtual LaneBoard board(int lane) = 0;

  /// Removes impossible candidates from the boards.
  /// What happens to a board depends on that board alone, and is the same on every instruction set.
  virtual RoundResult run_round(const LaneSet& busy) = 0;

  virtual void read_givens(GridView givens, int lane) = 0;
  virtual void write_solution(int lane, std::span<Digit> solution) = 0;
};

struct InstructionSet {
  std::string_view name;
  std::unique_ptr<Kernel> (*make_kernel)(const ExtraHouses&);
};

/// Those that were compiled and that this processor runs, best first.
std::vector<InstructionSet> usable_instruction_sets();

/// A kernel for the instruction set in use. The rules must be 9x9, with 3x3 boxes.
std::unique_ptr<Kernel> make_kernel(const Rules& rules);

}  // namespace dlx::sudoku::simd

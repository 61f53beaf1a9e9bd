// The vector half of the simd engine: it advances one board in each lane, and knows nothing of the search.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "simd/board.hpp"
#include "simd/lane_set.hpp"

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

  /// Removes impossible candidates from the boards, of which there is one for every lane, busy or not.
  /// What happens to a board depends on that board alone, and is the same on every instruction set.
  virtual RoundResult run_round(Board* const* boards, const LaneSet& busy) = 0;

  virtual void read_givens(GridView givens, Board& board) const = 0;
  virtual void write_solution(const Board& solved, std::span<Digit> solution) const = 0;
};

struct InstructionSet {
  std::string_view name;
  std::unique_ptr<Kernel> (*make_kernel)();
};

/// Those that were compiled and that this processor runs, best first.
std::vector<InstructionSet> usable_instruction_sets();

/// A kernel for the instruction set in use.
std::unique_ptr<Kernel> make_kernel();

}  // namespace dlx::sudoku::simd

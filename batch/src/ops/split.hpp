// `split`: the side that a puzzle goes to, and whether the sides share a solution.
#pragma once

#include <cstdint>
#include <dlx/sudoku/solver.hpp>
#include <optional>
#include <vector>

#include "ops/status.hpp"

namespace dlx::batch::ops {

enum class Disjoint { puzzle, solution };

struct SplitRequest {
  double test_share;
  std::uint64_t seed = 0;
  /// If not set, the split goes by puzzle, and stops if the sides would share a solution.
  std::optional<Disjoint> disjoint{};
};

struct Assignment {
  Status side;  ///< `train` or `test`.

  /// The puzzle's status, if its solution should decide the side but it does not have exactly one.
  std::optional<sudoku::Status> fault{};

  std::optional<std::uint64_t> solution_hash{};  ///< For the `LeakDetector`, if leaks are checked.
};

/// Serves one thread at a time.
class Splitter {
 public:
  /// Throws std::invalid_argument for rules that have no canonical forms.
  Splitter(const sudoku::Rules& rules, const SplitRequest& request);

  /// If not, `assign` ignores stored solutions. Only 9x9 is checked: there are so few smaller grids that any
  /// large split shares some.
  [[nodiscard]] bool checks_leaks() const { return !request_.disjoint && solver_.rules().classic(); }

  /// `solutions` is empty, or has a grid for each puzzle, with blanks where none is stored. They never
  /// decide a side: one could be wrong, or differ between two equivalent puzzles.
  std::vector<Assignment> assign(const sudoku::Puzzles& puzzles, const sudoku::Grids& solutions);

 private:
  sudoku::BoxShape box_;
  SplitRequest request_;
  sudoku::Solver solver_;
  sudoku::Answers answers_;
};

/// Finds solutions that occur on both sides. It stores a 63-bit hash of each, so among ten million puzzles a
/// false match has one chance in a million.
class LeakDetector {
 public:
  /// Whether an earlier puzzle with this solution went to the other side.
  bool leaks(const Assignment& puzzle);

 private:
  std::uint64_t& slot_for(std::uint64_t entry);

  /// Open addressing. A slot is 0, or a hash whose lowest bit is replaced by its side.
  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1024);
  std::size_t used_ = 0;
};

}  // namespace dlx::batch::ops

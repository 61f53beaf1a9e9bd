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
  std::optional<Disjoint> disjoint{};  ///< Unless it is chosen: by puzzle, and no solution may leak.
};

struct Assignment {
  Status side;  ///< `train` or `test`.

  /// The puzzle's status, where its solution was to decide and it has not exactly one.
  std::optional<sudoku::Status> fault{};

  std::optional<std::uint64_t> solution_hash{};  ///< For the `LeakDetector`, if it is to be asked.
};

/// Serves one thread at a time.
class Splitter {
 public:
  /// Throws std::invalid_argument for rules that have no canonical forms.
  Splitter(const sudoku::Rules& rules, const SplitRequest& request);

  /// Otherwise stored solutions play no part. Smaller grids are so few that any large set shares them.
  [[nodiscard]] bool watches_leaks() const { return !request_.disjoint && solver_.rules().classic(); }

  /// `solutions` is empty, or has a grid for each puzzle, with blanks where none is stored. They never
  /// decide a side: one could be wrong, or differ between two images of a puzzle.
  std::vector<Assignment> assign(const sudoku::Puzzles& puzzles, const sudoku::Grids& solutions);

 private:
  sudoku::BoxShape box_;
  SplitRequest request_;
  sudoku::Solver solver_;
  sudoku::Answers answers_;
};

/// Remembers 63 bits of each solution, so among ten million puzzles a false alarm has one chance in a
/// million.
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

// `split`: the side that a puzzle goes to, and whether the sides share a solution.
#pragma once

#include <cmath>
#include <cstdint>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/solver.hpp>
#include <dlx/sudoku/symmetry.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "ops/choices.hpp"
#include "ops/rules.hpp"
#include "ops/status.hpp"

namespace dlx::batch::ops {

enum class Disjoint { puzzle, solution };

inline constexpr Choice<Disjoint> disjoint_choices[]{{"puzzle", Disjoint::puzzle},
                                                     {"solution", Disjoint::solution}};

/// The two gaps are for how a user asks for `solution` and for `puzzle`.
inline constexpr char leak_message[] =
    "this puzzle and an earlier one have the same solution, but would go to different sets: add {} to keep "
    "them together, or {} to allow it";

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

/// One step of SplitMix64, by Steele, Lea and Flood.
constexpr std::uint64_t split_mix(std::uint64_t bits) {
  bits += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

/// Splits must be the same in every release, so this and `side_of` must never change.
inline std::uint64_t split_hash(sudoku::GridView grid, std::uint64_t seed) {
  std::uint64_t bits = split_mix(seed);
  for (const sudoku::Digit digit : grid) bits = split_mix(bits + digit);
  return bits;
}

/// The fraction has 53 bits, so no machine rounds it.
inline Status side_of(sudoku::GridView canonical, const SplitRequest& request) {
  const double fraction = std::ldexp(static_cast<double>(split_hash(canonical, request.seed) >> 11), -53);
  return fraction < request.test_share ? Status::test : Status::train;
}

/// Serves one thread at a time.
class Splitter {
 public:
  /// Throws std::invalid_argument for rules that have no canonical forms.
  Splitter(const sudoku::Rules& rules, const SplitRequest& request)
      : box_(box_for_symmetry(rules)), request_(request), solver_(rules) {}

  /// If not, `assign` ignores stored solutions. Only 9x9 is checked: there are so few smaller grids that any
  /// large split shares some.
  [[nodiscard]] bool checks_leaks() const { return !request_.disjoint && solver_.rules().classic(); }

  /// `solutions` is empty, or has a grid for each puzzle, with blanks where none is stored. They never
  /// decide a side: one could be wrong, or differ between two equivalent puzzles.
  std::vector<Assignment> assign(const sudoku::Puzzles& puzzles, const sudoku::Grids& solutions) {
    const bool goes_by_solution = request_.disjoint == Disjoint::solution;
    const bool hashes_solutions = checks_leaks();
    if (goes_by_solution || hashes_solutions) solver_.solve(puzzles, answers_);

    std::vector<Assignment> assignments(puzzles.givens.size());
    for (std::size_t index = 0; index < assignments.size(); ++index) {
      Assignment& assignment = assignments[index];
      const auto is_unique = [&] { return answers_.outcomes[index].status == sudoku::Status::unique; };
      if (goes_by_solution && !is_unique()) assignment.fault = answers_.outcomes[index].status;
      const sudoku::GridView deciding_grid =
          goes_by_solution && is_unique() ? answers_.solutions[index] : puzzles.givens[index];
      assignment.side = side_of(canonical_form(deciding_grid, box_), request_);
      if (hashes_solutions && is_unique()) {
        assignment.solution_hash = split_hash(answers_.solutions[index], 0);
      } else if (hashes_solutions && !solutions.empty() &&
                 puzzle_at(puzzles, index).allows(solutions[index])) {
        assignment.solution_hash = split_hash(solutions[index], 0);
      }
    }
    return assignments;
  }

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
  bool leaks(const Assignment& puzzle) {
    if (!puzzle.solution_hash) return false;
    if (4 * used_ >= 3 * slots_.size()) {
      for (const std::uint64_t entry : std::exchange(slots_, std::vector<std::uint64_t>(2 * slots_.size()))) {
        if (entry != 0) slot_for(entry) = entry;
      }
    }
    const std::uint64_t entry = *puzzle.solution_hash << 1 | (puzzle.side == Status::test ? 1 : 0);
    std::uint64_t& slot = slot_for(entry);
    if (slot != 0) return slot != entry;
    slot = entry;
    ++used_;
    return false;
  }

 private:
  std::uint64_t& slot_for(std::uint64_t entry) {
    for (std::uint64_t probe = entry >> 1;; ++probe) {
      std::uint64_t& slot = slots_[probe & (slots_.size() - 1)];
      if (slot == 0 || slot >> 1 == entry >> 1) return slot;
    }
  }

  /// Open addressing. A slot is 0, or a hash whose lowest bit is replaced by its side.
  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1024);
  std::size_t used_ = 0;
};

}  // namespace dlx::batch::ops

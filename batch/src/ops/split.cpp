#include "ops/split.hpp"

#include <cmath>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/symmetry.hpp>
#include <utility>

#include "ops/rules.hpp"

namespace dlx::batch::ops {
namespace {

/// One step of SplitMix64, by Steele, Lea and Flood.
constexpr std::uint64_t split_mix(std::uint64_t bits) {
  bits += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

/// Splits must be the same in every release, so this and `side_of` must never change.
std::uint64_t split_hash(sudoku::GridView grid, std::uint64_t seed) {
  std::uint64_t bits = split_mix(seed);
  for (const sudoku::Digit digit : grid) bits = split_mix(bits + digit);
  return bits;
}

/// The fraction has 53 bits, so no machine rounds it.
Status side_of(sudoku::GridView canonical, const SplitRequest& request) {
  const double fraction = std::ldexp(static_cast<double>(split_hash(canonical, request.seed) >> 11), -53);
  return fraction < request.test_share ? Status::test : Status::train;
}

}  // namespace

Splitter::Splitter(const sudoku::Rules& rules, const SplitRequest& request)
    : box_(box_for_symmetry(rules)), request_(request), solver_(rules) {}

std::vector<Assignment> Splitter::assign(const sudoku::Puzzles& puzzles, const sudoku::Grids& solutions) {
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
    } else if (hashes_solutions && !solutions.empty() && puzzle_at(puzzles, index).allows(solutions[index])) {
      assignment.solution_hash = split_hash(solutions[index], 0);
    }
  }
  return assignments;
}

bool LeakDetector::leaks(const Assignment& puzzle) {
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

std::uint64_t& LeakDetector::slot_for(std::uint64_t entry) {
  for (std::uint64_t probe = entry >> 1;; ++probe) {
    std::uint64_t& slot = slots_[probe & (slots_.size() - 1)];
    if (slot == 0 || slot >> 1 == entry >> 1) return slot;
  }
}

}  // namespace dlx::batch::ops

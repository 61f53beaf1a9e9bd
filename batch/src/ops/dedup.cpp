#include "ops/dedup.hpp"

#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/symmetry.hpp>

#include "ops/rules.hpp"

namespace dlx::batch::ops {

PuzzleIdentifier::PuzzleIdentifier(const sudoku::Rules& rules)
    : box_(box_for_symmetry(rules)), solver_(rules) {}

std::vector<Identity> PuzzleIdentifier::identify(const sudoku::Puzzles& puzzles,
                                                 const sudoku::Grids& solutions) {
  std::vector<Identity> identities(puzzles.givens.size());
  if (!solutions.empty()) solver_.solve(puzzles, answers_);
  for (std::size_t index = 0; index < identities.size(); ++index) {
    identities[index].canonical = pack(canonical_form(puzzles.givens[index], box_), box_);
    if (solutions.empty() || answers_.outcomes[index].status == sudoku::Status::unique) continue;
    const sudoku::GridView solution = solutions[index];
    if (!puzzle_at(puzzles, index).allows(solution)) continue;
    // Full grids of 4x4 and 6x6 have only 2 and 49 forms, too few to tell puzzles apart.
    identities[index].solution =
        solver_.rules().classic() ? pack(sudoku::canonical_form(solution), box_) : pack(solution, box_);
  }
  return identities;
}

void Deduplicator::exclude(const Identity& puzzle) {
  insert(puzzle, Status::shared);
  excluded_count_ = grids_.size();
}

Status Deduplicator::add(const Identity& puzzle) { return insert(puzzle, Status::duplicate); }

Status Deduplicator::insert(const Identity& puzzle, Status repeat) {
  const std::size_t number = grids_.insert(puzzle.canonical);
  const bool is_new = number == needs_solution_.size();
  if (is_new) needs_solution_.push_back(puzzle.solution.has_value());
  if (puzzle.solution && needs_solution_[number]) {
    const auto [entry, is_first] = solutions_.try_emplace({number, *puzzle.solution}, repeat);
    return is_first ? Status::kept : entry->second;
  }
  return is_new ? Status::kept : number < excluded_count_ ? Status::shared : Status::duplicate;
}

}  // namespace dlx::batch::ops

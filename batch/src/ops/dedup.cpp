#include "ops/dedup.hpp"

#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/symmetry.hpp>

#include "ops/rules.hpp"

namespace dlx::batch::ops {

Identifier::Identifier(const sudoku::Rules& rules) : box_(box_for_symmetry(rules)), solver_(rules) {}

std::vector<Identity> Identifier::identify(const sudoku::Puzzles& puzzles, const sudoku::Grids& solutions) {
  std::vector<Identity> identities(puzzles.givens.size());
  if (!solutions.empty()) solver_.solve(puzzles, answers_);
  for (std::size_t index = 0; index < identities.size(); ++index) {
    identities[index].form = pack(canonical_form(puzzles.givens[index], box_), box_);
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
  note(puzzle, Status::shared);
  other_forms_ = forms_.size();
}

Status Deduplicator::add(const Identity& puzzle) { return note(puzzle, Status::duplicate); }

Status Deduplicator::note(const Identity& puzzle, Status repeat) {
  const std::size_t form = forms_.insert(puzzle.form);
  const bool is_new = form == needs_solution_.size();
  if (is_new) needs_solution_.push_back(puzzle.solution.has_value());
  if (puzzle.solution && needs_solution_[form]) {
    const auto [entry, is_first] = solutions_.try_emplace({form, *puzzle.solution}, repeat);
    return is_first ? Status::kept : entry->second;
  }
  return is_new ? Status::kept : form < other_forms_ ? Status::shared : Status::duplicate;
}

}  // namespace dlx::batch::ops

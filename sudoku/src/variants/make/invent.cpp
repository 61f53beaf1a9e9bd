// Makes a puzzle together with its rules.
#include <dlx/sudoku/variants.hpp>
#include <stdexcept>

#include "generate/grid_filler.hpp"
#include "generate/seed.hpp"
#include "variants/make/makers.hpp"

namespace dlx::sudoku {

std::optional<Invention> invent(const Rules& rules, Fresh fresh, const GeneratorOptions& options,
                                std::uint64_t number) {
  if (fresh.cages && (options.clues || options.rating || options.symmetry != Symmetry::none)) {
    throw std::invalid_argument(
        "a killer has no givens: leave out the clue count, the symmetry and the rating");
  }
  const Deadline deadline(options.solver);
  // Each kind of puzzle has its own sequence, or the solutions of one kind would reveal those of another.
  Random kind(seed_of(rules, options), (fresh.cages ? 1 : 0) + (fresh.regions ? 2 : 0));
  const std::uint64_t high_half = kind.below(UINT32_MAX);
  Random random(high_half << 32 | kind.below(UINT32_MAX), number);

  std::optional<Rules> made = fresh.regions ? make_regions(rules, random, deadline) : rules;
  if (!made) return std::nullopt;
  GeneratorOptions rest = options;
  rest.solver.timeout = deadline.limits().timeout;
  Puzzles clues{Grids(rules.cells())};
  Grid solution(rules.cells());
  if (fresh.cages) {
    clues.givens.push_back(solution);
    if (!make_grid_filler(*made, rest.solver)(random, solution)) return std::nullopt;
    made = make_cages(*made, solution, random, deadline);
    if (!made) return std::nullopt;
  } else {
    Answers answers;
    Generator(*made, rest).generate(number, 1, clues, answers);
    if (answers.outcomes[0].status != Status::unique) return std::nullopt;
    solution.assign(answers.solutions[0].begin(), answers.solutions[0].end());
  }
  return Invention{{std::move(*made), std::move(clues)}, std::move(solution)};
}

}  // namespace dlx::sudoku

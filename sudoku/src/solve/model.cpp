#include "solve/model.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <vector>

#include "variants/encoder.hpp"

namespace dlx::sudoku {
namespace {

Problem build_problem(const Primitives& primitives, std::span<const std::vector<Cell>> more_houses,
                      Search search, std::vector<Sum>& sums) {
  const Rules& rules = primitives.rules;
  const auto size = static_cast<Item>(rules.size());
  const auto cells = static_cast<Item>(rules.cells());
  std::vector<std::vector<Item>> houses_of(cells);
  Item houses = 0;
  for (const auto list : {std::span(rules.houses()), more_houses}) {
    for (const std::vector<Cell>& house : list) {
      for (const Cell cell : house) houses_of[cell].push_back(houses);
      ++houses;
    }
  }

  ProblemBuilder builder(cells + houses * size);
  std::optional<Encoder> encoder;
  const SumEncoding encoding = search == Search::masks ? SumEncoding::native : SumEncoding::partial_sums;
  if (!rules.houses_suffice()) encoder.emplace(primitives, encoding, builder);
  std::vector<Use> uses;
  for (Item cell = 0; cell < cells; ++cell) {
    for (Item digit = 0; digit < size; ++digit) {
      uses.assign(1, cell);
      for (const Item house : houses_of[cell]) uses.emplace_back(cells + house * size + digit);
      if (encoder) std::ranges::copy(encoder->uses_of(cell, digit + 1), std::back_inserter(uses));
      builder.add_option(uses);
    }
  }
  if (encoder) {
    for (const std::vector<Use>& option : encoder->other_options()) builder.add_option(option);
    sums = encoder->sums();
  }
  return builder.build();
}

}  // namespace

Model::Model(const Rules& rules, Search search, std::span<const std::vector<Cell>> more_houses)
    : size_(rules.size()),
      search_(search == Search::automatic && !rules.houses_suffice() ? Search::masks : search),
      problem_(build_problem(Primitives(rules), more_houses, search_, sums_)) {}

Model::Model(const Primitives& primitives)
    : size_(primitives.rules.size()),
      search_(Search::masks),
      problem_(build_problem(primitives, {}, search_, sums_)) {}

void Model::make_subproblem(PuzzleView puzzle, Subproblem& part) const {
  part.forced.clear();
  part.excluded.clear();
  for (std::size_t cell = 0; cell < puzzle.givens.size(); ++cell) {
    if (puzzle.givens[cell] != blank) part.forced.push_back(option_of(cell, puzzle.givens[cell]));
  }
  for (const Exclusion& exclusion : puzzle.exclusions) {
    part.excluded.push_back(option_of(exclusion.cell, exclusion.digit));
  }
}

void Model::write_grid(SolutionView solution, std::span<Digit> grid) const {
  // A solution is sorted and starts with one option for each cell, so its options are in the cells' order.
  for (std::size_t cell = 0; cell < grid.size(); ++cell) grid[cell] = solution[cell] - option_of(cell, 1) + 1;
}

}  // namespace dlx::sudoku

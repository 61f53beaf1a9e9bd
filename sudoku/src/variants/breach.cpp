// Finds a rule that a puzzle's clues break, by solving for that rule alone.
#include <cctype>
#include <dlx/sudoku/variants.hpp>

#include "solve/cover_search.hpp"
#include "variants/rule.hpp"

namespace dlx::sudoku {
namespace {

/// The cells that the primitives say something about.
CellList cells_concerned(const Primitives& primitives) {
  CellList cells;
  const auto add = [&](const CellList& more) { cells.insert(cells.end(), more.begin(), more.end()); };
  for (const CellList& distinct : primitives.distinct) add(distinct);
  for (const Primitives::Relation& relation : primitives.relations) add({relation.first, relation.second});
  for (const Total& total : primitives.totals) {
    add(total.added);
    add(total.subtracted);
  }
  std::erase_if(cells, [&](Variable variable) { return variable >= primitives.rules.cells(); });
  return without_repeats(cells);
}

/// Whether the clues in these cells leave no solution, as a very short search shows.
bool are_refuted(const CellList& cells, PuzzleView puzzle, CoverSearch& search) {
  constexpr std::uint64_t few_guesses = 8;
  Grid givens(puzzle.givens.size());
  for (const Cell cell : cells) givens[cell] = puzzle.givens[cell];
  std::vector<Exclusion> exclusions;
  for (const Exclusion& exclusion : puzzle.exclusions) {
    if (std::ranges::binary_search(cells, exclusion.cell)) exclusions.push_back(exclusion);
  }
  Grid solution(givens.size());
  const SearchResult result = search.solve({givens, exclusions}, 1, {.max_guesses = few_guesses}, solution);
  return result.outcome.solutions == 0 && !result.interruption;
}

std::string describe(const Constraint& constraint, const CellList& cells, int size) {
  const Rule& rule = rule_named(constraint.name);
  std::string text = plain_name(constraint);
  if (rule.takes_number() && rule.takes != Takes::letter_and_cells &&
      (constraint.number != 0 || !rule.usual_number)) {
    text += ' ' + std::to_string(constraint.number);
  }
  for (const int digit : constraint.digits) text += ' ' + std::to_string(digit);
  if (!cells.empty()) text += " at";
  for (const Cell cell : cells) text += ' ' + cell_name(cell, size);
  return text;
}

}  // namespace

std::string plain_name(const Constraint& constraint) {
  const std::string& name = constraint.name;
  const auto is_upper = [&](std::size_t place) {
    return std::isupper(static_cast<unsigned char>(name[place])) != 0;
  };
  std::string plain;
  for (std::size_t place = 0; place < name.size(); ++place) {
    if (place > 0 && is_upper(place) &&
        (!is_upper(place - 1) || (place + 1 < name.size() && !is_upper(place + 1)))) {
      plain += '-';
    }
    plain += static_cast<char>(std::tolower(static_cast<unsigned char>(name[place])));
  }
  return plain;
}

std::string describe_breach(const Rules& rules, PuzzleView puzzle) {
  validate(puzzle, rules);
  if (rules.houses_suffice()) return {};
  const auto has_given = [&](const Constraint& constraint) {
    const auto is_given = [&](Cell cell) { return puzzle.givens[cell] != blank; };
    return constraint.cells.size() < 2 || std::ranges::any_of(constraint.cells, is_given);
  };
  // Each suspect needs a model of the whole grid, and a message is not worth more than a second or so.
  constexpr std::size_t most_options = 500'000;
  std::vector<Constraint> suspects = rules.constraints();
  std::stable_partition(suspects.begin(), suspects.end(), has_given);
  suspects.resize(std::min(suspects.size(), most_options / rules.cells() / rules.size()));

  CoverSearch houses_alone{Model(Primitives(rules, {}))};
  for (const Constraint& constraint : suspects) {
    const Primitives primitives(rules, {&constraint, 1});
    CoverSearch search{Model(primitives)};
    CellList clues = cells_concerned(primitives);
    if (!are_refuted(clues, puzzle, search)) continue;
    const CellList all = clues;
    // Only the clues that are needed remain. Of a rule for the whole grid, they show where it is broken.
    for (const Cell cell : all) {
      CellList fewer = clues;
      std::erase(fewer, cell);
      if (are_refuted(fewer, puzzle, search)) clues = std::move(fewer);
    }
    if (are_refuted(clues, puzzle, houses_alone)) continue;
    const CellList& named = constraint.cells.empty()       ? clues
                            : constraint.cells.size() == 1 ? all
                                                           : constraint.cells;
    return (clues.empty() ? "a rule can never hold: " : "the clues break a rule: ") +
           describe(constraint, named, rules.size());
  }
  return {};
}

}  // namespace dlx::sudoku

// Keeps the options of the empty grid's model that a puzzle allows, and names the items.
#include <dlx/sudoku/exact_cover.hpp>
#include <string>
#include <vector>

#include "model.hpp"
#include "validate.hpp"

namespace dlx::sudoku {
namespace {

/// In the model's order. No name is longer than the 8 characters that Knuth's programs allow.
void add_items(const Rules& rules, const Problem& model, ProblemBuilder& builder) {
  const std::size_t size = rules.size();
  const auto part = [](char letter, std::size_t index) { return letter + std::to_string(index + 1); };
  for (std::size_t cell = 0; cell < rules.cells(); ++cell) {
    builder.add_primary(part('r', cell / size) + part('c', cell % size));
  }
  const std::string_view kinds = rules.has(Variant::latin) ? "rcv" : "rcbv";
  for (std::size_t house = 0; house < rules.houses().size(); ++house) {
    for (std::size_t digit = 0; digit < size; ++digit) {
      builder.add_primary(part(kinds[house / size], house % size) + part('d', digit));
    }
  }
  const std::size_t first = rules.cells() + rules.houses().size() * size;
  for (Item item = first; item < model.item_count(); ++item) {
    const std::string name = part('x', item - first);
    model.is_primary(item) ? builder.add_primary(name) : builder.add_secondary(name);
  }
}

/// By option: those that are forced or compete with none that is, less those that are excluded.
std::vector<bool> allowed_options(const Problem& problem, const Subproblem& part) {
  std::vector<bool> covered(problem.item_count());
  for (const Option option : part.forced) {
    for (const Use& use : problem.uses(option)) {
      covered[use.item] = covered[use.item] || use.colour == no_colour;
    }
  }
  std::vector<bool> allowed(problem.option_count(), true);
  for (Option option = 0; option < allowed.size(); ++option) {
    for (const Use& use : problem.uses(option)) allowed[option] = allowed[option] && !covered[use.item];
  }
  for (const Option option : part.forced) allowed[option] = true;
  for (const Option option : part.excluded) allowed[option] = false;
  return allowed;
}

}  // namespace

Problem to_exact_cover(const Puzzles& puzzles, std::size_t index, const Rules& rules) {
  const Model model(rules, Search::links);
  Subproblem part;
  model.pose(valid_puzzle(puzzles, index, rules), part);

  ProblemBuilder builder;
  add_items(rules, model.problem(), builder);
  const std::vector<bool> allowed = allowed_options(model.problem(), part);
  for (Option option = 0; option < allowed.size(); ++option) {
    if (allowed[option]) builder.add_option(model.problem().uses(option));
  }
  return builder.build();
}

}  // namespace dlx::sudoku

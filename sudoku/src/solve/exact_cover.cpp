// Exports one puzzle: the options of the empty grid's model that the puzzle allows, with named items.
#include <dlx/sudoku/exact_cover.hpp>
#include <string>
#include <vector>

#include "core/validate.hpp"
#include "solve/model.hpp"

namespace dlx::sudoku {
namespace {

std::string name_of(char letter, std::size_t index) { return letter + std::to_string(index + 1); }

/// The items of the cells and houses, which come first.
std::size_t grid_items(const Rules& rules) { return rules.cells() + rules.houses().size() * rules.size(); }

/// In the model's order. No name is longer than the 8 characters that Knuth's programs allow.
void add_items(const Rules& rules, const Problem& model, ProblemBuilder& builder) {
  const std::size_t size = rules.size();
  for (std::size_t cell = 0; cell < rules.cells(); ++cell) {
    builder.add_primary(name_of('r', cell / size) + name_of('c', cell % size));
  }
  const std::string_view kinds = rules.has(Variant::latin) ? "rcv" : "rcbv";
  for (std::size_t house = 0; house < rules.houses().size(); ++house) {
    for (std::size_t digit = 0; digit < size; ++digit) {
      builder.add_primary(name_of(kinds[house / size], house % size) + name_of('d', digit));
    }
  }
  const std::size_t first = grid_items(rules);
  for (Item item = first; item < model.item_count(); ++item) {
    const std::string name = name_of('x', item - first);
    model.is_primary(item) ? builder.add_primary(name) : builder.add_secondary(name);
  }
}

/// Knuth's programs take colours of one character, and `write_problem` has 62 of those. So an item with
/// larger colours gets further items, and each of them has one base-62 digit of the colour.
constexpr Colour colour_base = 62;

/// Adds those further items to a builder that has the items of `model`. Returns them by item of the model.
std::vector<std::vector<Item>> add_colour_items(const Rules& rules, const Problem& model,
                                                ProblemBuilder& builder) {
  std::vector<std::vector<Item>> higher_digits(model.item_count());
  std::size_t named = model.item_count() - grid_items(rules);
  for (Option option = 0; option < model.option_count(); ++option) {
    for (const auto [item, colour] : model.uses(option)) {
      if (colour == no_colour) continue;
      std::vector<Item>& higher = higher_digits[item];
      for (std::size_t place = 0, rest = colour / colour_base; rest > 0; ++place, rest /= colour_base) {
        if (place == higher.size()) higher.push_back(builder.add_secondary(name_of('x', named++)));
      }
    }
  }
  return higher_digits;
}

/// For each option, whether it is kept: it is forced or conflicts with no forced option, and is not excluded.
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
  model.make_subproblem(checked_puzzle(puzzles, index, rules), part);

  ProblemBuilder builder;
  add_items(rules, model.problem(), builder);
  const auto higher_digits = add_colour_items(rules, model.problem(), builder);
  const std::vector<bool> allowed = allowed_options(model.problem(), part);
  for (Option option = 0; option < allowed.size(); ++option) {
    if (!allowed[option]) continue;
    std::vector<Use> uses;
    for (auto [item, colour] : model.problem().uses(option)) {
      uses.emplace_back(item, colour == no_colour ? colour : colour % colour_base);
      if (colour == no_colour) continue;
      for (const Item higher : higher_digits[item]) {
        colour /= colour_base;
        uses.emplace_back(higher, colour % colour_base);
      }
    }
    builder.add_option(uses);
  }
  return builder.build();
}

}  // namespace dlx::sudoku

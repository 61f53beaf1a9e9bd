#include "learning/formula.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace dlx {

Formula::Formula(const Model& model, const Position& root, std::span<const Sum> sums)
    : chosen(root.chosen), options(root.live), variable_count_(static_cast<Variable>(options.size())) {
  std::vector<std::int64_t> covered(model.items.size());
  for (const Option option : root.chosen) {
    for (const Use use : model.uses[option]) covered[use.item] += use.colour == no_colour ? 1 : 0;
  }
  Table<User> users;
  users.group(model.items.size(), [&](auto put) {
    for (Variable variable = 0; variable < options.size(); ++variable) {
      for (const Use use : model.uses[options[variable]]) put(use.item, {positive(variable), use.colour});
    }
  });

  Table<User> choices;  // The ways to take up each item: an option without a colour, or a colour.
  for (Item item = 0; item < users.size(); ++item) {
    std::vector<Literal> literals;
    for (const User choice : add_colours(item, users[item])) {
      choices.add(choice);
      literals.push_back(choice.literal);
    }
    choices.end_row();
    const auto [min, max] = model.bounds[item];
    add_between(std::move(literals), min - covered[item], max - covered[item]);
  }
  for (Item item = 0; item < users.size() && !colours.empty(); ++item) {
    if (model.bounds[item].min > covered[item]) add_supports(model, users[item], choices);
  }
  add_sums(model, sums, users);
}

void Formula::add_clause(std::span<const Literal> literals) {
  for (const Literal literal : literals) clauses.add(literal);
  clauses.end_row();
}

void Formula::add_at_most(std::span<const Literal> literals, std::int64_t limit) {
  if (limit >= std::ssize(literals)) return;
  if (limit < 0) return add_clause({});
  if (limit == 0) {
    for (const Literal literal : literals) add_clause(std::array{negation(literal)});
  } else if (limit + 1 == std::ssize(literals)) {
    for (const Literal literal : literals) clauses.add(negation(literal));
    clauses.end_row();
  } else {
    for (const Literal literal : literals) cardinalities.add(literal);
    cardinalities.end_row();
    limits.push_back(static_cast<std::uint32_t>(limit));
  }
}

void Formula::add_between(std::vector<Literal> literals, std::int64_t least, std::int64_t most) {
  add_at_most(literals, most);
  for (Literal& literal : literals) literal = negation(literal);
  add_at_most(literals, std::ssize(literals) - least);
}

/// Returns `users`, but with one new variable in place of all the options that give the item the same colour.
std::vector<Formula::User> Formula::add_colours(Item item, std::span<const User> users) {
  std::vector<User> choices;
  std::map<Colour, std::vector<Literal>> givers;
  for (const User user : users) {
    user.colour == no_colour ? choices.push_back(user) : givers[user.colour].push_back(user.literal);
  }
  for (auto& [colour, literals] : givers) {
    const Literal is_given = positive(variable_count_++);
    colours.emplace_back(item, colour);
    choices.push_back({is_given, colour});
    for (const Literal literal : literals) add_clause(std::array{negation(literal), is_given});
    literals.push_back(negation(is_given));
    add_clause(literals);
  }
  return choices;
}

/// One of `users` must be chosen. If they all give some item a colour, that item can have only a colour that
/// one of them gives it. These clauses are redundant, but unit propagation would not find them (Bacchus,
/// 2007).
void Formula::add_supports(const Model& model, std::span<const User> users, const Table<User>& choices) {
  constexpr std::size_t most_growth = 8;  // Relative to the problem.
  if (clauses.value_count() > most_growth * model.uses.value_count()) return;
  std::map<Item, std::vector<User>> givers;
  for (const User user : users) {
    for (const Use use : model.uses[options[variable_of(user.literal)]]) {
      if (use.colour != no_colour) givers[use.item].push_back({user.literal, use.colour});
    }
  }
  for (const auto& [item, supporters] : givers) {
    if (supporters.size() < users.size()) continue;
    std::map<Colour, std::vector<Literal>> by_colour;
    for (const User user : supporters) by_colour[user.colour].push_back(user.literal);
    for (const User choice : choices[item]) {
      clauses.add(negation(choice.literal));
      add_clause(by_colour[choice.colour]);
    }
  }
}

/// In the order encoding, a sum is the number of true steps on its items' ladders. A cardinality constraint
/// lists a variable only once, so an item gets a ladder for each time that it occurs in one sum.
void Formula::add_sums(const Model& model, std::span<const Sum> sums, const Table<User>& users) {
  constexpr std::int64_t beyond_reach = std::int64_t{1} << 60;
  std::map<Item, std::vector<Ladder>> ladders;
  for (const Sum& sum : sums) {
    std::map<Item, std::size_t> occurrences;
    std::vector<Literal> steps;
    std::int64_t total = std::clamp(sum.total, -beyond_reach, beyond_reach);
    for (const bool is_added : {true, false}) {
      for (const Item item : is_added ? sum.added : sum.subtracted) {
        const std::size_t occurrence = occurrences[item]++;
        if (occurrence == ladders[item].size()) ladders[item].push_back(add_ladder(model, item, users[item]));
        const Ladder& ladder = ladders[item][occurrence];
        for (const Literal step : ladder.steps) steps.push_back(is_added ? step : negation(step));
        total += is_added ? -ladder.least : ladder.least + std::ssize(ladder.steps);
      }
    }
    add_between(std::move(steps), total, total);
  }
}

Formula::Ladder Formula::add_ladder(const Model& model, Item item, std::span<const User> users) {
  const auto value_of = [&](Option option) {
    return std::ranges::count_if(model.options_of[item], [&](Option other) { return other < option; });
  };
  std::map<std::int64_t, Literal> takers;
  for (const User user : users) takers[value_of(options[variable_of(user.literal)])] = user.literal;
  if (takers.empty()) {
    const auto taken = std::ranges::find_first_of(model.options_of[item], chosen);
    return {taken == model.options_of[item].end() ? 0 : value_of(*taken), {}};
  }
  Ladder ladder{takers.begin()->first, {}};
  for (std::int64_t value = ladder.least + 1; value <= takers.rbegin()->first; ++value) {
    const Literal step = ladder.steps.emplace_back(positive(variable_count_++));
    std::vector<Literal> above{negation(step)};
    std::vector<Literal> below{step};
    for (const auto& [taken, taker] : takers) {
      (taken >= value ? above : below).push_back(taker);
      add_clause(std::array{negation(taker), taken >= value ? step : negation(step)});
    }
    add_clause(above);
    add_clause(below);
  }
  return ladder;
}

}  // namespace dlx

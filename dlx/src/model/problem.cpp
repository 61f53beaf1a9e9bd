#include <dlx/problem.hpp>
#include <stdexcept>
#include <string>

#include "model/model.hpp"
#include "model/name_index.hpp"
#include "util/message.hpp"

namespace dlx {

void detail::refuse_number(const char* role) {
  refuse(role, " cannot be negative, too large, a fraction or a bool: use a whole number from 0");
}

Problem::Problem(std::shared_ptr<const Model> model) : model_(std::move(model)) {}

std::size_t Problem::item_count() const { return model_->items.size(); }
bool Problem::is_primary(Item item) const { return model_->items.at(item).primary; }
Multiplicity Problem::multiplicity(Item item) const { return model_->items.at(item).multiplicity; }
std::string_view Problem::name(Item item) const& { return model_->items.at(item).name; }

std::size_t Problem::option_count() const { return model_->uses.size(); }
Cost Problem::cost(Option option) const { return model_->costs.at(option); }

std::span<const Use> Problem::uses(Option option) const& {
  if (option >= option_count()) throw std::out_of_range(model_->unknown_option(option));
  return model_->uses[option];
}

std::string_view Problem::colour_name(Colour colour) const& {
  const Colour index = colour - Definition::first_named_colour;  // A numbered colour wraps to a large one.
  return index < model_->colour_names.size() ? model_->colour_names[index] : std::string_view();
}

detail::Kept<std::string_view> Problem::name(Item item) const&& { return {name(item), model_}; }
detail::Kept<std::span<const Use>> Problem::uses(Option option) const&& { return {uses(option), model_}; }
detail::Kept<std::string_view> Problem::colour_name(Colour colour) const&& {
  return {colour_name(colour), model_};
}

namespace {

/// Another builder's named colours are accepted, since options may be copied from one problem to the next.
bool is_colour(Colour colour) {
  return colour < Definition::numbered_colours ||
         colour - Definition::first_named_colour < Definition::max_size;
}

void check_size(std::size_t size) {
  if (size > Definition::max_size) {
    refuse("the problem is too large: it may have at most ", Definition::max_size,
           " items, as many options, and as many uses of items in all its options");
  }
}

}  // namespace

struct ProblemBuilder::State {
  Item add_item(std::string_view name, bool primary, Multiplicity multiplicity) {
    const auto item = static_cast<Item>(definition.items.size());
    check_size(definition.items.size() + 1);
    if (!name.empty()) {
      if (find_item(name)) refuse("there are two items named ", quote(name), ": rename or remove one");
      items_by_name.add(name, item);
    }
    definition.items.push_back({primary, multiplicity, std::string(name)});
    last_check.push_back(0);
    return item;
  }

  [[nodiscard]] std::optional<Item> find_item(std::string_view name) const {
    return items_by_name.find(name, [&](Item item) { return std::string_view(definition.items[item].name); });
  }

  [[nodiscard]] std::string describe(Item item) const {
    const std::string& name = definition.items[item].name;
    return "item " + (name.empty() ? std::to_string(item) : quote(name));
  }

  void check(std::span<const Use> uses) {
    check_size(definition.uses.size() + 1);
    check_size(definition.uses.value_count() + uses.size());
    ++checks;
    for (const auto [item, colour] : uses) {
      if (item >= definition.items.size()) {
        refuse("unknown item ", item, ": items are numbered from 0, and the problem has ",
               definition.items.size());
      }
      if (last_check[item] == checks) refuse(describe(item), " is repeated in an option: list it only once");
      if (colour != no_colour && definition.items[item].primary) {
        refuse(describe(item),
               " is primary, so it cannot have a colour: remove the colour, or make the item secondary");
      }
      if (colour != no_colour && !is_colour(colour)) {
        refuse("colour ", colour, " is too large: use a number below 2^31, or a named colour");
      }
      last_check[item] = checks;
    }
  }

  Definition definition;
  NameIndex items_by_name;
  NameIndex colours_by_name;
  std::uint64_t checks = 0;
  std::vector<std::uint64_t> last_check;  ///< For each item, the latest call of `check` that met it.
};

ProblemBuilder::ProblemBuilder(std::size_t primary, std::size_t secondary)
    : state_(std::make_unique<State>()) {
  for (const std::size_t size : {primary, secondary, primary + secondary}) check_size(size);
  for (std::size_t i = 0; i < primary; ++i) add_primary();
  for (std::size_t i = 0; i < secondary; ++i) add_secondary();
}

ProblemBuilder::ProblemBuilder(ProblemBuilder&&) noexcept = default;
ProblemBuilder& ProblemBuilder::operator=(ProblemBuilder&&) noexcept = default;
ProblemBuilder::~ProblemBuilder() = default;

Item ProblemBuilder::add_primary(std::string_view name, Multiplicity multiplicity) {
  if (multiplicity.min > multiplicity.max) {
    refuse("the multiplicity ", multiplicity.min, " to ", multiplicity.max,
           " is invalid: its maximum must not be below its minimum");
  }
  return state_->add_item(name, true, multiplicity);
}

Item ProblemBuilder::add_secondary(std::string_view name) { return state_->add_item(name, false, {0, 1}); }

Item ProblemBuilder::item(std::string_view name) const {
  const std::optional<Item> found = state_->find_item(name);
  if (!found) {
    refuse("unknown item ", quote(name),
           ": check its spelling, or add it to the list of items that comes before the options");
  }
  return *found;
}

Colour ProblemBuilder::colour(std::string_view name) {
  std::vector<std::string>& names = state_->definition.colour_names;
  std::optional<Colour> index =
      state_->colours_by_name.find(name, [&](Colour known) { return std::string_view(names[known]); });
  if (!index) {
    index = static_cast<Colour>(names.size());
    names.emplace_back(name);
    state_->colours_by_name.add(name, *index);
  }
  return Definition::first_named_colour + *index;
}

Option ProblemBuilder::add_option(std::span<const Use> uses, Cost cost) {
  state_->check(uses);
  Definition& definition = state_->definition;
  for (const Use use : uses) definition.uses.add(use);
  definition.uses.end_row();
  definition.costs.push_back(cost);
  return static_cast<Option>(definition.costs.size() - 1);
}

Problem ProblemBuilder::build() const { return Model::problem_of(state_->definition); }

}  // namespace dlx

// What a Problem holds: the caller's definition, and the indexes that searches share.
#pragma once

#include <cstdint>
#include <dlx/solver.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "util/table.hpp"

namespace dlx {

struct Definition {
  /// The most items, options, or uses in all. Searches keep counts of them in 30 bits.
  static constexpr std::size_t max_size = std::size_t{1} << 29;

  /// Colours below this are left to callers who number their own.
  static constexpr Colour numbered_colours = Colour{1} << 31;

  /// The colour of `colour_names[0]`. It is far above the numbered colours, so that a number just out of
  /// range is refused and not taken for a name.
  static constexpr Colour first_named_colour = Colour{3} << 30;

  struct ItemEntry {
    bool primary;
    Multiplicity multiplicity;
    std::string name;
  };

  std::vector<ItemEntry> items;
  std::vector<std::string> colour_names;
  Table<Use> uses;  ///< Of each option.
  std::vector<Cost> costs;
  std::optional<std::uint64_t> seed;  ///< Of the order in which searches try the options, if that is random.

  /// Adds a primary item without a name.
  Item add_item(Multiplicity multiplicity) {
    items.push_back({true, multiplicity, {}});
    return static_cast<Item>(items.size() - 1);
  }
};

/// Numbers each pair of an item and a colour that some option gives it, from 1. A use without a colour has 0.
using ItemColour = std::uint32_t;

using detail::Model;

struct detail::Model : Definition {
  explicit Model(Definition definition);

  static const Model& of(const Problem& problem) { return *problem.model_; }
  static Problem problem_of(Definition definition) {
    return Problem(std::make_shared<Model>(std::move(definition)));
  }

  /// Throws std::invalid_argument for an unknown option.
  void check(const Subproblem& part) const;

  /// The message for a number that is too large to be an option.
  [[nodiscard]] std::string unknown_option(Option option) const {
    return "unknown option " + std::to_string(option) +
           ": options are numbered from 0, and the problem has " + std::to_string(uses.size());
  }

  /// The options that have a primary item, and none that must never be covered. They are in the order in
  /// which searches try them: by their cost per primary item, then by number.
  std::vector<Option> usable;
  Table<Option> options_of;  ///< Each item's usable options, in that order.
  Table<Colour> colours_of;  ///< The colour that each of those options gives the item.

  /// Each item's multiplicity, cut down to one more than the options that it has. No maximum is 0.
  std::vector<Multiplicity> bounds;
  std::vector<Item> multiplicity_items;  ///< The primary items whose multiplicity is not exactly 1.
  Table<Item> required_items;            ///< Each option's items that must be covered at least once.

  std::size_t mean_conflicts = 0;  ///< How many options share an item with an average option, with repeats.
  std::size_t typical_depth = 0;   ///< How many average options it takes to cover the primary items.

  Table<ItemColour> item_colours;  ///< Of each option's uses.
  std::size_t item_colour_count = 1;

 private:
  void order_options();
  void index_items();
  void index_options();
};

/// A node of a search tree, in a form that does not depend on the engine. An option is live if it is not
/// chosen, not excluded, and in conflict with no chosen option.
struct Position {
  std::vector<Option> chosen;
  std::vector<Option> live;  ///< In the order of `Model::usable`.
};

}  // namespace dlx

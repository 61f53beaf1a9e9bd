// Finds the independent parts of a problem, whose counts multiply.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engines/sparse/counters.hpp"

namespace dlx {

/// Two live options are connected if they share a primary item, or a secondary item over which some live
/// options conflict. A solution is the forced options plus any one solution of each connected component.
class Components {
 public:
  explicit Components(const Model& model)
      : model_(model),
        counters_(model),
        binding_(model.items.size()),
        parents_(model.items.size()),
        numbers_(model.items.size(), none) {}

  /// Returns whether `part` has several components. Only then may the other functions be called.
  bool find(const Subproblem& part, SearchContext& context) {
    const std::uint64_t nodes = context.statistics.nodes;
    const bool possible = counters_.start(part) && counters_.propagate(context);
    context.statistics.nodes = nodes;  // Forced options are no part of the search tree.
    if (!possible) return false;
    live_.clear();
    std::ranges::copy_if(model_.usable, std::back_inserter(live_),
                         [&](Option option) { return counters_.is_live(option); });
    find_binding_items();
    join_items();

    std::uint32_t found = 0;
    for (const Option option : live_) {
      std::uint32_t& number = numbers_[root_of_option(option)];
      if (number == none) number = found++;
    }
    if (found > 1) {
      options_.group(found, [&](auto put) {
        for (const Option option : live_) put(numbers_[root_of_option(option)], option);
      });
    }
    std::ranges::fill(numbers_, none);
    return found > 1;
  }

  [[nodiscard]] std::size_t size() const { return options_.size(); }
  std::span<const Option> operator[](std::size_t component) const { return options_[component]; }

  /// The problem that consists of these options, which must be whole components. They keep this order.
  Problem make_problem(std::span<const Option> options) {
    std::vector<Item> items;
    for (const Option option : options) {
      for (const Use use : model_.uses[option]) {
        if (binding_[use.item] && std::exchange(numbers_[use.item], 0) == none) items.push_back(use.item);
      }
    }
    std::ranges::sort(items);  // The search breaks ties by item order, so keep that order.
    ProblemBuilder builder;
    for (const Item item : items) {
      numbers_[item] = model_.items[item].primary ? builder.add_primary({}, remaining_multiplicity(item))
                                                  : builder.add_secondary();
    }
    std::vector<Use> uses;
    for (const Option option : options) {
      uses.clear();
      for (const Use use : model_.uses[option]) {
        if (binding_[use.item]) uses.emplace_back(numbers_[use.item], use.colour);
      }
      builder.add_option(uses);
    }
    for (const Item item : items) numbers_[item] = none;
    return builder.build();
  }

  /// Counts the components of `part` one by one, and multiplies. Each gets a solver of its own, with these
  /// `options`. But a component with most of the options goes to `count_whole`, with the others fixed at one
  /// solution, since that search has a memo which outlasts this call.
  Count count(const Subproblem& part, const SolverOptions& options, SearchContext& context,
              const std::function<Count(const Subproblem&)>& count_whole) {
    const auto is_tiny = [&](std::size_t component) { return options_[component].size() <= tiny_component; };
    const auto solve = [&](std::size_t component, auto goal) {
      const SolverOptions plain{.search = Search::links, .memo_bytes = 0};
      Solver solver(make_problem(options_[component]), is_tiny(component) ? plain : options);
      return context.call_nested(solver, [&] { return goal(solver); });
    };
    const auto count_of = [&](std::size_t component) -> Count {
      if (is_one_choice(component)) return options_[component].size();
      return solve(component, [](Solver& solver) { return solver.count(); });
    };

    std::vector<std::size_t> order(size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t component) { return options_[component].size(); });
    const bool one_dominates = 2 * options_[order.back()].size() > options_.value_count();
    if (one_dominates) order.pop_back();

    // First make sure that every component has a solution, since counting another one may never end.
    Subproblem fixed = part;
    std::vector<Count> counts;
    std::vector<std::size_t> uncounted;
    for (const std::size_t component : order) {
      if (!one_dominates && is_tiny(component)) {
        if (counts.emplace_back(count_of(component)) == 0) return 0;
        continue;
      }
      const std::optional<Solution> solution =
          solve(component, [](Solver& solver) { return solver.first(); });
      if (!solution) return 0;
      if (one_dominates) fix_solution(options_[component], *solution, fixed);
      uncounted.push_back(component);
    }
    if (one_dominates && counts.emplace_back(count_whole(fixed)) == 0) return 0;
    for (const std::size_t component : uncounted) counts.push_back(count_of(component));
    return product_of(counts);
  }

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  /// With no more options than this, any search is quick, and dancing links is the quickest to set up.
  static constexpr std::size_t tiny_component = 12;

  /// In pairs, so that few of the multiplications are long.
  static Count product_of(std::span<const Count> counts) {
    if (counts.size() == 1) return counts.front();
    Count product = product_of(counts.first(counts.size() / 2));
    return product *= product_of(counts.subspan(counts.size() / 2));
  }

  /// Restricts `part` to one solution of a component, whose options the solution numbers from 0.
  static void fix_solution(std::span<const Option> options, const Solution& solution, Subproblem& part) {
    for (Option place = 0; place < options.size(); ++place) {
      (std::ranges::binary_search(solution, place) ? part.forced : part.excluded).push_back(options[place]);
    }
  }

  void find_binding_items() {
    const auto has_conflict = [&](Item item) {
      std::optional<Colour> seen;
      const Colour* colours = model_.colours_of[item].data();
      for (const Option option : model_.options_of[item]) {
        const Colour colour = *colours++;
        if (!counters_.is_live(option)) continue;
        if (seen && (colour != *seen || colour == no_colour)) return true;
        seen = colour;
      }
      return false;
    };
    for (Item item = 0; item < binding_.size(); ++item) {
      binding_[item] = model_.items[item].primary || has_conflict(item);
    }
  }

  void join_items() {
    std::iota(parents_.begin(), parents_.end(), 0);
    for (const Option option : live_) {
      Item root = none;
      for (const Use use : model_.uses[option]) {
        if (!binding_[use.item]) continue;
        const Item other = root_of(use.item);
        if (root != none) parents_[std::max(root, other)] = std::min(root, other);
        root = std::min(root, other);
      }
    }
  }

  /// Union-find, with path halving.
  Item root_of(Item item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  Item root_of_option(Option option) {
    return root_of(
        std::ranges::find_if(model_.uses[option], [&](Use use) { return binding_[use.item]; })->item);
  }

  [[nodiscard]] Multiplicity remaining_multiplicity(Item item) const {
    const auto [min, max] = model_.bounds[item];
    const std::uint32_t coverage = counters_.coverage()[item];
    return {min - std::min(min, coverage), max - coverage};
  }

  /// Whether each solution of the component is a single one of its options.
  [[nodiscard]] bool is_one_choice(std::size_t component) const {
    return std::ranges::all_of(options_[component], [&](Option option) {
      const auto binds = [&](Use use) { return binding_[use.item]; };
      const auto uses = model_.uses[option];
      return std::ranges::count_if(uses, binds) == 1 &&
             remaining_multiplicity(std::ranges::find_if(uses, binds)->item) == Multiplicity{};
    });
  }

  const Model& model_;
  Counters counters_;
  std::vector<Option> live_;
  std::vector<bool> binding_;           ///< Whether an item limits which live options go together.
  std::vector<Item> parents_;           ///< A union-find forest, with one tree for each component.
  std::vector<std::uint32_t> numbers_;  ///< Scratch for each item, and `none` between uses.
  Table<Option> options_;               ///< Of each component.
};

}  // namespace dlx

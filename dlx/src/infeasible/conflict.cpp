// Finds a minimal set of items that conflict, by deletion: an item is dropped if the rest still conflict.
#include <algorithm>
#include <dlx/refutation.hpp>

#include "search/context.hpp"

namespace dlx {
namespace {

class ConflictSearch {
 public:
  /// Only the first `droppable` items may be dropped. The others stand for forced and excluded options.
  ConflictSearch(Problem problem, std::size_t droppable, SearchContext& context)
      : problem_(std::move(problem)), context_(context), states_(droppable, State::undecided) {}

  /// With fewer items, a search can be far harder. So hard questions wait until the easy ones have made the
  /// problem small.
  Conflict run() try {
    keep_only_items_of_proof();
    for (guesses_ = 1000 + 4 * states_.size(); !items(State::undecided).empty(); guesses_ *= 8) {
      decide(items(State::undecided));
    }
    return {items(State::needed)};
  } catch (const Interrupted&) {
    std::ranges::replace(states_, State::undecided, State::needed);
    return {items(State::needed), false};
  }

 private:
  enum class State { undecided, needed, dropped };

  [[nodiscard]] std::vector<Item> items(State state) const {
    std::vector<Item> found;
    for (Item item = 0; item < states_.size(); ++item) {
      if (states_[item] == state) found.push_back(item);
    }
    return found;
  }

  /// A conflict of numbers, such as too few people for the shifts, has a short proof but a long search.
  void keep_only_items_of_proof() try {
    Limits limits = context_.limits_left();
    limits.max_guesses = 20'000;
    const std::optional<Refutation> proof = refute(problem_, limits);
    for (Item item = 0; proof && item < states_.size(); ++item) {
      if (proof->weights[item] == 0 && problem_.multiplicity(item).max > 0) states_[item] = State::dropped;
    }
  } catch (const Interrupted& interrupted) {
    if (interrupted.cause() != Interrupted::Cause::guesses) throw;
  }

  /// Drops the whole group at once, or else tries each half.
  void decide(std::span<const Item> group) {
    const std::optional<bool> is_solved = has_solution(without(group));
    if (is_solved == false) {
      for (const Item item : group) states_[item] = State::dropped;
    } else if (group.size() > 1) {
      decide(group.first(group.size() / 2));
      decide(group.subspan(group.size() / 2));
    } else if (is_solved) {
      states_[group.front()] = State::needed;
    }
  }

  /// It also leaves out the options that no remaining item needs. `group` is sorted.
  [[nodiscard]] Problem without(std::span<const Item> group) const {
    const Model& model = Model::of(problem_);
    Definition rest;
    std::vector<std::optional<Item>> numbers(model.items.size());
    for (Item item = 0; item < numbers.size(); ++item) {
      if (item < states_.size() &&
          (states_[item] == State::dropped || std::ranges::binary_search(group, item))) {
        continue;
      }
      numbers[item] = rest.add_item(model.items[item].multiplicity);
      rest.items.back().primary = model.items[item].primary;
    }
    const auto is_needed = [&](Use use) {
      return numbers[use.item] && model.items[use.item].multiplicity.min > 0;
    };
    for (Option option = 0; option < model.uses.size(); ++option) {
      if (std::ranges::none_of(model.uses[option], is_needed)) continue;
      for (const Use use : model.uses[option]) {
        if (const std::optional<Item> number = numbers[use.item]) rest.uses.add({*number, use.colour});
      }
      rest.uses.end_row();
    }
    rest.costs.resize(rest.uses.size());
    return Model::problem_of(std::move(rest));
  }

  /// Returns nothing if it needs more guesses than this round allows.
  std::optional<bool> has_solution(const Problem& problem) {
    Solver solver(problem);
    try {
      return context_.call_nested(solver, [&] {
        Limits limits = context_.limits_left();
        limits.max_guesses = std::min(guesses_, limits.max_guesses.value_or(guesses_));
        solver.set_limits(limits);
        return solver.first().has_value();
      });
    } catch (const Interrupted& interrupted) {
      if (interrupted.cause() != Interrupted::Cause::guesses || context_.limits_left().max_guesses == 0U) {
        throw;
      }
      return std::nullopt;
    }
  }

  Problem problem_;
  SearchContext& context_;
  std::vector<State> states_;
  std::uint64_t guesses_ = 0;
};

}  // namespace

std::optional<Conflict> find_conflict(const Problem& problem, const Subproblem& part, const Limits& limits) {
  SearchContext context(limits);
  Solver solver(problem);
  if (context.call_nested(solver, [&] { return solver.first(part); })) return std::nullopt;
  return ConflictSearch(restricted(problem, part), problem.item_count(), context).run();
}

}  // namespace dlx

// Finds the independent parts of a problem, whose counts multiply.
#pragma once

#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "engines/sparse/counters.hpp"

namespace dlx {

/// Two live options are connected if they share a primary item, or a secondary item over which some live
/// options conflict. A solution is the forced options plus any one solution of each connected component.
class Components {
 public:
  explicit Components(const Model& model);

  /// Returns whether `part` has several components. Only then may the other functions be called.
  bool find(const Subproblem& part, SearchContext& context);

  [[nodiscard]] std::size_t size() const { return options_.size(); }
  std::span<const Option> operator[](std::size_t component) const { return options_[component]; }

  /// The problem that consists of these options, which must be whole components. They keep this order.
  Problem make_problem(std::span<const Option> options);

  /// Counts the components of `part` one by one, and multiplies. Each gets a solver of its own, with these
  /// `options`. But a component with most of the options goes to `count_whole`, with the others fixed at one
  /// solution, since that search has a memo which outlasts this call.
  Count count(const Subproblem& part, const SolverOptions& options, SearchContext& context,
              const std::function<Count(const Subproblem&)>& count_whole);

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  void find_binding_items();
  void join_items();
  Item root_of(Item item);
  Item root_of_option(Option option);
  [[nodiscard]] Multiplicity remaining_multiplicity(Item item) const;

  /// Whether each solution of the component is a single one of its options.
  [[nodiscard]] bool is_one_choice(std::size_t component) const;

  const Model& model_;
  Counters counters_;
  std::vector<Option> live_;
  std::vector<bool> binding_;           ///< Whether an item limits which live options go together.
  std::vector<Item> parents_;           ///< A union-find forest, with one tree for each component.
  std::vector<std::uint32_t> numbers_;  ///< Scratch for each item, and `none` between uses.
  Table<Option> options_;               ///< Of each component.
};

}  // namespace dlx

// Finds the independent parts of a problem.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "engines/sparse/counters.hpp"

namespace dlx {

/// A factor is a least set of live options that share no primary item, and no clash over a secondary one,
/// with the others. A solution is the forced options and any one solution of each factor.
class Factors {
 public:
  explicit Factors(const Model& model);

  /// Returns whether `part` has several factors. Only then may the rest be called.
  bool find(const Subproblem& part, Run& run);

  [[nodiscard]] std::size_t size() const { return options_.size(); }
  [[nodiscard]] std::size_t option_count() const { return options_.value_count(); }
  std::span<const Option> operator[](std::size_t factor) const { return options_[factor]; }

  /// Whether the factor's solutions are simply its options, one at a time.
  [[nodiscard]] bool is_one_choice(std::size_t factor) const;

  /// The problem that these options, of whole factors, pose. They are numbered in this order.
  Problem pose(std::span<const Option> options);

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  void find_binding_items();
  void join_items();
  Item leader_of(Item item);
  Item leader_of_option(Option option);
  [[nodiscard]] Multiplicity still_wanted(Item item) const;

  const Model& model_;
  Counters counters_;
  Weights unused_weights_;
  std::vector<Option> live_;
  std::vector<bool> binding_;           ///< Whether an item limits which live options go together.
  std::vector<Item> parents_;           ///< A forest, with a tree of binding items for each factor.
  std::vector<std::uint32_t> numbers_;  ///< Scratch for each item, and `none` between uses.
  Table<Option> options_;               ///< Of each factor.
};

}  // namespace dlx

// A lower bound that takes only a few passes over a node's live options.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/model.hpp"
#include "util/int128.hpp"

namespace dlx {

/// Dual ascent, from scratch at every node. Each item in turn takes the same amount off the remaining cost of
/// all its live options: as much as it can without making one negative. Every solution pays that amount, so
/// the amounts add up to a lower bound. An item that needs n options takes the n-th smallest remaining cost,
/// or all that an option has left, and adds the n smallest to the bound.
class DualAscent {
 public:
  explicit DualAscent(const Model& model);

  /// Starts from the duals of a linear program. Every solution covers an item with an exact multiplicity
  /// equally often, so its dual can move from the options' costs into a constant. Any duals give valid
  /// bounds, and good ones give high bounds.
  void set_duals(std::span<const double> item_duals);

  /// Whether the node may hold a solution that costs at most `cutoff`.
  bool may_meet_cutoff(const Position& position, Int128 cutoff);

  /// After `may_meet_cutoff` returned true: the node's live options that no such solution has.
  [[nodiscard]] std::span<const Option> useless() const { return useless_; }

 private:
  Int128 raise_dual(std::span<const Option> options, std::uint32_t need);

  const Model& model_;

  // A solution's cost, with `places_` binary places, is at least `base_cost_` plus its options'
  // `reduced_costs_`.
  int places_ = 0;
  Int128 base_cost_ = 0;
  std::vector<Cost> reduced_costs_;

  // Scratch space for `may_meet_cutoff`.
  std::vector<std::uint32_t> needs_;
  std::vector<Cost> remaining_costs_;
  std::vector<Cost> sorted_;
  std::vector<Option> affordable_;  ///< Each item's, in a stretch with room for all its options.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> ends_;
  std::vector<Option> useless_;
};

}  // namespace dlx

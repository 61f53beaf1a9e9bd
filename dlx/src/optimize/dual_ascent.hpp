// A lower bound that takes only a few passes over a node's live options.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/model.hpp"
#include "util/int128.hpp"

namespace dlx {

/// Each item in turn claims a part of its live options' costs, and no part is claimed twice. A solution
/// pays, for each item, at least the smallest claims that meet its need. These are Knuth's taxes, levied
/// afresh at every node.
class Taxes {
 public:
  explicit Taxes(const Model& model);

  /// Every solution covers some items the same number of times, so their prices can be paid in advance and
  /// taken off the options' costs. Any prices give true bounds, and good ones give high bounds.
  void prepay(std::span<const double> item_prices);

  /// Whether the node may hold a solution that costs at most `allowed`.
  bool admit(const Position& position, Wide allowed);

  /// After a node was admitted: its live options that no such solution has.
  [[nodiscard]] std::span<const Option> useless() const { return useless_; }

 private:
  Wide levy(std::span<const Option> options, std::uint32_t need);

  const Model& model_;

  // A solution's cost, with `places_` binary places, is at least `prepaid_` and its options' `charges_`.
  int places_ = 0;
  Wide prepaid_ = 0;
  std::vector<Cost> charges_;

  // Scratch for `admit`.
  std::vector<std::uint32_t> needs_;
  std::vector<Cost> residuals_;
  std::vector<Cost> sorted_;
  std::vector<Option> affordable_;  ///< Each item's, in a stretch with room for all its options.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> ends_;
  std::vector<Option> useless_;
};

}  // namespace dlx

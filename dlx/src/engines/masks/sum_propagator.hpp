// What one sum says about the values that its items can still take.
#pragma once

#include <dlx/solver.hpp>
#include <vector>

#include "engines/masks/conflict_table.hpp"

namespace dlx {

/// A subtracted value v is added as 31 - v, which is its mask read backwards, so all terms are alike. Terms
/// whose values must differ form a group, which cannot add up to as little or as much as they could apart.
class Equation {
 public:
  static constexpr std::size_t max_values = 32;

  /// Throws std::invalid_argument unless each item is primary, with at most `max_values` options.
  Equation(const Sum& sum, const Model& model, Atlas& atlas);

  /// Appends options that `masks` has and that the sum rules out. Returns false if it cannot be met.
  /// It may miss either, except where each item has one option left.
  bool revise(const Word* masks, std::vector<Bunch>& ruled_out);

  template <class Visit>
  void for_each_item(Visit visit) const {
    for (const Term& term : terms_) visit(term.item);
  }
  [[nodiscard]] std::size_t size() const { return terms_.size(); }

 private:
  using Values = std::uint32_t;

  struct Term {
    Item item;
    bool subtracted;
    std::uint32_t group;
  };

  /// A term that has several values left.
  struct Open {
    const Term* term;
    Values values;
    Values kept = 0;
  };

  /// Where a group's open terms would stand if each took the least value that the others leave it, or the
  /// greatest.
  struct Extremes {
    Values all = 0;
    Values lowest = 0;
    Values highest = 0;
  };

  void add_terms(std::vector<Item> items, bool subtracted, Atlas& atlas);
  bool keep_within_bounds(std::span<Open> open, std::int64_t rest);
  static bool keep_supported(std::span<Open> open, std::int64_t rest);

  std::vector<Term> terms_;  ///< By group.
  std::int64_t total_;
  std::vector<Open> open_;
  std::vector<Extremes> extremes_;  ///< By group.
};

}  // namespace dlx

// Removes the values that cannot meet one `Sum`.
#pragma once

#include <dlx/solver.hpp>
#include <vector>

#include "engines/masks/conflict_table.hpp"

namespace dlx {

/// A subtracted value v is added as 31 - v, which reverses the bits of its mask, so all terms are treated
/// alike. Terms whose values must all differ form a group, which gives tighter bounds on their sum.
class SumPropagator {
 public:
  static constexpr std::size_t max_values = 32;

  /// Throws std::invalid_argument unless each item is primary, with at most `max_values` options.
  SumPropagator(const Sum& sum, const Model& model, ConflictTable& table);

  /// Appends options that `masks` has and that the sum rules out. Returns false if the sum cannot be met. It
  /// may overlook either, but it is exact once each item has one option left.
  bool revise(const Word* masks, std::vector<DomainMask>& ruled_out);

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

  /// The values of a group's open terms: all of them, those that make the least sum, and those that make the
  /// greatest.
  struct Extremes {
    Values all = 0;
    Values lowest = 0;
    Values highest = 0;
  };

  void add_terms(std::vector<Item> items, bool subtracted, ConflictTable& table);
  bool keep_within_bounds(std::span<Open> open, std::int64_t rest);
  static bool keep_supported(std::span<Open> open, std::int64_t rest);

  std::vector<Term> terms_;  ///< By group.
  std::int64_t total_;
  std::vector<Open> open_;
  std::vector<Extremes> extremes_;  ///< By group.
};

}  // namespace dlx

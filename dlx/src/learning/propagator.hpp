// Unit propagation, on clauses and on cardinality constraints as they are.
#pragma once

#include <algorithm>
#include <vector>

#include "learning/clauses.hpp"

namespace dlx {

/// An item of n options would take n * n / 2 binary clauses. Here it is one list, which is read only when one
/// of its options is chosen.
class Propagator {
 public:
  explicit Propagator(const Formula& formula)
      : trail(formula.variable_count()),
        clauses(formula.variable_count()),
        formula_(formula),
        rooms_(formula.limits),
        has_counts_(std::ranges::any_of(rooms_, [](std::uint32_t limit) { return limit > 1; })),
        scratch_(formula.variable_count()) {
    cardinalities_of_.group(2 * std::size_t{formula.variable_count()}, [&](auto put) {
      for (std::uint32_t index = 0; index < formula.cardinalities.size(); ++index) {
        for (const Literal literal : formula.cardinalities[index]) put(literal, index);
      }
    });
  }

  /// Returns false at a dead end, and `conflict` then holds false literals of which one must be true.
  bool propagate(Ticks& work) {
    while (propagated_ < trail.literals().size()) {
      const Literal literal = trail.literals()[propagated_++];
      work += 25;
      if (has_counts_) change_rooms(literal, -1);
      for (const std::uint32_t index : cardinalities_of_[literal]) {
        if (formula_.limits[index] == 1 ? !exclude_others(index, literal, work)
                                        : !enforce_limit(index, work)) {
          return false;
        }
      }
      if (!clauses.propagate(negation(literal), trail, conflict, work)) return false;
    }
    return true;
  }

  void undo_to(std::uint32_t level) {
    const std::size_t end = trail.end_of(level);
    for (; has_counts_ && propagated_ > end; --propagated_) {
      change_rooms(trail.literals()[propagated_ - 1], 1);
    }
    propagated_ = end;
    trail.undo_to(level);
  }

  /// Calls `visit` with the false literals that imply `literal`, while it returns true. Returns whether it
  /// always did. The literal must be true, and not a decision.
  template <class Visit>
  bool for_each_antecedent(Literal literal, Visit visit) const {
    const Reason reason = trail.reason_of(literal);
    if (reason.kind() == Reason::Kind::literal) return visit(reason.index());
    if (reason.kind() == Reason::Kind::clause) {
      return std::ranges::all_of(clauses.literals(reason.index()),
                                 [&](Literal other) { return other == literal || visit(other); });
    }
    // Every literal that was not true at the limit was made false then, so the true ones are still the same.
    return std::ranges::all_of(formula_.cardinalities[reason.index()], [&](Literal other) {
      return !trail.is_true(other) || visit(negation(other));
    });
  }

  Trail trail;
  Clauses clauses;
  std::vector<Literal> conflict;

 private:
  void change_rooms(Literal literal, int change) {
    for (const std::uint32_t index : cardinalities_of_[literal]) rooms_[index] += change;
  }

  /// Most of the literals are false already, and are skipped without a branch.
  bool exclude_others(std::uint32_t index, Literal chosen, Ticks& work) {
    Literal* end = scratch_.data();
    for (const Literal literal : formula_.cardinalities[index]) {
      *end = literal;
      end += !trail.is_false(literal) & (literal != chosen);
    }
    work += 25 + 2 * std::ssize(formula_.cardinalities[index]);
    for (const Literal literal : std::span(scratch_.data(), end)) {
      if (trail.is_true(literal)) {
        conflict = {negation(chosen), negation(literal)};
        return false;
      }
      trail.assign(negation(literal), {Reason::Kind::literal, negation(chosen)});
    }
    return true;
  }

  /// The room counts only propagated literals, so more may be true than it knows.
  bool enforce_limit(std::uint32_t index, Ticks& work) {
    if (rooms_[index] != 0) return true;
    work += 25 + 6 * std::ssize(formula_.cardinalities[index]);
    conflict.clear();
    for (const Literal literal : formula_.cardinalities[index]) {
      if (trail.is_true(literal)) conflict.push_back(negation(literal));
    }
    if (conflict.size() > formula_.limits[index]) return false;
    for (const Literal literal : formula_.cardinalities[index]) {
      if (trail.is_unassigned(literal)) trail.assign(negation(literal), {Reason::Kind::cardinality, index});
    }
    return true;
  }

  const Formula& formula_;
  Table<std::uint32_t> cardinalities_of_;  ///< By literal.
  std::vector<std::uint32_t> rooms_;       ///< Each limit, less its true literals that have been propagated.
  bool has_counts_;                        ///< Whether any limit is above 1, and so needs its room.
  std::size_t propagated_ = 0;             ///< How many literals of the trail have been propagated.
  std::vector<Literal> scratch_;
};

}  // namespace dlx

// Turns a conflict into a clause that will prevent it, and ranks the variables by their conflicts.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "learning/propagator.hpp"

namespace dlx {

/// Orders variables by how often they took part in recent conflicts: VSIDS, after Moskewicz and others
/// (2001). It is a binary heap, with the most active variable on top. Old conflicts fade because each bump is
/// a little larger than those of the conflict before.
class Activities {
 public:
  explicit Activities(std::vector<float> initial)
      : activities_(std::move(initial)), places_(activities_.size(), absent) {
    for (Variable variable = 0; variable < activities_.size(); ++variable) insert(variable);
  }

  [[nodiscard]] Variable top() const { return heap_.front(); }

  void insert(Variable variable) {
    if (places_[variable] != absent) return;
    heap_.push_back(variable);
    sift_up(variable, heap_.size() - 1);
  }

  void pop() {
    places_[heap_.front()] = absent;
    const Variable last = heap_.back();
    heap_.pop_back();
    if (heap_.empty()) return;
    std::size_t place = 0;
    for (std::size_t child = 1; child < heap_.size(); child = 2 * place + 1) {
      child += child + 1 < heap_.size() && of(heap_[child + 1]) > of(heap_[child]) ? 1 : 0;
      if (of(heap_[child]) <= of(last)) break;
      put(heap_[child], std::exchange(place, child));
    }
    put(last, place);
  }

  void bump(Variable variable) {
    activities_[variable] += increment_;
    if (places_[variable] != absent) sift_up(variable, places_[variable]);
  }

  /// All activities lose this fraction of their weight.
  void decay(float rate) {
    constexpr float largest = 0x1p100;
    if ((increment_ /= 1 - rate) < largest) return;
    for (float& activity : activities_) activity = activity < 1 ? 0 : activity / largest;
    increment_ /= largest;
  }

 private:
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  [[nodiscard]] float of(Variable variable) const { return activities_[variable]; }

  void put(Variable variable, std::size_t place) {
    heap_[place] = variable;
    places_[variable] = static_cast<std::uint32_t>(place);
  }

  void sift_up(Variable variable, std::size_t place) {
    for (; place > 0 && of(heap_[(place - 1) / 2]) < of(variable); place = (place - 1) / 2) {
      put(heap_[(place - 1) / 2], place);
    }
    put(variable, place);
  }

  std::vector<float> activities_;
  std::vector<Variable> heap_;
  std::vector<std::uint32_t> places_;
  float increment_ = 1;
};

/// Resolves the conflict back to its first unique implication point, so that only one literal of the current
/// level is left. Then it drops the literals that the others imply (Sörensson and Biere, 2009).
class ConflictAnalysis {
 public:
  ConflictAnalysis(Propagator& propagator, Activities& activities, Variable variables)
      : propagator_(propagator),
        trail_(propagator.trail),
        activities_(activities),
        marks_(variables),
        has_level_(variables + 1) {}

  /// The conflict must be above the root. Bumps the variables that caused it. The clause's first literal is
  /// the one that it implies, and its second is of the highest other level.
  std::span<const Literal> analyse(Ticks& work) {
    resolve();
    const auto is_redundant = [&](Literal literal) { return is_implied_by_clause(literal, 0); };
    const std::size_t before = clause_.size();
    clause_.erase(std::remove_if(clause_.begin() + 1, clause_.end(), is_redundant), clause_.end());

    // An option that rules out several others is as much to blame as they are.
    for (const Literal literal : clause_) {
      const Reason reason = trail_.reason_of(literal);
      if (reason.kind() == Reason::Kind::literal) see(reason.index());
    }
    work += static_cast<Ticks>(500 + 50 * marked_.size() + 20 * before + 8 * std::exchange(visits_, 0));
    for (const Variable variable : marked_) marks_[variable] = Mark::none;
    for (const std::uint32_t level : levels_) has_level_[level] = 0;
    marked_.clear();
    if (clause_.size() > 1) {
      std::swap(clause_[1], *std::ranges::max_element(clause_.begin() + 1, clause_.end(), {},
                                                      [&](Literal one) { return trail_.level_of(one); }));
    }
    return clause_;
  }

  /// Of the latest clause.
  [[nodiscard]] std::uint32_t glue() const {
    return static_cast<std::uint32_t>(std::max<std::size_t>(levels_.size(), 1));
  }

 private:
  enum class Mark : std::uint8_t { none, seen, implied, not_implied };

  void set_mark(Variable variable, Mark mark) {
    marks_[variable] = mark;
    marked_.push_back(variable);
  }

  /// Returns whether it had not been seen.
  bool see(Literal literal) {
    ++visits_;
    if (marks_[variable_of(literal)] == Mark::seen || trail_.level_of(literal) == 0) return false;
    set_mark(variable_of(literal), Mark::seen);
    activities_.bump(variable_of(literal));
    return true;
  }

  void resolve() {
    clause_.assign(1, 0);
    levels_.clear();
    std::size_t unresolved = 0;
    const auto add = [&](Literal literal) {
      if (!see(literal)) return true;
      const std::uint32_t level = trail_.level_of(literal);
      if (level == trail_.level()) {
        ++unresolved;
      } else {
        clause_.push_back(literal);
        if (std::exchange(has_level_[level], 1) == 0) levels_.push_back(level);
      }
      return true;
    };
    std::ranges::for_each(propagator_.conflict, add);
    for (auto next = trail_.literals().rbegin();; ++next) {
      if (marks_[variable_of(*next)] != Mark::seen) continue;
      clause_[0] = negation(*next);
      if (--unresolved == 0) return;
      const Reason reason = trail_.reason_of(*next);
      if (reason.kind() == Reason::Kind::clause) propagator_.clauses.mark_used(reason.index());
      propagator_.for_each_antecedent(*next, add);
    }
  }

  /// Whether the clause's other literals make this false literal false.
  bool is_implied_by_clause(Literal literal, int depth) {
    constexpr int max_depth = 50;
    if (trail_.reason_of(literal).kind() == Reason::Kind::decision || depth > max_depth) return false;
    return propagator_.for_each_antecedent(negation(literal), [&](Literal cause) {
      ++visits_;
      const Variable variable = variable_of(cause);
      if (marks_[variable] != Mark::none) return marks_[variable] != Mark::not_implied;
      if (trail_.level_of(cause) == 0) return true;
      const bool implied = has_level_[trail_.level_of(cause)] != 0 && is_implied_by_clause(cause, depth + 1);
      set_mark(variable, implied ? Mark::implied : Mark::not_implied);
      return implied;
    });
  }

  Propagator& propagator_;
  const Trail& trail_;
  Activities& activities_;
  std::vector<Literal> clause_;
  std::vector<std::uint32_t> levels_;  ///< Of the clause, apart from the current one.
  std::size_t visits_ = 0;

  // All clear between calls.
  std::vector<Mark> marks_;
  std::vector<Variable> marked_;
  std::vector<std::uint16_t> has_level_;
};

}  // namespace dlx

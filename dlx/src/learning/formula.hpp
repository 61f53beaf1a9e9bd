// A node of the search as a Boolean formula, for clause learning.
#pragma once

#include <cstdint>
#include <dlx/solver.hpp>
#include <span>
#include <vector>

#include "model/model.hpp"

namespace dlx {

using Variable = std::uint32_t;

/// A variable, or its negation.
using Literal = std::uint32_t;

constexpr Literal positive(Variable variable) { return 2 * variable; }
constexpr Literal negation(Literal literal) { return literal ^ 1; }
constexpr Variable variable_of(Literal literal) { return literal / 2; }

/// The first variables say which live options are chosen. The next each say that a chosen option gives some
/// item some colour, and the last that an item of a sum has at least some value. The options determine the
/// rest, so the formula has exactly one model for each solution.
class Formula {
 public:
  /// No live option of `root` may conflict with a chosen one.
  Formula(const Model& model, const Position& root, std::span<const Sum> sums = {});

  [[nodiscard]] Variable variable_count() const { return variable_count_; }

  std::vector<Option> chosen;   ///< At the root.
  std::vector<Option> options;  ///< Of the first variables.
  std::vector<Use> colours;     ///< Of the next.

  Table<Literal> clauses;  ///< At least one literal of each is true.

  /// At most `limits[i]` literals of `cardinalities[i]` are true. A limit is at least 1.
  Table<Literal> cardinalities;
  std::vector<std::uint32_t> limits;

 private:
  /// A variable that takes up an item, and the colour that it gives the item.
  struct User {
    Literal literal;
    Colour colour;
  };

  /// For an item, the least value that it can have, and for each higher one, whether it has at least that.
  struct Ladder {
    std::int64_t least = 0;
    std::vector<Literal> steps;
  };

  void add_clause(std::span<const Literal> literals);
  void add_at_most(std::span<const Literal> literals, std::int64_t limit);
  void add_between(std::vector<Literal> literals, std::int64_t least, std::int64_t most);
  std::vector<User> add_colours(Item item, std::span<const User> users);
  void add_supports(const Model& model, std::span<const User> users, const Table<User>& choices);
  void add_sums(const Model& model, std::span<const Sum> sums, const Table<User>& users);
  Ladder add_ladder(const Model& model, Item item, std::span<const User> users);

  Variable variable_count_;
};

}  // namespace dlx

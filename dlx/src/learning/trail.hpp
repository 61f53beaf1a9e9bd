// The literals that are true, in the order in which they became so, and why.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learning/formula.hpp"

namespace dlx {

/// The constraint that made a literal true.
class Reason {
 public:
  enum class Kind : std::uint32_t {
    decision,
    literal,  ///< One other literal implies it, by a binary clause or a limit of 1. `index` is its negation.
    clause,
    cardinality,
  };

  constexpr Reason() = default;
  constexpr Reason(Kind kind, std::uint32_t index) : bits_(index << 2 | static_cast<std::uint32_t>(kind)) {}

  [[nodiscard]] Kind kind() const { return static_cast<Kind>(bits_ & 3); }
  [[nodiscard]] std::uint32_t index() const { return bits_ >> 2; }

 private:
  std::uint32_t bits_ = 0;
};

/// A literal's level is the number of decisions that had been made when it became true. Level 0 is the root.
class Trail {
 public:
  explicit Trail(Variable variables)
      : values_(2 * std::size_t{variables}), origins_(variables), literals_(variables) {}

  [[nodiscard]] bool is_true(Literal literal) const { return values_[literal] == Value::yes; }
  [[nodiscard]] bool is_false(Literal literal) const { return values_[literal] == Value::no; }
  [[nodiscard]] bool is_unassigned(Literal literal) const { return values_[literal] == Value::unassigned; }

  [[nodiscard]] std::uint32_t level_of(Literal literal) const { return origins_[variable_of(literal)].level; }
  [[nodiscard]] Reason reason_of(Literal literal) const { return origins_[variable_of(literal)].reason; }

  [[nodiscard]] std::span<const Literal> literals() const { return {literals_.data(), size_}; }
  [[nodiscard]] std::uint32_t level() const { return static_cast<std::uint32_t>(starts_.size()); }

  /// How many literals have at most this level, which must be below the current one. The next is a decision.
  [[nodiscard]] std::size_t end_of(std::uint32_t level) const { return starts_[level]; }

  void assign(Literal literal, Reason reason) {
    values_[literal] = Value::yes;
    values_[negation(literal)] = Value::no;
    origins_[variable_of(literal)] = {level(), reason};
    literals_[size_++] = literal;
  }

  void decide(Literal literal) {
    starts_.push_back(size_);
    assign(literal, {});
  }

  void undo_to(std::uint32_t level) {
    for (const Literal literal : literals().subspan(starts_[level])) {
      values_[literal] = values_[negation(literal)] = Value::unassigned;
    }
    size_ = starts_[level];
    starts_.resize(level);
  }

 private:
  enum class Value : std::uint8_t { unassigned, yes, no };  ///< Not a plain byte, which could alias anything.

  struct Origin {
    std::uint32_t level = 0;
    Reason reason;
  };

  std::vector<Value> values_;
  std::vector<Origin> origins_;
  std::vector<Literal> literals_;
  std::size_t size_ = 0;
  std::vector<std::size_t> starts_;
};

}  // namespace dlx

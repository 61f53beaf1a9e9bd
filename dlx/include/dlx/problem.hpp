// Exact-cover problems: items to cover, and options that each cover some of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <span>
#include <string_view>

namespace dlx {

/// Items and options are each numbered from 0, in the order in which they were added.
using Item = std::uint32_t;
using Option = std::uint32_t;

using Colour = std::uint32_t;
inline constexpr Colour no_colour = std::numeric_limits<Colour>::max();

using Cost = std::uint64_t;

/// How many options of a solution cover a primary item.
struct Multiplicity {
  std::uint32_t min = 1;
  std::uint32_t max = 1;

  friend bool operator==(Multiplicity, Multiplicity) = default;
};

/// One item of an option. Options may share a secondary item if they give it the same colour.
struct Use {
  constexpr Use(Item used, Colour given = no_colour) : item(used), colour(given) {}

  Item item;
  Colour colour;
};

namespace detail {
struct Model;
}

/// Immutable. Copies are cheap, and any number of threads may share one.
/// Accessors throw std::out_of_range for an unknown item or option.
class Problem {
 public:
  [[nodiscard]] std::size_t item_count() const;
  [[nodiscard]] bool is_primary(Item item) const;
  [[nodiscard]] Multiplicity multiplicity(Item item) const;  ///< 0 to 1 for a secondary item.
  [[nodiscard]] std::string_view name(Item item) const;      ///< Empty if it has none.

  [[nodiscard]] std::size_t option_count() const;
  [[nodiscard]] std::span<const Use> uses(Option option) const;
  [[nodiscard]] Cost cost(Option option) const;

  [[nodiscard]] std::string_view colour_name(Colour colour) const;  ///< Empty if it has none.

 private:
  friend class ProblemBuilder;
  friend struct detail::Model;
  explicit Problem(std::shared_ptr<const detail::Model> model);

  std::shared_ptr<const detail::Model> model_;
};

/// A solution is a set of options that covers each primary item as often as its multiplicity asks,
/// by default once, and each secondary item at most once or in one colour.
/// A call that breaks a rule throws std::invalid_argument and changes nothing.
class ProblemBuilder {
 public:
  /// Starts with this many primary items, numbered from 0, and then this many secondary ones.
  explicit ProblemBuilder(std::size_t primary = 0, std::size_t secondary = 0);
  ProblemBuilder(ProblemBuilder&&) noexcept;
  ProblemBuilder& operator=(ProblemBuilder&&) noexcept;
  ~ProblemBuilder();

  /// A name must be new, or empty. A multiplicity needs min <= max and max >= 1.
  Item add_primary(std::string_view name = {}, Multiplicity multiplicity = {});
  Item add_secondary(std::string_view name = {});

  /// The item that was added with this name.
  [[nodiscard]] Item item(std::string_view name) const;

  /// Any number serves as a colour. For those who prefer names, this numbers each new one from 0.
  Colour colour(std::string_view name);

  /// No item may be repeated, and only secondary ones may have a colour.
  /// An option without a primary item keeps its number, but is in no solution.
  Option add_option(std::span<const Use> uses, Cost cost = 0);
  Option add_option(std::initializer_list<Use> uses, Cost cost = 0) {
    return add_option(std::span(uses), cost);
  }

  [[nodiscard]] Problem build() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx

// Exact-cover problems: items to cover, and options that each cover some of them.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <dlx/detail/exactly.hpp>
#include <initializer_list>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace dlx {

/// Items and options are each numbered from 0, in the order in which they were added.
using Item = std::uint32_t;
using Option = std::uint32_t;

/// A colour is any number below 2^31, or a value that `ProblemBuilder::colour` returns.
using Colour = std::uint32_t;
inline constexpr Colour no_colour = std::numeric_limits<Colour>::max();

/// A cost is a whole number that is not negative. For other costs, see `with_objective` in <dlx/text.hpp>.
using Cost = std::uint64_t;

/// How many options of a solution must cover a primary item: `{2, 3}` is two or three, `{2}` is exactly two,
/// `{0}` is never, and `{1, Multiplicity::unlimited}` is at least once. The default is exactly once.
struct Multiplicity {
  static constexpr std::uint32_t unlimited = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t min = 1;
  std::uint32_t max = min;

  friend bool operator==(Multiplicity, Multiplicity) = default;
};

/// One item of an option, with a colour or without. Several options of a solution may use the same secondary
/// item if they all give it the same colour. Throws std::invalid_argument for a number that is negative, too
/// large, a fraction or a bool.
struct Use {
  template <std::convertible_to<Item> Number, std::convertible_to<Colour> Value = Colour>
  constexpr Use(Number used, Value given = no_colour)
      : item(detail::exactly<Item>(used, "an item")), colour(detail::exactly<Colour>(given, "a colour")) {}

  Item item;
  Colour colour;
};

namespace detail {
struct Model;

/// A span or string view that also keeps alive the problem that it points into.
template <class View>
class Kept : public View {
 public:
  Kept(View view, std::shared_ptr<const Model> owner) : View(view), owner_(std::move(owner)) {}
  Kept(View view) : View(view) {}

 private:
  std::shared_ptr<const Model> owner_;
};

}  // namespace detail

/// A finished problem, which cannot be changed. Copies are cheap, and any number of threads may share one.
/// Accessors throw std::out_of_range for an unknown item or option. The spans and string views that they
/// return stay valid while any copy of the problem exists.
class Problem {
 public:
  [[nodiscard]] std::size_t item_count() const;
  [[nodiscard]] bool is_primary(Item item) const;
  [[nodiscard]] Multiplicity multiplicity(Item item) const;  ///< 0 to 1 for a secondary item.
  [[nodiscard]] std::string_view name(Item item) const&;     ///< Empty if it has none.

  [[nodiscard]] std::size_t option_count() const;
  [[nodiscard]] std::span<const Use> uses(Option option) const&;
  [[nodiscard]] Cost cost(Option option) const;

  [[nodiscard]] std::string_view colour_name(Colour colour) const&;  ///< Empty if it has none.

  // Called on a temporary, these keep the problem alive, so `for (Use use : builder.build().uses(0))` is
  // safe.
  [[nodiscard]] detail::Kept<std::string_view> name(Item item) const&&;
  [[nodiscard]] detail::Kept<std::span<const Use>> uses(Option option) const&&;
  [[nodiscard]] detail::Kept<std::string_view> colour_name(Colour colour) const&&;

 private:
  friend class ProblemBuilder;
  friend struct detail::Model;
  explicit Problem(std::shared_ptr<const detail::Model> model);

  std::shared_ptr<const detail::Model> model_;
};

/// Builds a problem, item by item and option by option. A solution is a set of options that covers each
/// primary item as often as its multiplicity asks, by default once. It uses each secondary item at most once,
/// or else always with the same colour.
///
/// A call with an invalid argument throws std::invalid_argument and changes nothing.
class ProblemBuilder {
 public:
  /// Starts with this many primary items, numbered from 0, and then this many secondary ones.
  explicit ProblemBuilder(std::size_t primary = 0, std::size_t secondary = 0);
  ProblemBuilder(ProblemBuilder&&) noexcept;
  ProblemBuilder& operator=(ProblemBuilder&&) noexcept;
  ~ProblemBuilder();

  /// A name must be empty, or differ from those of all other items. A multiplicity needs min <= max.
  Item add_primary(std::string_view name = {}, Multiplicity multiplicity = {});
  Item add_secondary(std::string_view name = {});

  /// The item that was added with this name.
  [[nodiscard]] Item item(std::string_view name) const;

  /// The colour with this name, which is created on first use. It never equals a colour that is given as a
  /// number.
  Colour colour(std::string_view name);

  /// Adds an option and returns its number. It may not list an item twice, and only secondary items may have
  /// a colour. An option without a primary item gets a number too, but is in no solution.
  Option add_option(std::span<const Use> uses, Cost cost = 0);

  /// A cost of another type must be a whole number that `Cost` can hold.
  template <std::convertible_to<Cost> Number>
  Option add_option(std::span<const Use> uses, Number cost) {
    return add_option(uses, detail::exactly<Cost>(cost, "a cost"));
  }

  template <std::convertible_to<Cost> Number = Cost>
  Option add_option(std::initializer_list<Use> uses, Number cost = 0) {
    return add_option(std::span(uses), cost);
  }

  /// The same, for a vector or any other container of items without colours.
  template <class Items, std::convertible_to<Cost> Number = Cost>
  requires std::convertible_to<typename Items::value_type, Item> Option add_option(const Items& items,
                                                                                   Number cost = 0) {
    return add_option(std::vector<Use>(items.begin(), items.end()), cost);
  }

  [[nodiscard]] Problem build() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx

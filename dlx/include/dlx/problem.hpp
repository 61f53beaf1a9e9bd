// Exact-cover problems: items to cover, and options that each cover some of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

namespace dlx {

/// Items and options are each numbered from 0, in the order in which they were added.
using Item = std::uint32_t;
using Option = std::uint32_t;

/// One item of an option.
struct Use {
  constexpr Use(Item used) : item(used) {}

  Item item;
};

/// Immutable. Copies are cheap, and any number of threads may share one.
class Problem {
 public:
  [[nodiscard]] std::size_t item_count() const;
  [[nodiscard]] std::size_t option_count() const;

  [[nodiscard]] bool is_primary(Item item) const;

  /// The options that use `item`, rising, less those that have no primary item.
  [[nodiscard]] std::span<const Option> options_of(Item item) const;

  [[nodiscard]] std::span<const Use> uses(Option option) const;

 private:
  friend class ProblemBuilder;
  struct Data;
  explicit Problem(std::shared_ptr<const Data> data);

  std::shared_ptr<const Data> data_;
};

/// A solution covers each primary item exactly once, and each secondary item at most once.
class ProblemBuilder {
 public:
  /// Starts with this many primary items, numbered from 0, and then this many secondary ones.
  explicit ProblemBuilder(std::size_t primary = 0, std::size_t secondary = 0);
  ProblemBuilder(ProblemBuilder&&) noexcept;
  ProblemBuilder& operator=(ProblemBuilder&&) noexcept;
  ~ProblemBuilder();

  Item add_primary();
  Item add_secondary();

  /// An option without a primary item keeps its number, but is in no solution.
  /// Throws std::invalid_argument, and adds nothing, if an item is unknown or repeated.
  Option add_option(std::span<const Use> uses);
  Option add_option(std::initializer_list<Use> uses) { return add_option(std::span(uses)); }

  [[nodiscard]] Problem build() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx

// Turns primitive constraints into the items, options and sums of the exact-cover library.
#pragma once

#include <algorithm>
#include <dlx/problem.hpp>
#include <dlx/solver.hpp>
#include <map>

#include "variants/primitives.hpp"

namespace dlx::sudoku {

/// How a total is passed to the library.
enum class SumEncoding {
  native,        ///< As a dlx::Sum, which only its search on masks can follow.
  partial_sums,  ///< As options that each lead from one partial sum to the next, for any search.
};

/// Adds items to a builder whose first items are the cells. The options that place digits are left to the
/// caller, who adds them first.
class Encoder {
 public:
  /// Throws std::invalid_argument if partial sums would take too many options.
  Encoder(const Primitives& primitives, SumEncoding encoding, ProblemBuilder& builder)
      : size_(primitives.rules.size()),
        cells_(primitives.rules.cells()),
        builder_(builder),
        differ_(cells_ * cells_) {
    for (const int values : primitives.values) encode_variable(values);
    for (const CellList& house : primitives.rules.houses()) mark_different(house);
    for (const CellList& cells : primitives.distinct) encode_distinct(cells);
    for (const Primitives::Relation& relation : primitives.relations) encode_relation(relation);
    for (const Primitives::AllowedSets& allowed : primitives.allowed_sets) encode_allowed_sets(allowed);
    for (const Total& total : primitives.totals) {
      if (!encode_digit_sets(total)) {
        encoding == SumEncoding::native ? encode_sum(total) : encode_partial_sums(total);
      }
    }

    // The other sums are redundant, and only speed up the search. As partial sums, only short ones pay off.
    for (const Total& total : implied_sums(primitives)) {
      if (encoding == SumEncoding::native) {
        encode_sum(total);
      } else if (!encode_digit_sets(total) &&
                 total.added.size() + total.subtracted.size() <= longest_implied_partial_sum) {
        encode_partial_sums(total);
      }
    }
    if (encoding == SumEncoding::native) {
      for (const Total& total : joint_sums(primitives)) encode_sum(total);
    }
    add_secondary_items();
  }

  /// What the option that puts this digit in this cell must use, besides the cell and its houses.
  [[nodiscard]] std::span<const Use> uses_of(std::size_t cell, std::size_t digit) const {
    return options_[cell * size_ + digit - 1];
  }

  [[nodiscard]] std::span<const std::vector<Use>> other_options() const {
    return std::span(options_).subspan(cells_ * size_);
  }
  [[nodiscard]] const std::vector<Sum>& sums() const { return sums_; }

 private:
  struct EncodedVariable {
    Item item;
    std::size_t first_option;
    int values;
    std::optional<Item> value_item{};
  };

  /// A digit's item has an option for each cell too.
  static constexpr std::size_t max_digit_sets = Primitives::max_options - Rules::max_size;

  static constexpr std::size_t longest_implied_partial_sum = 4;
  static constexpr std::size_t max_options = 2'000'000;

  // The search on masks keeps a word for every item up to the last primary one. So secondary items have
  // provisional numbers, until all the primary ones have been added.
  static constexpr Item first_provisional = 1 << 30;

  Item new_secondary() { return first_provisional + secondary_count_++; }

  void add_secondary_items() {
    std::vector<Item> items(secondary_count_);
    for (Item& item : items) item = builder_.add_secondary();
    for (std::vector<Use>& option : options_) {
      for (Use& use : option) {
        if (use.item >= first_provisional) use.item = items[use.item - first_provisional];
      }
    }
  }

  void attach(Use use, Variable variable, int value) {
    options_[variables_[variable].first_option + value - 1].push_back(use);
  }

  /// An item with an option for each value. If those are too many, the item chooses a group of values
  /// instead. Each group has an item, which one of its values covers, or else the choice of another group.
  void encode_variable(int values) {
    const bool is_cell = variables_.size() < cells_;
    const Item item = is_cell ? static_cast<Item>(variables_.size()) : builder_.add_primary();
    const std::size_t first = options_.size();
    variables_.push_back({item, first, values});
    if (is_cell) return options_.resize(first + values);
    if (std::cmp_less_equal(values, Primitives::max_options)) return options_.resize(first + values, {item});

    constexpr int group_size = Primitives::max_options / 2;
    std::vector<Use> groups;
    for (int value = 0; value < values; ++value) {
      if (value % group_size == 0) groups.emplace_back(builder_.add_primary());
      options_.push_back({groups.back()});
    }
    for (std::size_t chosen = 0; chosen < groups.size(); ++chosen) {
      options_.emplace_back(groups)[chosen] = item;
    }
  }

  void mark_different(const CellList& cells) {
    for (const Cell one : cells) {
      for (const Cell other : cells) differ_[one * cells_ + other] = one != other;
    }
  }

  /// Whether these are all cells, whose digits differ.
  [[nodiscard]] bool are_different(const std::vector<Variable>& cells) const {
    for (std::size_t later = 0; later < cells.size(); ++later) {
      if (cells[later] >= cells_) return false;
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        if (!differ_[cells[earlier] * cells_ + cells[later]]) return false;
      }
    }
    return true;
  }

  /// An item for each digit, which at most one of the cells covers; in a whole house, exactly one.
  void encode_distinct(const CellList& cells) {
    if (std::ssize(cells) > size_) return encode_allowed_sets({});
    const bool is_house = std::ssize(cells) == size_;
    if (!is_house && are_different(cells)) return;
    mark_different(cells);
    for (int digit = 1; digit <= size_; ++digit) {
      const Item item = is_house ? builder_.add_primary() : new_secondary();
      for (const Cell cell : cells) attach(item, cell, digit);
    }
  }

  /// An item for each value of the first variable, shared with the values that it forbids in the second.
  /// Values that forbid the same ones share an item too.
  void encode_relation(const Primitives::Relation& relation) {
    const std::size_t width = variables_[relation.second].values;
    std::vector<std::pair<std::span<const std::uint8_t>, Item>> rows;
    for (int value = 1; value <= variables_[relation.first].values; ++value) {
      const std::span row = std::span(relation.forbidden).subspan((value - 1) * width, width);
      if (std::ranges::count(row, true) == 0) continue;
      auto same =
          std::ranges::find_if(rows, [&](const auto& old) { return std::ranges::equal(old.first, row); });
      if (same == rows.end()) {
        same = rows.emplace(same, row, new_secondary());
        for (int other = 1; other <= std::ssize(row); ++other) {
          if (row[other - 1] != 0) attach(same->second, relation.second, other);
        }
      }
      attach(same->second, relation.first, value);
    }
  }

  /// An option for each set, and an item for each digit. A cell covers that item, or else the chosen set does
  /// if it lacks the digit.
  void encode_allowed_sets(const Primitives::AllowedSets& allowed) {
    const Item choice = builder_.add_primary();
    if (allowed.sets.empty()) return;
    const std::size_t first = options_.size();
    options_.resize(first + allowed.sets.size(), {choice});
    for (int digit = 1; digit <= size_; ++digit) {
      const Item item = builder_.add_primary();
      for (const Cell cell : allowed.cells) attach(item, cell, digit);
      for (std::size_t set = 0; set < allowed.sets.size(); ++set) {
        if ((allowed.sets[set] & only(digit)) == 0) options_[first + set].emplace_back(item);
      }
    }
  }

  /// Cells that all differ choose among the sets of digits that make their total, unless those are too many.
  bool encode_digit_sets(const Total& total) {
    if (!total.subtracted.empty() || std::ssize(total.added) > size_ || !are_different(total.added)) {
      return false;
    }
    Primitives::AllowedSets allowed{total.added, {}};
    list_digit_sets(static_cast<int>(total.added.size()), total.value, size_, max_digit_sets, allowed.sets);
    if (allowed.sets.size() > max_digit_sets) return false;
    encode_allowed_sets(allowed);
    return true;
  }

  /// The library sums the numbers of the items' options, which start at 0, so each value counts one less.
  void encode_sum(const Total& total) {
    Sum& sum = sums_.emplace_back();
    for (const Variable term : total.added) sum.added.push_back(variables_[term].item);
    for (const Variable term : total.subtracted) sum.subtracted.push_back(variables_[term].item);
    sum.total = total.value - std::ssize(total.added) + std::ssize(total.subtracted);
  }

  /// Each variable has a primary item. Its options colour the partial sums before and after it, and its
  /// value. A partial sum is coloured by its place among those from which the total is still within reach.
  void encode_partial_sums(const Total& total) {
    std::map<Variable, std::int64_t> weights;
    for (const Variable term : total.added) ++weights[term];
    for (const Variable term : total.subtracted) --weights[term];
    std::int64_t least_left = 0;
    std::int64_t most_left = 0;
    const auto count_as_left = [&](Variable term, std::int64_t weight, int times) {
      least_left += times * std::min(weight, weight * variables_[term].values);
      most_left += times * std::max(weight, weight * variables_[term].values);
    };
    for (const auto& [term, weight] : weights) count_as_left(term, weight, 1);
    if (weights.empty() && total.value != 0) return encode_allowed_sets({});

    std::map<std::int64_t, std::size_t> sums{{0, 0}};
    Item before = new_secondary();
    for (const auto& [term, weight] : weights) {
      count_as_left(term, weight, -1);
      const Item step = builder_.add_primary();
      const Item after = new_secondary();
      for (const auto& [sum, colour] : std::exchange(sums, {})) {
        for (int value = 1; value <= variables_[term].values; ++value) {
          const std::int64_t next = sum + weight * value;
          if (total.value - next < least_left || total.value - next > most_left) continue;
          const std::size_t next_colour = sums.try_emplace(next, sums.size()).first->second;
          options_.push_back({step, {before, colour}, {after, next_colour}, {value_item(term), value}});
        }
      }
      require(options_.size() <= max_options,
              "the sums would need more than 2,000,000 exact-cover options: only the default search, "
              "which needs none, can solve this puzzle");
      before = after;
    }
  }

  /// A secondary item that has the variable's value for its colour.
  Item value_item(Variable variable) {
    std::optional<Item>& item = variables_[variable].value_item;
    if (!item) {
      item = new_secondary();
      for (int value = 1; value <= variables_[variable].values; ++value) {
        attach({*item, value}, variable, value);
      }
    }
    return *item;
  }

  int size_;
  std::size_t cells_;
  ProblemBuilder& builder_;
  std::vector<bool> differ_;  ///< For each two cells, whether the items so far keep their digits different.
  std::vector<EncodedVariable> variables_;
  Item secondary_count_ = 0;
  std::vector<std::vector<Use>> options_;  ///< Those that place digits come first.
  std::vector<Sum> sums_;
};

}  // namespace dlx::sudoku

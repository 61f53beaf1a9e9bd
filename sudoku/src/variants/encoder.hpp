// Turns primitive constraints into the items, options and sums of the exact-cover library.
#pragma once

#include <algorithm>
#include <dlx/problem.hpp>
#include <dlx/solver.hpp>

#include "core/validate.hpp"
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
  Encoder(const Rules& rules, SumEncoding encoding, ProblemBuilder& builder)
      : size_(rules.size()),
        cells_(rules.cells()),
        builder_(builder),
        differ_(cells_ * cells_),
        digit_items_(cells_),
        placements_(cells_ * size_) {
    const Primitives primitives(rules);
    for (const CellList& house : rules.houses()) mark_different(house);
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
    if (encoding == SumEncoding::partial_sums) return;
    for (const Total& total : joint_sums(primitives)) encode_sum(total);
  }

  /// What the option that puts this digit in this cell must use, besides the cell and its houses.
  [[nodiscard]] std::span<const Use> uses_of(std::size_t cell, std::size_t digit) const {
    return placements_[cell * size_ + digit - 1];
  }

  [[nodiscard]] const std::vector<std::vector<Use>>& other_options() const { return options_; }
  [[nodiscard]] const std::vector<Sum>& sums() const { return sums_; }

 private:
  /// The search on masks takes items with up to 64 options, and a digit's item has one for each cell too.
  static constexpr std::size_t max_digit_sets = 64 - Rules::max_size;

  static constexpr std::size_t longest_implied_partial_sum = 4;
  static constexpr std::size_t max_partial_sum_options = 2'000'000;

  /// Appends `chosen` with each way to add `count` digits up to `highest` that make `total`. Gives up once
  /// there are too many.
  static void list_sets(int count, int total, int highest, DigitSet chosen, std::vector<DigitSet>& sets) {
    const int least = count * (count + 1) / 2;
    if (count > highest || total < least || total > least + count * (highest - count)) return;
    if (count == 0) return sets.push_back(chosen);
    for (int digit = highest; digit >= count && sets.size() <= max_digit_sets; --digit) {
      list_sets(count - 1, total - digit, digit - 1, chosen | only(digit), sets);
    }
  }

  void attach(Use use, Cell cell, int digit) { placements_[cell * size_ + digit - 1].push_back(use); }

  void mark_different(const CellList& cells) {
    for (const Cell one : cells) {
      for (const Cell other : cells) differ_[one * cells_ + other] = one != other;
    }
  }

  [[nodiscard]] bool are_different(const CellList& cells) const {
    for (std::size_t later = 1; later < cells.size(); ++later) {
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
      const Item item = is_house ? builder_.add_primary() : builder_.add_secondary();
      for (const Cell cell : cells) attach(item, cell, digit);
    }
  }

  /// An item for each digit of the first cell, shared with the digits that it forbids in the second.
  void encode_relation(const Primitives::Relation& relation) {
    const auto& [first, second, forbidden] = relation;
    Primitives::AllowedSets alone{{first}, {}};
    for (int digit = 1; digit <= size_; ++digit) {
      DigitSet rest = forbidden[digit - 1];
      if ((rest & only(digit)) == 0) alone.sets.push_back(only(digit));
      if (first == second || rest == 0) continue;
      const Item item = builder_.add_secondary();
      attach(item, first, digit);
      for (; rest != 0; rest = without_lowest(rest)) attach(item, second, lowest(rest));
    }
    if (first == second) encode_allowed_sets(alone);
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
    list_sets(static_cast<int>(total.added.size()), total.value, size_, 0, allowed.sets);
    if (allowed.sets.size() > max_digit_sets) return false;
    encode_allowed_sets(allowed);
    return true;
  }

  /// The library sums the numbers of the cells' options, which start at 0, so each digit counts one less.
  void encode_sum(const Total& total) {
    sums_.push_back({{total.added.begin(), total.added.end()},
                     {total.subtracted.begin(), total.subtracted.end()},
                     total.value - std::ssize(total.added) + std::ssize(total.subtracted)});
  }

  /// Each term has a primary item. Its options colour the partial sums before and after it, and its cell.
  /// A subtracted digit d is added as size + 1 - d, so that every term adds from 1 to the size.
  void encode_partial_sums(const Total& total) {
    CellList terms = total.added;
    terms.insert(terms.end(), total.subtracted.begin(), total.subtracted.end());
    const std::int64_t goal = total.value + (size_ + 1) * std::ssize(total.subtracted);
    if (terms.empty() && goal != 0) return encode_allowed_sets({});
    Item before = builder_.add_secondary();
    for (std::int64_t done = 0; done < std::ssize(terms); ++done) {
      const std::int64_t left = std::ssize(terms) - done - 1;
      const Item step = builder_.add_primary();
      const Item after = builder_.add_secondary();
      const Item cell = digit_item(terms[done]);
      for (std::int64_t sum = std::max(done, goal - (left + 1) * size_); sum <= done * size_; ++sum) {
        for (int gain = 1; gain <= size_; ++gain) {
          if (goal - sum - gain < left || goal - sum - gain > left * size_) continue;
          const int digit = done < std::ssize(total.added) ? gain : size_ + 1 - gain;
          options_.push_back({step, {before, sum}, {after, sum + gain}, {cell, digit}});
        }
      }
      require(options_.size() <= max_partial_sum_options,
              "the sums would need more than 2,000,000 exact-cover options: only the default search, "
              "which needs none, can solve this puzzle");
      before = after;
    }
  }

  /// A secondary item that has the cell's digit for its colour.
  Item digit_item(Cell cell) {
    if (!digit_items_[cell]) {
      digit_items_[cell] = builder_.add_secondary();
      for (int digit = 1; digit <= size_; ++digit) attach({*digit_items_[cell], digit}, cell, digit);
    }
    return *digit_items_[cell];
  }

  int size_;
  std::size_t cells_;
  ProblemBuilder& builder_;
  std::vector<bool> differ_;  ///< For each two cells, whether the items so far keep their digits different.
  std::vector<std::optional<Item>> digit_items_;
  std::vector<std::vector<Use>> placements_;
  std::vector<std::vector<Use>> options_;
  std::vector<Sum> sums_;
};

}  // namespace dlx::sudoku

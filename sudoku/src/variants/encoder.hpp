// Turns primitive constraints into the items, options and sums of the exact-cover library.
#pragma once

#include <dlx/problem.hpp>
#include <dlx/solver.hpp>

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
  Encoder(const Rules& rules, SumEncoding encoding, ProblemBuilder& builder);

  /// What the option that puts this digit in this cell must use, besides the cell and its houses.
  [[nodiscard]] std::span<const Use> uses_of(std::size_t cell, std::size_t digit) const {
    return placements_[cell * size_ + digit - 1];
  }

  [[nodiscard]] const std::vector<std::vector<Use>>& other_options() const { return options_; }
  [[nodiscard]] const std::vector<Sum>& sums() const { return sums_; }

 private:
  void attach(Use use, Cell cell, int digit) { placements_[cell * size_ + digit - 1].push_back(use); }
  void mark_different(const CellList& cells);
  [[nodiscard]] bool are_different(const CellList& cells) const;

  void encode_distinct(const CellList& cells);
  void encode_relation(const Primitives::Relation& relation);
  void encode_allowed_sets(const Primitives::AllowedSets& allowed);
  bool encode_digit_sets(const Total& total);
  void encode_sum(const Total& total);
  void encode_partial_sums(const Total& total);
  Item digit_item(Cell cell);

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

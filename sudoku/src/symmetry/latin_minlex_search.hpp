// Finds the minlex form of a correct full grid, or of any other Latin square.
//
// Every first row is relabelled as 1, 2, 3 and so on, so all orders of the columns tie there, and a digit's
// label is the place of the column that has it in the first row. The second row decides instead. Each of its
// cells points to such a column, and a column that has no place yet takes the earliest it can. That leaves a
// choice only at a place that no column has taken. Once the columns are in order, the other rows are just
// sorted.
#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <vector>

#include "symmetry/lines.hpp"

namespace dlx::sudoku::minlex {

/// Small numbers by index, in one word, to stay in a register. Each begins as 0.
class Nibbles {
 public:
  int operator[](int index) const { return static_cast<int>(word_ >> 4 * index & 0xF); }
  void add(int index, std::uint64_t amount) { word_ += amount << 4 * index; }

 private:
  std::uint64_t word_ = 0;
};

/// Places for some of the columns. Stacks are opened from the left, and each is filled from its left.
template <int stack_width>
class ColumnOrder {
 public:
  [[nodiscard]] LineSet placed() const { return placed_; }
  [[nodiscard]] bool is_taken(int place) const { return columns_[place] != 0; }
  [[nodiscard]] int column_at(int place) const { return columns_[place] - 1; }

  /// Its place, counted from 1.
  [[nodiscard]] int label_of(int column) const { return labels_[column]; }

  /// Gives the column the earliest place that it can have, unless it has one.
  void place(int column) {
    if (labels_[column] != 0) return;
    const int stack = column / stack_width;
    if (next_places_[stack] == 0) next_places_.add(stack, stack_width * open_stacks_++);
    const int place = next_places_[stack];
    next_places_.add(stack, 1);
    columns_.add(place, column + 1);
    labels_.add(column, place + 1);
    placed_ |= 1 << column;
  }

 private:
  Nibbles columns_;      ///< By place, counted from 1.
  Nibbles labels_;       ///< By column.
  Nibbles next_places_;  ///< By stack of the source; 0 until it is opened.
  int open_stacks_ = 0;
  LineSet placed_ = 0;
};

template <BoxShape box>
class LatinMinlexSearch {
 public:
  explicit LatinMinlexSearch(const Source<box>& source) : source_(source) {}

  Grid run() {
    for (int direction = 0; direction < Source<box>::directions; ++direction) {
      for (int first = 0; first < size; ++first) try_first_row(source_.lines[direction], first);
    }
    SortedBands least = bands_of(ties_.back());
    for (ties_.pop_back(); !ties_.empty(); ties_.pop_back()) least = std::min(least, bands_of(ties_.back()));
    Grid canonical(size * size);
    for (int row = 0; row < size; ++row) {
      write_row(least[row / box.rows][row % box.rows], std::span(canonical).subspan(size * row, size));
    }
    return canonical;
  }

 private:
  static constexpr int size = Source<box>::size;
  using Lines = typename Source<box>::Lines;
  using Order = ColumnOrder<box.columns>;
  using Band = std::array<RowKey, box.rows>;
  using SortedBands = std::array<Band, size / box.rows>;

  struct FirstRow {
    const Lines* rows;
    Nibbles column_of;  ///< By digit: the column that has it.
  };

  struct Tie {
    FirstRow first;
    Order order;
  };

  void try_first_row(const Lines& rows, int number) {
    first_ = {&rows, {}};
    for (int column = 0; column < size; ++column) first_.column_of.add(rows[number].digits[column], column);
    for (LineSet others = chute_of(number, box.rows) & ~(1 << number); others != 0; others &= others - 1) {
      const Line& second = rows[std::countr_zero(others)];
      for (int column = 0; column < size; ++column) {
        points_to_[column] = first_.column_of[second.digits[column]];
      }
      choose_column(Order(), 0, 0);
    }
  }

  /// `key` is the second row up to `place`, which no column has taken.
  void choose_column(const Order& order, int place, RowKey key) {
    const bool opens_stack = place % box.columns == 0;
    const LineSet allowed =
        opens_stack ? Source<box>::all_lines : chute_of(order.column_at(place - 1), box.columns);
    for (LineSet columns = allowed & ~order.placed(); columns != 0; columns &= columns - 1) {
      Order next = order;
      next.place(std::countr_zero(columns));
      follow(next, place, key);
    }
  }

  /// Reads on for as long as there is no choice, and the row could be least.
  void follow(Order order, int place, RowKey key) {
    for (; place < size; ++place) {
      if (!order.is_taken(place)) return choose_column(order, place, key);
      const int column = points_to_[order.column_at(place)];
      order.place(column);
      key = key << bits_per_cell | order.label_of(column);
      if (key > least_second_row_ >> bits_per_cell * (size - 1 - place)) return;
    }
    if (key < least_second_row_) ties_.clear();
    least_second_row_ = key;
    ties_.push_back({first_, order});
  }

  /// The first row is less than any other, so sorting leaves it and its band in front.
  static SortedBands bands_of(const Tie& tie) {
    Nibbles labels;
    for (int digit = 1; digit <= size; ++digit) {
      labels.add(digit, tie.order.label_of(tie.first.column_of[digit]));
    }
    SortedBands bands{};
    for (int row = 0; row < size; ++row) {
      RowKey& key = bands[row / box.rows][row % box.rows];
      for (int place = 0; place < size; ++place) {
        key = key << bits_per_cell | labels[(*tie.first.rows)[row].digits[tie.order.column_at(place)]];
      }
    }
    for (Band& band : bands) std::sort(band.begin(), band.end());
    std::sort(bands.begin(), bands.end());
    return bands;
  }

  const Source<box>& source_;
  FirstRow first_{};
  std::array<std::uint8_t, size> points_to_{};  ///< By column: where row 1 has the digit of row 2.
  RowKey least_second_row_ = std::numeric_limits<RowKey>::max();
  std::vector<Tie> ties_;
};

}  // namespace dlx::sudoku::minlex

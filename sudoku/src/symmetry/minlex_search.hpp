// Finds a grid's minlex form: the equivalent grid that is least in reading order. It builds that a row at a
// time, and keeps every partial arrangement that ties for least so far.
//
// Two things keep the ties few. Digits are labelled in the order in which they appear, which is always least.
// And a column gets no place until it shows a clue: blanks sort first, so the columns that are blank so far
// lead their stack in any order, and the stacks that are blank so far lead the row.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <vector>

#include "symmetry/lines.hpp"

namespace dlx::sudoku::minlex {

/// Numbers the source's digits from 1 as they are met. It is all in one word, to stay in a register.
class Labels {
 public:
  RowKey label(Digit digit) {
    const int shift = bits_per_cell * digit;
    const std::uint64_t is_new = (digit != blank) & ((nibbles_ >> shift & 0xF) == 0);
    nibbles_ += is_new << count_shift;
    nibbles_ |= (nibbles_ >> count_shift & -is_new) << shift;
    return nibbles_ >> shift & 0xF;
  }

 private:
  static constexpr int count_shift = 60;

  std::uint64_t nibbles_ = 0;  ///< Nibble d is the label of digit d, or 0; the top one counts the labels.
};

template <BoxShape box>
class MinlexSearch {
 public:
  explicit MinlexSearch(const Source<box>& source) : sources_(source.lines) {
    constexpr std::size_t usual_ties = 32;
    ties_.reserve(usual_ties);
    next_ties_.reserve(usual_ties);
  }

  Grid run() {
    Grid canonical(size * size);
    for (int row = 0; row < size; ++row) {
      least_ = std::numeric_limits<RowKey>::max();
      if (row == 0) try_first_rows();
      for (const Arrangement& tie : ties_) {
        try_rows(tie, row % box.rows == 0 ? tie.rows_left : tie.rows_left & tie.band);
      }
      write_row(least_, std::span(canonical).subspan(size * row, size));
      ties_.swap(next_ties_);
    }
    return canonical;
  }

 private:
  static constexpr int size = Source<box>::size;
  static constexpr int width = box.columns;  ///< Of a stack.

  /// One way to produce the rows of the result that are known so far.
  struct Arrangement {
    /// The source column at each place. Equal columns share a number, so swapping them is no new order.
    std::array<std::uint8_t, size> columns{};
    bool transposed = false;
    LineSet rows_left = Source<box>::all_lines;
    LineSet band = 0;    ///< That of the latest row.
    LineSet placed = 0;  ///< The columns that have shown a clue.
    Labels labels{};

    /// Appends to `key` what `row` shows in the stack that begins at place `first`.
    RowKey read(const Line& row, int first, Labels& new_labels, RowKey key) const {
      for (int place = first; place < first + width; ++place) {
        key = key << bits_per_cell | new_labels.label(row.digits[columns[place]]);
      }
      return key;
    }
  };

  /// How many of `columns` are in the same stack as `column`.
  static int count_beside(LineSet columns, int column) {
    static constexpr std::array<std::uint8_t, 8> sizes{0, 1, 1, 2, 1, 2, 2, 3};
    return sizes[columns >> column / width * width & chute_of(0, width)];
  }

  /// Orders rows by where their clues fall once their blanks have been moved as far forward as they go.
  static int pattern_rank(const Line& row) {
    const int a = count_beside(row.filled, 0);
    const int b = count_beside(row.filled, width);
    const int c = count_beside(row.filled, 2 * width);  // 0 in every row, where there are two stacks.
    const int fewest = std::min({a, b, c});
    const int most = std::max({a, b, c});
    return 16 * fewest + 4 * (a + b + c - fewest - most) + most;
  }

  /// A first row reads 1, 2, 3 and so on unless it repeats a digit, so only its pattern can make it least.
  void try_first_rows() {
    constexpr int directions = Source<box>::directions;
    std::array<int, directions * size> ranks{};
    for (int line = 0; line < directions * size; ++line) {
      ranks[line] = pattern_rank(sources_[line / size][line % size]);
    }
    const int best_rank = std::ranges::min(ranks);
    for (int direction = 0; direction < directions; ++direction) {
      Arrangement start{.transposed = direction == 1};
      LineSet rows = 0;
      for (int line = 0; line < size; ++line) {
        start.columns[line] = sources_[1 - direction][line].first_equal;
        rows |= (ranks[size * direction + line] == best_rank || sources_[direction][line].repeats) << line;
      }
      for (int first = 0; first < size; first += width) {
        std::sort(&start.columns[first], &start.columns[first] + width);
      }
      try_rows(start, rows);
    }
  }

  void try_rows(const Arrangement& tie, LineSet rows) {
    for (LineSet tried = 0; rows != 0; rows &= rows - 1) {
      const int number = std::countr_zero(rows);
      const Line& row = sources_[tie.transposed][number];
      if ((tried >> row.first_equal & 1) != 0) continue;
      tried |= 1 << row.first_equal;

      Labels labels = tie.labels;
      RowKey key = 0;
      int first = 0;  // Until a column shows its first clue, there is nothing to choose.
      for (; first < size && may_be_least(key, first) && (row.filled & ~tie.placed) == 0; first += width) {
        key = tie.read(row, first, labels, key);
      }
      if (!may_be_least(key, first)) continue;

      Arrangement next = tie;
      next.rows_left &= ~(1 << number);
      next.band = chute_of(number, box.rows);
      choose_stack(next, row, first, labels, key);
    }
  }

  [[nodiscard]] bool may_be_least(RowKey key, int places) const {
    return key <= least_ >> bits_per_cell * (size - places);
  }

  /// Goes on from place `first`, where a stack begins, with each stack that could be least there.
  void choose_stack(const Arrangement& partial, const Line& row, int first, Labels labels, RowKey key) {
    if (first == size) return keep(partial, row, labels, key);
    const auto clues_at = [&](int place) { return count_beside(row.filled, partial.columns[place]); };
    int end = first;
    int fewest = width;
    for (; end < size && (partial.placed & chute_of(partial.columns[end], width)) == 0; end += width) {
      fewest = std::min(fewest, clues_at(end));
    }
    if (end <= first + width) return order_columns(partial, row, first, labels, key);
    for (int place = first; place < end; place += width) {
      if (clues_at(place) != fewest) continue;
      Arrangement next = partial;
      std::copy_n(&partial.columns[place], width, &next.columns[first]);
      std::copy_n(&partial.columns[first], width, &next.columns[place]);
      order_columns(next, row, first, labels, key);
      if (fewest == 0) return;  // Stacks that are still blank need no order.
    }
  }

  /// Out of line, because inlined std::next_permutation draws a false overflow warning from GCC 12 on
  /// aarch64.
  [[gnu::noinline]] static bool next_order(std::uint8_t* first, std::uint8_t* last) {
    return std::next_permutation(first, last);
  }

  /// Tries each order of the stack's columns that show their first clue in this row. Columns without a
  /// place are kept in rising order, which is where std::next_permutation starts.
  void order_columns(Arrangement partial, const Line& row, int first, Labels labels, RowKey key) {
    std::uint8_t* const stack = &partial.columns[first];
    std::uint8_t* const end = stack + width - count_beside(partial.placed, *stack);
    std::uint8_t* fresh = stack;
    for (std::uint8_t* column = stack; column != end; ++column) {
      if (row.digits[*column] != blank) continue;
      for (std::uint8_t* mover = column; mover != fresh; --mover) std::swap(mover[0], mover[-1]);
      ++fresh;
    }
    do {
      Labels new_labels = labels;
      const RowKey longer = partial.read(row, first, new_labels, key);
      if (may_be_least(longer, first + width)) choose_stack(partial, row, first + width, new_labels, longer);
    } while (next_order(fresh, end));
  }

  /// `key` is a whole row, and no greater than the least so far.
  void keep(const Arrangement& arrangement, const Line& row, Labels labels, RowKey key) {
    if (key < least_) next_ties_.clear();
    least_ = key;
    Arrangement& tie = next_ties_.emplace_back(arrangement);
    tie.placed |= row.filled;
    tie.labels = labels;
  }

  const std::array<typename Source<box>::Lines, 2>& sources_;  ///< As it stands, and transposed.
  std::vector<Arrangement> ties_;
  std::vector<Arrangement> next_ties_;  ///< Those that give `least_` as the current row.
  RowKey least_ = 0;
};

}  // namespace dlx::sudoku::minlex

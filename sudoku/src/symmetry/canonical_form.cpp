// Builds the least image a row at a time, keeping every partial arrangement that ties for least so far.
//
// Two things keep the ties few. Digits are labelled as they are first met, which is always least. And a
// column is not given a place until it shows a clue: blanks come first, so the columns that have been blank
// so far lead their stack in any order, as the stacks that have been blank lead the row.
#include <algorithm>
#include <array>
#include <bit>
#include <dlx/sudoku/symmetry.hpp>
#include <limits>
#include <vector>

#include "digit_set.hpp"
#include "validate.hpp"

namespace dlx::sudoku {
namespace {

/// Bit n stands for row or column n of the source.
using LineSet = std::uint16_t;
constexpr LineSet all_lines = 0777;

/// Part or all of a row of the image, four bits to a cell, so that numbers compare as rows do.
using RowKey = std::uint64_t;
constexpr int bits_per_cell = 4;

/// The band or stack that `line` is in.
constexpr LineSet chute_of(int line) { return 07 << line / 3 * 3; }

/// How many of `lines` are in the same band or stack as `line`.
constexpr int count_beside(LineSet lines, int line) {
  constexpr std::array<std::uint8_t, 8> sizes{0, 1, 1, 2, 1, 2, 2, 3};
  return sizes[lines >> line / 3 * 3 & 07];
}

struct Line {
  std::array<Digit, 9> digits;
  std::uint8_t twin;  ///< The first line of its band or stack that has the same digits; often itself.
  LineSet filled;
  bool repeats;  ///< Whether some digit occurs twice.
};

/// The rows of the source, or its columns.
using Lines = std::array<Line, 9>;

Lines read_lines(GridView grid, int line_stride, int cell_stride) {
  Lines lines;
  for (int number = 0; number < 9; ++number) {
    Line& line = lines[number];
    unsigned filled = 0;
    DigitSet digits = 0;
    DigitSet sum = 0;
    for (int place = 0; place < 9; ++place) {
      const Digit digit = line.digits[place] = grid[number * line_stride + place * cell_stride];
      filled |= static_cast<unsigned>(digit != blank) << place;
      digits |= only(digit);
      sum += only(digit);
    }
    line.filled = filled;
    line.repeats = sum != digits;
    line.twin = number / 3 * 3;
    while (line.twin != number &&
           (lines[line.twin].filled != filled || lines[line.twin].digits != line.digits)) {
      ++line.twin;
    }
  }
  return lines;
}

/// Orders lines by where their clues fall once their blanks have been moved as far forward as they go.
int pattern_rank(const Line& line) {
  const int a = count_beside(line.filled, 0);
  const int b = count_beside(line.filled, 3);
  const int c = count_beside(line.filled, 6);
  const int fewest = std::min({a, b, c});
  const int most = std::max({a, b, c});
  return 16 * fewest + 4 * (a + b + c - fewest - most) + most;
}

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

/// One way to reach the rows of the image that are settled.
struct Arrangement {
  /// The source column at each place. Twins go by one number, so that exchanging them is no new order.
  std::array<std::uint8_t, 9> columns{};
  bool transposed = false;
  LineSet rows_left = all_lines;
  LineSet band = 0;    ///< That of the latest row.
  LineSet placed = 0;  ///< The columns that have shown a clue.
  Labels labels{};

  /// Appends to `key` what `row` shows in the stack that begins at place `first`.
  RowKey read(const Line& row, int first, Labels& met, RowKey key) const {
    for (int place = first; place < first + 3; ++place) {
      key = key << bits_per_cell | met.label(row.digits[columns[place]]);
    }
    return key;
  }
};

class FormSearch {
 public:
  explicit FormSearch(GridView grid) : sources_{read_lines(grid, 9, 1), read_lines(grid, 1, 9)} {
    constexpr std::size_t usual_ties = 32;
    ties_.reserve(usual_ties);
    next_ties_.reserve(usual_ties);
  }

  Grid run() {
    Grid form(81);
    for (int row = 0; row < 9; ++row) {
      least_ = std::numeric_limits<RowKey>::max();
      if (row == 0) try_first_rows();
      for (const Arrangement& tie : ties_) {
        try_rows(tie, row % 3 == 0 ? tie.rows_left : tie.rows_left & tie.band);
      }
      for (int place = 0; place < 9; ++place) {
        form[9 * row + place] = least_ >> bits_per_cell * (8 - place) & 0xF;
      }
      ties_.swap(next_ties_);
    }
    return form;
  }

 private:
  /// A first row reads 1, 2, 3 and so on unless it repeats a digit, so only its pattern can make it least.
  void try_first_rows() {
    std::array<int, 18> ranks{};
    for (int line = 0; line < 18; ++line) ranks[line] = pattern_rank(sources_[line / 9][line % 9]);
    const int best_rank = std::ranges::min(ranks);
    for (const bool transposed : {false, true}) {
      Arrangement start{.transposed = transposed};
      LineSet rows = 0;
      for (int line = 0; line < 9; ++line) {
        start.columns[line] = sources_[!transposed][line].twin;
        rows |= (ranks[9 * transposed + line] == best_rank || sources_[transposed][line].repeats) << line;
      }
      for (const int first : {0, 3, 6}) std::sort(&start.columns[first], &start.columns[first] + 3);
      try_rows(start, rows);
    }
  }

  void try_rows(const Arrangement& tie, LineSet rows) {
    for (LineSet twins_tried = 0; rows != 0; rows &= rows - 1) {
      const int number = std::countr_zero(rows);
      const Line& row = sources_[tie.transposed][number];
      if ((twins_tried >> row.twin & 1) != 0) continue;
      twins_tried |= 1 << row.twin;

      Labels labels = tie.labels;
      RowKey key = 0;
      int first = 0;  // Until a column shows its first clue, there is nothing to choose.
      for (; first < 9 && may_be_least(key, first) && (row.filled & ~tie.placed) == 0; first += 3) {
        key = tie.read(row, first, labels, key);
      }
      if (!may_be_least(key, first)) continue;

      Arrangement next = tie;
      next.rows_left &= ~(1 << number);
      next.band = chute_of(number);
      choose_stack(next, row, first, labels, key);
    }
  }

  [[nodiscard]] bool may_be_least(RowKey key, int places) const {
    return key <= least_ >> bits_per_cell * (9 - places);
  }

  /// Goes on from place `first`, where a stack begins, with each stack that could be least there.
  void choose_stack(const Arrangement& partial, const Line& row, int first, Labels labels, RowKey key) {
    if (first == 9) return keep(partial, row, labels, key);
    const auto clues_at = [&](int place) { return count_beside(row.filled, partial.columns[place]); };
    int end = first;
    int fewest = 3;
    for (; end < 9 && (partial.placed & chute_of(partial.columns[end])) == 0; end += 3) {
      fewest = std::min(fewest, clues_at(end));
    }
    if (end <= first + 3) return order_columns(partial, row, first, labels, key);
    for (int place = first; place < end; place += 3) {
      if (clues_at(place) != fewest) continue;
      Arrangement next = partial;
      std::copy_n(&partial.columns[place], 3, &next.columns[first]);
      std::copy_n(&partial.columns[first], 3, &next.columns[place]);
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
    std::uint8_t* const end = stack + 3 - count_beside(partial.placed, *stack);
    std::uint8_t* fresh = stack;
    for (std::uint8_t* column = stack; column != end; ++column) {
      if (row.digits[*column] != blank) continue;
      for (std::uint8_t* mover = column; mover != fresh; --mover) std::swap(mover[0], mover[-1]);
      ++fresh;
    }
    do {
      Labels met = labels;
      const RowKey longer = partial.read(row, first, met, key);
      if (may_be_least(longer, first + 3)) choose_stack(partial, row, first + 3, met, longer);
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

  std::array<Lines, 2> sources_;  ///< As it stands, and transposed.
  std::vector<Arrangement> ties_;
  std::vector<Arrangement> next_ties_;  ///< Those that give `least_` as the row in hand.
  RowKey least_ = 0;
};

}  // namespace

Grid canonical_form(GridView grid) {
  validate(grid, 9);
  return FormSearch(grid).run();
}

}  // namespace dlx::sudoku

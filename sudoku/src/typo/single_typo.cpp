// Each house is reduced to the sum of 2^(digit - 1) over its cells. A sum of nine powers of two has nine bits
// set only if they all differ, so a house is correct exactly when its sum is 511. A typo shifts the sums of
// its cell's three houses, and no others, all by the same amount. The right digit follows from that amount.
#include <array>
#include <bit>

#include "core/digit_set.hpp"
#include "typo/diagnosis.hpp"
#include "typo/grid_repair.hpp"

namespace dlx::sudoku {
namespace {

constexpr DigitSet correct_sum = all_digits(9);

/// Three cells of a row, as four 16-bit fields: the weight of each, then the sum of those weights.
using Triad = std::uint64_t;

constexpr DigitSet field(Triad triad, int index) { return static_cast<std::uint16_t>(triad >> 16 * index); }

/// Indexed by the three digits, read as a hexadecimal number.
constexpr auto triads = [] {
  std::array<Triad, 0x99A> table{};
  for (std::size_t digits = 0; digits < table.size(); ++digits) {
    for (int place = 0; place < 3; ++place) {
      const Triad weight = only(digits >> 4 * (2 - place) & 0xF);
      table[digits] += (weight << 16 * place) + (weight << 48);
    }
  }
  return table;
}();

/// One multiplication gathers the low halves of three bytes in the top twelve bits.
Triad triad_at(const Digit* row, int stack) {
  const Digit* four = row + (stack == 2 ? 5 : 3 * stack);  // It stays within the row.
  const std::uint32_t bytes = four[0] | four[1] << 8 | four[2] << 16 | four[3] << 24;
  const std::uint32_t three = stack == 2 ? bytes >> 8 : bytes & 0xFFFFFF;
  return triads[three * 0x10010010 >> 20];
}

/// Houses are numbered as in `Rules::houses()`.
struct HouseSums {
  std::uint32_t wrong = 0;  ///< A bit for each whose sum is wrong.
  DigitSet total = 0;       ///< The sum over the whole grid.

  void add(int house, DigitSet sum) { wrong |= static_cast<std::uint32_t>(sum != correct_sum) << house; }
};

void sum_houses(const Digit* grid, HouseSums& sums) {
  std::array<Triad, 3> stacks{};
#pragma GCC unroll 3
  for (int band = 0; band < 3; ++band) {
    std::array<Triad, 3> boxes{};
#pragma GCC unroll 3
    for (int row = 3 * band; row < 3 * band + 3; ++row) {
      Triad whole_row = 0;
      for (int stack = 0; stack < 3; ++stack) {
        const Triad triad = triad_at(grid + 9 * row, stack);
        boxes[stack] += triad;
        whole_row += triad;
      }
      sums.add(row, field(whole_row, 3));
    }
    for (int stack = 0; stack < 3; ++stack) {
      sums.add(18 + 3 * band + stack, field(boxes[stack], 3));
      stacks[stack] += boxes[stack];
    }
  }
  for (int column = 0; column < 9; ++column) sums.add(9 + column, field(stacks[column / 3], column % 3));
  sums.total = field(stacks[0] + stacks[1] + stacks[2], 3);
}

}  // namespace

bool diagnose_single_typo(GridView grid, Diagnosis& diagnosis) {
  HouseSums sums;
  sum_houses(grid.data(), sums);
  set_finding(diagnosis, Finding::ok);
  if (sums.wrong == 0) return true;

  const unsigned row = std::countr_zero(sums.wrong);
  const unsigned column = std::countr_zero(sums.wrong >> 9);
  if (row >= 9 || column >= 9) return false;
  const unsigned box = row / 3 * 3 + column / 3;
  if (sums.wrong != (1U << row | 1U << (9 + column) | 1U << (18 + box))) return false;

  // Only one row is wrong, so its sum is off by the same amount as the grid's total.
  const auto cell = static_cast<Cell>(9 * row + column);
  const DigitSet right_digit = only(grid[cell]) + 9 * correct_sum - sums.total;
  if (right_digit == 0 || without_lowest(right_digit) != 0 || right_digit > correct_sum) return false;
  diagnosis.changes.push_back({cell, grid[cell], lowest(right_digit)});
  diagnosis.typos = 1;
  diagnosis.finding = Finding::typo;
  return true;
}

}  // namespace dlx::sudoku

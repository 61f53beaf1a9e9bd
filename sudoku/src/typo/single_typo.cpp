// Each house is reduced to the sum of 2^(digit - 1) over its cells. A sum of n powers of two has n bits set
// only if they all differ, so a house is correct exactly when its sum is 2^n - 1. A typo shifts the sums of
// its cell's houses, and no others, by one amount that gives the right digit away.
#include "typo/single_typo.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "digit_set.hpp"

namespace dlx::sudoku {
namespace {

/// In the order of `Rules::houses()`. No variant adds more houses than there are digits.
using HouseSums = std::array<DigitSet, 4 * Rules::max_size>;

void sum_houses(const Rules& rules, GridView grid, HouseSums& sums) {
  auto* sum = sums.data();
  for (const auto& house : rules.houses()) {
    *sum = 0;
    for (const Cell cell : house) *sum += only(grid[cell]);
    ++sum;
  }
}

/// The same sums without the lists of cells, for the rules that millions of grids come in.
void sum_classic_houses(GridView grid, HouseSums& sums) {
  std::array<DigitSet, 9> columns{};
  for (int band = 0; band < 3; ++band) {
    std::array<DigitSet, 3> boxes{};
    for (int row = 3 * band; row < 3 * band + 3; ++row) {
      DigitSet row_sum = 0;
      for (int stack = 0; stack < 3; ++stack) {
        DigitSet triad = 0;
        for (int column = 3 * stack; column < 3 * stack + 3; ++column) {
          const DigitSet weight = only(grid[9 * row + column]);
          columns[column] += weight;
          triad += weight;
        }
        boxes[stack] += triad;
        row_sum += triad;
      }
      sums[row] = row_sum;
    }
    std::ranges::copy(boxes, &sums[18 + 3 * band]);
  }
  std::ranges::copy(columns, &sums[9]);
}

/// The last of `count` houses from `first` whose sum is not `correct`, counted from `first`; else 0.
int faulty_house(const HouseSums& sums, int first, int count, DigitSet correct) {
  int faulty = 0;
  for (int house = 0; house < count; ++house) faulty = sums[first + house] != correct ? house : faulty;
  return faulty;
}

}  // namespace

bool diagnose_single_typo(const Rules& rules, GridView grid, Diagnosis& diagnosis) {
  HouseSums sums;
  rules.classic() ? sum_classic_houses(grid, sums) : sum_houses(rules, grid, sums);
  const int size = rules.size();
  const DigitSet correct = all_digits(size);

  // Suppose a typo where the faulty row and column cross, mend the sums, and see whether all are correct.
  const int row = faulty_house(sums, 0, size, correct);
  const auto cell = static_cast<Cell>(row * size + faulty_house(sums, size, size, correct));
  const DigitSet excess = sums[row] - correct;
  const DigitSet right_digit = only(grid[cell]) - excess;
  for (const int house : rules.houses_of(cell)) sums[house] -= excess;

  DigitSet faults = without_lowest(right_digit) | (right_digit & ~correct);
  for (std::size_t house = 0; house < rules.houses().size(); ++house) faults |= sums[house] ^ correct;
  if (faults != 0 || right_digit == 0) return false;

  diagnosis.changes.clear();
  if (excess != 0) diagnosis.changes.push_back({cell, grid[cell], lowest(right_digit)});
  diagnosis.typos = diagnosis.changes.size();
  diagnosis.finding = excess == 0 ? Finding::ok : Finding::typo;
  return true;
}

}  // namespace dlx::sudoku

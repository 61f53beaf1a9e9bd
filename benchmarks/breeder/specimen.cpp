#include "specimen.hpp"

#include <algorithm>
#include <dlx/sudoku/text.hpp>
#include <utility>

namespace breeder {
namespace {

using namespace dlx::sudoku;

/// Wipes out the piece of region `name` that has this cell, and returns its size.
int wipe_piece(std::string& regions, char name, int row, int column) {
  if (row < 0 || row >= 9 || column < 0 || column >= 9 || regions[9 * row + column] != name) return 0;
  regions[9 * row + column] = ' ';
  return 1 + wipe_piece(regions, name, row - 1, column) + wipe_piece(regions, name, row + 1, column) +
         wipe_piece(regions, name, row, column - 1) + wipe_piece(regions, name, row, column + 1);
}

bool is_in_whole_region(std::string regions, int cell) {
  return wipe_piece(regions, regions[cell], cell / 9, cell % 9) == 9;
}

}  // namespace

Rules Specimen::rules() const {
  return regions.empty() ? Rules(9, variant) : Rules::jigsaw(regions, variant);
}

int Specimen::clues() const {
  return static_cast<int>(std::ssize(givens) - std::ranges::count(givens, blank));
}

std::string Specimen::text() const {
  std::string words = to_line(givens);
  if (rules().has(Variant::diagonal)) words += " --variant diagonal";
  if (rules().has(Variant::windoku)) words += " --variant windoku";
  return regions.empty() ? words : words + " --regions " + regions;
}

std::string box_regions() {
  std::string regions;
  for (int cell = 0; cell < 81; ++cell) regions += static_cast<char>('a' + cell / 27 * 3 + cell % 9 / 3);
  return regions;
}

void add_clue(Specimen& specimen, const Rules& rules, Random& random) {
  const Cell cell = random() % 81;
  const Digit digit = 1 + random() % 9;
  for (const int house : rules.houses_of(cell)) {
    for (const Cell peer : rules.houses()[house]) {
      if (specimen.givens[peer] == digit) return;
    }
  }
  specimen.givens[cell] = digit;
}

void remove_clue(Specimen& specimen, Random& random) {
  if (specimen.clues() == 0) return;
  while (std::exchange(specimen.givens[random() % 81], blank) == blank) {
  }
}

void trade_cells(std::string& regions, Random& random) {
  for (;;) {
    const auto one = static_cast<int>(random() % 81);
    const auto other = static_cast<int>(random() % 81);
    if (regions[one] == regions[other]) continue;
    std::swap(regions[one], regions[other]);
    if (is_in_whole_region(regions, one) && is_in_whole_region(regions, other)) return;
    std::swap(regions[one], regions[other]);
  }
}

}  // namespace breeder

// Draws one of the 3,359,232 arrangements of the cells, and one of the 9! relabellings.
#include <array>
#include <dlx/sudoku/symmetry.hpp>

#include "random.hpp"
#include "validate.hpp"

namespace dlx::sudoku {
namespace {

/// An order of the rows or columns that keeps each band or stack together.
std::array<int, 9> random_lines(Random& random) {
  std::array firsts{0, 3, 6};
  random.shuffle(firsts);
  std::array<int, 9> lines{};
  for (int line = 0; line < 9; ++line) lines[line] = firsts[line / 3] + line % 3;
  for (const int first : {0, 3, 6}) random.shuffle(std::span(lines).subspan(first, 3));
  return lines;
}

}  // namespace

Grid random_image(GridView grid, std::uint64_t seed, std::uint64_t number) {
  validate(grid, 9);
  Random random(seed, number);
  const std::array rows = random_lines(random);
  const std::array columns = random_lines(random);
  std::array strides{9, 1};  // Swapping them transposes the grid.
  random.shuffle(strides);
  std::array<Digit, 10> labels{blank, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  random.shuffle(std::span(labels).subspan(1));

  Grid image(grid.size());
  auto cell = image.begin();
  for (const int row : rows) {
    for (const int column : columns) *cell++ = labels[grid[row * strides[0] + column * strides[1]]];
  }
  return image;
}

}  // namespace dlx::sudoku

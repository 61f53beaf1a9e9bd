// Draws one arrangement of the cells, of 3,359,232 in a classic grid, and one relabelling.
#include <array>
#include <dlx/sudoku/symmetry.hpp>
#include <numeric>

#include "core/random.hpp"
#include "symmetry/shapes.hpp"

namespace dlx::sudoku {
namespace {

/// An order of `size` rows or columns that keeps each band or stack, of `width` lines, together.
std::array<int, 9> random_lines(int size, int width, Random& random) {
  std::array chutes{0, 1, 2};
  random.shuffle(std::span(chutes).first(size / width));
  std::array<int, 9> lines{};
  for (int chute = 0; chute < size / width; ++chute) {
    const std::span<int> own = std::span(lines).subspan(chute * width, width);
    std::iota(own.begin(), own.end(), chutes[chute] * width);
    random.shuffle(own);
  }
  return lines;
}

}  // namespace

Grid random_image(GridView grid, std::uint64_t seed, std::uint64_t number, BoxShape box) {
  validate(grid, box);
  const int size = box.rows * box.columns;
  Random random(seed, number);
  const std::array rows = random_lines(size, box.rows, random);
  const std::array columns = random_lines(size, box.columns, random);
  std::array strides{size, 1};  // Swapping them transposes the grid.
  if (box.rows == box.columns) random.shuffle(strides);
  std::array<Digit, 10> labels{blank, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  random.shuffle(std::span(labels).subspan(1, size));

  Grid equivalent(grid.size());
  auto cell = equivalent.begin();
  for (const int row : std::span(rows).first(size)) {
    for (const int column : std::span(columns).first(size)) {
      *cell++ = labels[grid[row * strides[0] + column * strides[1]]];
    }
  }
  return equivalent;
}

}  // namespace dlx::sudoku

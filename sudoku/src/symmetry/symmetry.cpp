// Canonical forms, and random equivalent grids.
#include <array>
#include <dlx/sudoku/symmetry.hpp>
#include <numeric>

#include "core/random.hpp"
#include "core/validate.hpp"
#include "symmetry/latin_minlex_search.hpp"
#include "symmetry/minlex_search.hpp"

namespace dlx::sudoku {
namespace {

void check_grid_and_box(GridView grid, BoxShape box) {
  require(has_forms(box), "canonical forms and equivalent puzzles exist only for 4x4, 6x6 and 9x9 grids");
  validate(grid, box.rows * box.columns);
}

/// Sends the grid to the search that suits it, which is compiled for the shape of its boxes.
template <BoxShape box>
Grid minlex_of(GridView grid) {
  const minlex::Source<box> source(grid);
  return source.is_latin_square() ? minlex::LatinMinlexSearch<box>(source).run()
                                  : minlex::MinlexSearch<box>(source).run();
}

/// A random order of `size` rows or columns that keeps each band or stack, of `width` lines, together.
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

Grid canonical_form(GridView grid, BoxShape box) {
  check_grid_and_box(grid, box);
  if (box.rows == 2) {
    return box.columns == 2 ? minlex_of<BoxShape{2, 2}>(grid) : minlex_of<BoxShape{2, 3}>(grid);
  }
  return box.columns == 2 ? minlex_of<BoxShape{3, 2}>(grid) : minlex_of<BoxShape{3, 3}>(grid);
}

Grid random_image(GridView grid, std::uint64_t seed, std::uint64_t number, BoxShape box) {
  check_grid_and_box(grid, box);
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

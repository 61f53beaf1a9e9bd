#include <algorithm>
#include <dlx/sudoku/grid.hpp>
#include <stdexcept>
#include <string>

namespace dlx::sudoku {

void Grids::push_back(GridView grid) {
  if (grid.size() != cells_) {
    throw std::invalid_argument("the grid has " + std::to_string(grid.size()) + " cells, not " +
                                std::to_string(cells_) + ": make the batch as Grids(rules.cells())");
  }
  resize(size_ + 1);
  std::ranges::copy(grid, (*this)[size_ - 1].begin());
}

}  // namespace dlx::sudoku

#include <algorithm>
#include <dlx/sudoku/grid.hpp>
#include <stdexcept>

namespace dlx::sudoku {

void Grids::push_back(GridView grid) {
  if (grid.size() != cells_) throw std::invalid_argument("the grid's size differs from the batch's");
  resize(size_ + 1);
  std::ranges::copy(grid, (*this)[size_ - 1].begin());
}

}  // namespace dlx::sudoku

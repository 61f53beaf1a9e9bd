// Sends each grid to the search that suits it, compiled for the shape of its boxes.
#include <dlx/sudoku/symmetry.hpp>

#include "symmetry/latin_minlex_search.hpp"
#include "symmetry/minlex_search.hpp"
#include "symmetry/shapes.hpp"

namespace dlx::sudoku {
namespace {

template <BoxShape box>
Grid least_image(GridView grid) {
  const forms::Source<box> source(grid);
  return source.is_latin_square() ? forms::LatinSearch<box>(source).run()
                                  : forms::FormSearch<box>(source).run();
}

}  // namespace

Grid canonical_form(GridView grid, BoxShape box) {
  validate(grid, box);
  if (box.rows == 2) {
    return box.columns == 2 ? least_image<BoxShape{2, 2}>(grid) : least_image<BoxShape{2, 3}>(grid);
  }
  return box.columns == 2 ? least_image<BoxShape{3, 2}>(grid) : least_image<BoxShape{3, 3}>(grid);
}

}  // namespace dlx::sudoku

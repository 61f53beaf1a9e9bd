// Sends each grid to the search that suits it, compiled for the shape of its boxes.
#include <dlx/sudoku/symmetry.hpp>

#include "symmetry/latin_minlex_search.hpp"
#include "symmetry/minlex_search.hpp"
#include "symmetry/shapes.hpp"

namespace dlx::sudoku {
namespace {

template <BoxShape box>
Grid minlex_of(GridView grid) {
  const minlex::Source<box> source(grid);
  return source.is_latin_square() ? minlex::LatinMinlexSearch<box>(source).run()
                                  : minlex::MinlexSearch<box>(source).run();
}

}  // namespace

Grid canonical_form(GridView grid, BoxShape box) {
  validate(grid, box);
  if (box.rows == 2) {
    return box.columns == 2 ? minlex_of<BoxShape{2, 2}>(grid) : minlex_of<BoxShape{2, 3}>(grid);
  }
  return box.columns == 2 ? minlex_of<BoxShape{3, 2}>(grid) : minlex_of<BoxShape{3, 3}>(grid);
}

}  // namespace dlx::sudoku

// The benchmark problems.
#include "cover_problems.hpp"

namespace dlx::problems {

std::vector<Instance> catalogue() {
  const auto tetrominoes = [] { return tilings(8, 5, {"####", "##/##", "###/#..", "###/.#.", "##./.##"}); };
  return {
      {"pentomino-6x10", [] { return pentominoes(10, 6); }, 9356},
      {"pentomino-2x3x10", [] { return pentominoes(10, 3, 2); }, 96},
      {"queens-14", [] { return queens(14); }, 365'596},
      {"langford-12", [] { return langford(12); }, 216'288},
      {"domino-8x8", [] { return tilings(8, 8, {"##"}); }, 12'988'816},
      {"latin-6", [] { return latin_squares(6); }, 1'128'960},
      {"sudoku-25", [] { return sudoku(5, 305, 5); }, 20'798},
      {"graceful-15", [] { return graceful_paths(15); }, 25'592},
      {"words-4x4", [] { return word_squares(4, 600, 1); }, 730},
      {"domination-8", [] { return queen_domination(8, 5); }, 4860},
      {"no-three-8", [] { return no_three_in_line(8); }, 380},
      {"costas-10", [] { return costas_arrays(10); }, 2160},
      {"tetromino-5x8", tetrominoes, 800'290, true},
      {"tromino-9x9", [] { return tilings(9, 9, {"##/#."}); }, 1'193'600, true},
      {"torus-queens-17", [] { return queens(17, true); }, 140'692, true},
      {"kings-10", [] { return kings(10); }, 32'572'756, true},
      {"partitions-12", [] { return set_partitions(12); }, 4'213'597, true},
      {"colouring-5x6", [] { return grid_colourings(6, 5); }, 6'204'438, true},
      {"regular-7", [] { return regular_matrices(7, 2); }, 3'110'940, true},
  };
}

}  // namespace dlx::problems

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

std::vector<StructuredInstance> structured_catalogue() {
  const auto tetrominoes = [] { return tilings(8, 8, {"####", "##/##", "###/#..", "###/.#.", "##./.##"}); };
  return {
      {"domino-12x12-shuffled", [] { return shuffled(tilings(12, 12, {"##"}), 1); }, "53060477521960000"},
      {"domino-20x20", [] { return tilings(20, 20, {"##"}); },
       "1269984011256235834242602753102293934298576249856"},
      {"tetromino-8x8", tetrominoes, "19077209438"},
      {"tromino-12x12",
       [] {
         return tilings(12, 12, {"###", "##/#."});
       },
       "17735061025562799941630"},
      {"cubic-140", [] { return cubic_matchings(140, 1); }, "969952057"},
      {"tree-200", [] { return network_parts(200, 0, 2, 1); }, "404940782121961685093352309030912000"},
      {"network-120", [] { return network_parts(120, 30, 4, 1); }, "1155820476271964800476072651373452"},
      {"rooms-8x4x4", [] { return rooms(8, 4); }, "491428254065306811277804615827456"},
      {"steiner-13", [] { return steiner_triples(13); }, "1197504000"},
      {"steiner-15", [] { return steiner_triples(15); }, "60281712691200"},
      {"latin-7", [] { return all_latin_squares(7); }, "61479419904000"},
      {"factorisations-10", [] { return one_factorisations(10); }, "444733651353600"},
      {"pentomino-3x4x5", [] { return pentominoes(5, 4, 3); }, "31520"},
      {"queens-16", [] { return queens(16); }, "14772512"},
      {"soma-classes", soma, "240", true},
      {"pentomino-6x10-classes", [] { return pentominoes(10, 6); }, "2339", true},
      {"queens-12-classes", [] { return queens(12); }, "1787", true},
      {"steiner-13-classes", [] { return steiner_triples(13); }, "2", true},
      {"latin-6-classes", [] { return all_latin_squares(6); }, "12", true},
      {"factorisations-8-classes", [] { return one_factorisations(8); }, "6", true},
  };
}

std::vector<DecisionInstance> decision_catalogue() {
  return {
      {"holey-60", [] { return holey_board(60, 1); }},
      {"holey-80", [] { return holey_board(80, 1); }},
      {"job-shop-10x10", [] { return job_shop(10, 10, 90, 2); }},
      {"langford-100", [] { return shuffled(langford(100), 1); }},
      {"map-1000-5", [] { return map_colouring(1000, 14, 5, 1); }},
      {"map-2000-4", [] { return map_colouring(2000, 9, 4, 1); }},
      {"none-graph-150-4", [] { return random_colouring(150, 670, 4, 1); }, false},
      {"none-job-shop-10x10", [] { return job_shop(10, 10, 80, 2); }, false},
      {"none-job-shop-8x8", [] { return job_shop(8, 8, 64, 1); }, false},
      {"sudoku-36", [] { return sudoku(6, 700, 1); }},
  };
}

}  // namespace dlx::problems

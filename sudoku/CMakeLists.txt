dlx_add_library(sudoku
  src/engines/backtrack.cpp
  src/grid.cpp
  src/rules.cpp
  src/solver.cpp
  src/typo/single_typo.cpp
  src/typo/typo.cpp
  src/validate.cpp)

dlx_add_test(sudoku
  SOURCES agreement_test.cpp rules_test.cpp solver_test.cpp typo_test.cpp
  LIBRARIES dlx::sudoku)

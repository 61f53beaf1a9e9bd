dlx_add_test(sudoku
  SOURCES agreement_test.cpp lister_test.cpp repair_test.cpp rules_test.cpp signature_test.cpp solver_test.cpp typo_test.cpp
  LIBRARIES dlx::sudoku)

dlx_add_test(generating SOURCES generator_test.cpp symmetry_test.cpp LIBRARIES dlx::sudoku)

add_subdirectory(text)

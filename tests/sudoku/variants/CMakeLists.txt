dlx_add_test(variants SOURCES export_test.cpp making_test.cpp models_test.cpp reading_test.cpp LIBRARIES dlx::sudoku)

dlx_add_test(variants SOURCES making_test.cpp models_test.cpp reading_test.cpp LIBRARIES dlx::sudoku)

dlx_add_test(sudoku
  SOURCES agreement_test.cpp rules_test.cpp signature_test.cpp solver_test.cpp typo_test.cpp
    worst_case_test.cpp
  LIBRARIES dlx::sudoku)
target_compile_definitions(test_sudoku PRIVATE DLX_DATASETS="${PROJECT_SOURCE_DIR}/datasets")

# The parts of the default engine, which the public interface reaches only on rare puzzles.
dlx_add_test(engine_parts SOURCES fallback_search_test.cpp lane_search_test.cpp LIBRARIES dlx::sudoku)
target_include_directories(test_engine_parts PRIVATE ${PROJECT_SOURCE_DIR}/sudoku/src)

dlx_add_test(scorer SOURCES scorer_test.cpp LIBRARIES dlx::sudoku)

dlx_add_test(generating SOURCES generator_test.cpp symmetry_test.cpp LIBRARIES dlx::sudoku)

dlx_add_test(logic SOURCES rate/rater_test.cpp rate/technique_test.cpp LIBRARIES dlx::sudoku)
target_compile_definitions(test_logic PRIVATE DLX_RATED="${CMAKE_CURRENT_SOURCE_DIR}/rate/rated.txt")

add_subdirectory(text)
add_subdirectory(variants)

dlx_add_tests(sudoku
  SOURCES
    agreement_test.cpp
    fallback_search_test.cpp
    generator_test.cpp
    lane_search_test.cpp
    rate/rater_test.cpp
    rate/technique_test.cpp
    rules_test.cpp
    scorer_test.cpp
    signature_test.cpp
    solver_test.cpp
    symmetry_test.cpp
    typo_test.cpp
    variants/export_test.cpp
    variants/making_test.cpp
    variants/models_test.cpp
    variants/reading_test.cpp
    worst_case_test.cpp
  LIBRARIES dlx::sudoku)
# Some tests use the parts of the default engine directly, because the public interface reaches them only on rare puzzles.
target_include_directories(test_sudoku PRIVATE ${PROJECT_SOURCE_DIR}/sudoku/src)
target_compile_definitions(test_sudoku PRIVATE
  DLX_DATASETS="${PROJECT_SOURCE_DIR}/datasets" DLX_RATED="${CMAKE_CURRENT_SOURCE_DIR}/rate/rated.txt")

add_subdirectory(text)

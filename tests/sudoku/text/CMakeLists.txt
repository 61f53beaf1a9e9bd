dlx_add_tests(text
  SOURCES
    arrays_test.cpp
    chunking_test.cpp
    damage_test.cpp
    drawn_test.cpp
    lines_test.cpp
    property_test.cpp
    roles_test.cpp
    symbols_test.cpp
  LIBRARIES dlx_sudoku_text)
target_compile_definitions(test_text PRIVATE DLX_FORMATS="${PROJECT_SOURCE_DIR}/tests/formats")

dlx_add_fuzzer(text SOURCE fuzz.cpp LIBRARY dlx_sudoku_text GUIDED_BY dlx_text
  SEEDS ${PROJECT_SOURCE_DIR}/tests/formats ARGUMENTS -max_len=1000 -runs=3000)

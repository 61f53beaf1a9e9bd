dlx_add_test(sudoku
  SOURCES agreement_test.cpp lister_test.cpp repair_test.cpp rules_test.cpp signature_test.cpp solver_test.cpp typo_test.cpp
  LIBRARIES dlx::sudoku)

dlx_add_test(text SOURCES text_test.cpp LIBRARIES dlx_sudoku_text)
target_compile_definitions(test_text PRIVATE DLX_FORMS="${PROJECT_SOURCE_DIR}/tests/forms")

# To fuzz, configure with Clang and CMAKE_CXX_FLAGS=-fsanitize=fuzzer-no-link,address,undefined, build
# fuzz_text, and run it on a copy of tests/forms.
add_library(fuzz_text_target OBJECT text_fuzz.cpp)
dlx_configure_target(fuzz_text_target)
target_link_libraries(fuzz_text_target PUBLIC dlx_sudoku_text)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(fuzz_text EXCLUDE_FROM_ALL)
  target_link_libraries(fuzz_text PRIVATE fuzz_text_target)
  target_link_options(fuzz_text PRIVATE -fsanitize=fuzzer)
endif()
dlx_add_test(generating SOURCES generator_test.cpp symmetry_test.cpp LIBRARIES dlx::sudoku)

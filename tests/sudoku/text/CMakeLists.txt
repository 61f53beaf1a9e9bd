dlx_add_test(text
  SOURCES arrays_test.cpp cut_test.cpp damage_test.cpp drawn_test.cpp lines_test.cpp symbols_test.cpp
  LIBRARIES dlx_sudoku_text)
target_compile_definitions(test_text PRIVATE DLX_FORMS="${PROJECT_SOURCE_DIR}/tests/forms")

# To fuzz, configure with Clang and CMAKE_CXX_FLAGS=-fsanitize=fuzzer-no-link,address,undefined, build
# fuzz_text, and run it on a copy of tests/forms.
add_library(fuzz_text_target OBJECT fuzz.cpp)
dlx_configure_target(fuzz_text_target)
target_link_libraries(fuzz_text_target PUBLIC dlx_sudoku_text)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(fuzz_text EXCLUDE_FROM_ALL)
  target_link_libraries(fuzz_text PRIVATE fuzz_text_target)
  target_link_options(fuzz_text PRIVATE -fsanitize=fuzzer)
endif()

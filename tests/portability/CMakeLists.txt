# A project of its own, which scripts/test-processors.sh builds for other processors.
cmake_minimum_required(VERSION 3.25)
project(print_answers LANGUAGES CXX)

if(NOT TARGET dlx::sudoku)
  set(DLX_BUILD_SUDOKU ON)
  add_subdirectory(../.. dlx)
endif()
add_executable(print_answers print_answers.cpp)
dlx_configure_target(print_answers)
set_target_properties(print_answers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(print_answers PRIVATE dlx::sudoku)

# A user's project. scripts/test-package.sh builds it against an installed dlx, and against a git URL.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
enable_testing()

if(DLX_URL)
  include(FetchContent)
  FetchContent_Declare(dlx GIT_REPOSITORY ${DLX_URL} GIT_TAG ${DLX_COMMIT})
  FetchContent_MakeAvailable(dlx)
else()
  find_package(dlx 1.0 REQUIRED)
  add_executable(solve_file solve_file.cpp)
  target_link_libraries(solve_file PRIVATE dlx::batch dlx::sudoku)
  add_test(NAME solve_file COMMAND solve_file ${CMAKE_CURRENT_SOURCE_DIR}/../../datasets/minimal.txt)
endif()

add_executable(count_covers count_covers.cpp)
target_link_libraries(count_covers PRIVATE dlx::dlx)
add_test(NAME count_covers COMMAND count_covers)

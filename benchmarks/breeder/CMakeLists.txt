add_executable(breed_slow_puzzles main.cpp specimen.cpp)
dlx_configure_target(breed_slow_puzzles)
target_link_libraries(breed_slow_puzzles PRIVATE dlx::sudoku)

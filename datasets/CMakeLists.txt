add_executable(make_hard make_hard.cpp)
dlx_configure_target(make_hard)
target_link_libraries(make_hard PRIVATE dlx::sudoku)

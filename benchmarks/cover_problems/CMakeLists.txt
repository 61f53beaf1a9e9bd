add_library(dlx_cover_problems STATIC catalogue.cpp costed_problems.cpp placements.cpp labellings.cpp
  sparse_problems.cpp structures.cpp)
dlx_configure_target(dlx_cover_problems)
target_include_directories(dlx_cover_problems PUBLIC .)
target_link_libraries(dlx_cover_problems PUBLIC dlx::dlx)
target_compile_options(dlx_cover_problems PRIVATE -O1)

add_executable(make_cover_problems main.cpp)
dlx_configure_target(make_cover_problems)
target_link_libraries(make_cover_problems PRIVATE dlx_cover_problems)

add_executable(make_costed_problems write_costed.cpp)
dlx_configure_target(make_costed_problems)
target_link_libraries(make_costed_problems PRIVATE dlx_cover_problems)

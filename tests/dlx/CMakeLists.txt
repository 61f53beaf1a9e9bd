# Random problems and the brute force that judges them, for the parallel search's tests too.
add_library(dlx_cover_samples STATIC cover_samples.cpp)
dlx_configure_test_code(dlx_cover_samples)
target_include_directories(dlx_cover_samples PUBLIC .)
target_link_libraries(dlx_cover_samples PUBLIC dlx_cover_problems)

dlx_add_tests(dlx
  SOURCES
    agreement_test.cpp
    cheapest_test.cpp
    components_test.cpp
    interface_test.cpp
    learning_test.cpp
    modelling_test.cpp
    mps_test.cpp
    parts_test.cpp
    portfolio_test.cpp
    refutation_test.cpp
    sample_test.cpp
    solver_test.cpp
    sum_test.cpp
    tables_test.cpp
    text_test.cpp
    tiling_test.cpp
  LIBRARIES dlx_cover_samples)
target_include_directories(test_dlx PRIVATE ${PROJECT_SOURCE_DIR}/dlx/src)

dlx_add_fuzzer(cover_readers SOURCE fuzz_readers.cpp LIBRARY dlx::dlx GUIDED_BY dlx_dlx
  SEEDS ${PROJECT_SOURCE_DIR}/tests/stored/files ${CMAKE_CURRENT_SOURCE_DIR}/samples ARGUMENTS -max_len=500 -runs=20000)

# Random problems and the brute force that judges them, for the parallel search's tests too.
add_library(dlx_cover_samples STATIC cover_samples.cpp)
dlx_configure_target(dlx_cover_samples)
target_include_directories(dlx_cover_samples PUBLIC .)
target_link_libraries(dlx_cover_samples PUBLIC dlx_cover_problems)

dlx_add_test(cover SOURCES agreement_test.cpp solver_test.cpp text_test.cpp LIBRARIES dlx_cover_samples)
target_include_directories(test_cover PRIVATE ${PROJECT_SOURCE_DIR}/dlx/src)

# Only compiled here. Its opening comment says how to run it.
add_library(fuzz_cover_readers OBJECT fuzz_readers.cpp)
dlx_configure_target(fuzz_cover_readers)
target_link_libraries(fuzz_cover_readers PRIVATE dlx::dlx)

find_package(nlohmann_json 3 REQUIRED)

# The fixture of whole-command tests.
add_library(dlx_test_shell STATIC shell.cpp)
dlx_configure_target(dlx_test_shell)
target_include_directories(dlx_test_shell PUBLIC .)
target_compile_definitions(dlx_test_shell PRIVATE
  DLX_COMMAND_FOLDER="$<TARGET_FILE_DIR:dlx_command>" DLX_FORMATS="${PROJECT_SOURCE_DIR}/tests/formats")
add_dependencies(dlx_test_shell dlx_command)

dlx_add_tests(commands
  SOURCES
    check_test.cpp
    count_test.cpp
    cover_dialects_test.cpp
    cover_files_test.cpp
    decoding_test.cpp
    difficulty_test.cpp
    failure_test.cpp
    filter_test.cpp
    formats_test.cpp
    generating_test.cpp
    reading_test.cpp
    rules_test.cpp
    safety_test.cpp
    scoring_test.cpp
    shard_test.cpp
    slips_test.cpp
    solve_test.cpp
    split_test.cpp
    typo_test.cpp
    usage_test.cpp
    variants_test.cpp
  LIBRARIES dlx_batch_internal dlx_cover_samples dlx_test_shell nlohmann_json::nlohmann_json)
target_compile_definitions(test_commands PRIVATE
  DLX_DATASETS="${PROJECT_SOURCE_DIR}/datasets" DLX_COVER_SAMPLES="${PROJECT_SOURCE_DIR}/tests/dlx/samples")

# The tests in which threads share the most. scripts/test-newest.sh runs these under ThreadSanitizer.
dlx_add_tests(threads
  SOURCES
    bench_test.cpp
    cheapest_command_test.cpp
    cover_command_test.cpp
    cover_symmetry_test.cpp
    encoding_test.cpp
    output_test.cpp
    parallel_cover_test.cpp
    parallel_test.cpp
    pipeline_test.cpp
    stopping_test.cpp
  LIBRARIES dlx_commands dlx_cover_samples dlx_test_shell)
target_compile_definitions(test_threads PRIVATE DLX_DOCS="${PROJECT_SOURCE_DIR}/docs")

# A target only so that the linter knows their flags; scripts/test-package.sh runs them.
add_library(consumer_sources OBJECT ../consumer/count_covers.cpp ../consumer/solve_file.cpp
  ../consumer/solve_in_memory.cpp)
dlx_configure_target(consumer_sources)
set_target_properties(consumer_sources PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD OFF)
target_link_libraries(consumer_sources PRIVATE dlx::batch)

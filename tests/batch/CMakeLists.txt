find_package(nlohmann_json 3 REQUIRED)

# The fixture of whole-command tests.
add_library(dlx_test_shell STATIC shell.cpp)
dlx_configure_target(dlx_test_shell)
target_include_directories(dlx_test_shell PUBLIC .)
target_compile_definitions(dlx_test_shell PRIVATE
  DLX_COMMAND_FOLDER="$<TARGET_FILE_DIR:dlx_command>" DLX_FORMATS="${PROJECT_SOURCE_DIR}/tests/formats")
add_dependencies(dlx_test_shell dlx_command)

dlx_add_test(parallel SOURCES parallel_test.cpp LIBRARIES dlx::parallel)

dlx_add_test(parallel_cover
  SOURCES cheapest_command_test.cpp cover_command_test.cpp cover_dialects_test.cpp cover_files_test.cpp
    parallel_cover_test.cpp
  LIBRARIES dlx::batch dlx_cover_samples dlx_test_shell)
target_compile_definitions(test_parallel_cover PRIVATE DLX_DOCS="${PROJECT_SOURCE_DIR}/docs"
  DLX_COVER_SAMPLES="${PROJECT_SOURCE_DIR}/tests/dlx/samples")

dlx_add_test(batch
  SOURCES check_test.cpp count_test.cpp failure_test.cpp formats_test.cpp pipeline_test.cpp reading_test.cpp
    rules_test.cpp
    solve_test.cpp typo_test.cpp usage_test.cpp
  LIBRARIES dlx_batch_internal dlx_test_shell nlohmann_json::nlohmann_json)

dlx_add_test(difficulty_commands SOURCES difficulty_test.cpp LIBRARIES dlx_test_shell nlohmann_json::nlohmann_json)
dlx_add_test(variant_commands SOURCES variants_test.cpp LIBRARIES dlx_test_shell)
dlx_add_test(proofing
  SOURCES safety_test.cpp scoring_test.cpp slips_test.cpp split_test.cpp
  LIBRARIES dlx_test_shell nlohmann_json::nlohmann_json)

dlx_add_test(files
  SOURCES decoding_test.cpp encoding_test.cpp output_test.cpp shard_test.cpp stopping_test.cpp
  LIBRARIES dlx_batch_internal dlx_test_shell)
dlx_add_test(bench SOURCES bench_test.cpp LIBRARIES dlx_commands dlx_test_shell)
dlx_add_test(generating_commands SOURCES generating_test.cpp LIBRARIES dlx_test_shell)
target_compile_definitions(test_generating_commands PRIVATE DLX_DATASETS="${PROJECT_SOURCE_DIR}/datasets")

# A target only so that the linter knows their flags; scripts/test-package.sh runs them.
add_library(consumer_sources OBJECT ../consumer/count_covers.cpp ../consumer/solve_file.cpp
  ../consumer/solve_in_memory.cpp)
dlx_configure_target(consumer_sources)
set_target_properties(consumer_sources PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD OFF)
target_link_libraries(consumer_sources PRIVATE dlx::batch)

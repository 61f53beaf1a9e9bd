find_package(nlohmann_json 3 REQUIRED)
find_package(TBB 2021 REQUIRED)
include(../cmake/codecs.cmake)
if(dlx_MISSING_CODECS)
  message(FATAL_ERROR "dlx::batch needs the development files of: ${dlx_MISSING_CODECS}")
endif()

# Work in memory, on TBB alone.
dlx_add_library(parallel
  src/cover/cheapest.cpp
  src/cover/count.cpp
  src/cover/crew.cpp
  src/cover/list.cpp
  src/cover/parallel_solver.cpp
  src/parallel/chunks.cpp
  src/parallel/cpu_quota.cpp
  src/parallel/difficulty.cpp
  src/parallel/generate.cpp
  src/parallel/stages.cpp
  src/parallel/sudoku.cpp)
target_link_libraries(dlx_parallel PUBLIC dlx::sudoku PRIVATE TBB::tbb)

# ThreadSanitizer would see races in TBB's headers, since it cannot look into the library that prevents them.
set_source_files_properties(src/parallel/stages.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CONFIG:Newest>:-fno-sanitize=thread>")

dlx_add_library(batch
  src/cover/checkpoint.cpp
  src/io/decode/bzip2.cpp
  src/io/decode/decoder.cpp
  src/io/decode/deflate.cpp
  src/io/decode/source.cpp
  src/io/decode/stored.cpp
  src/io/decode/xz.cpp
  src/io/decode/zip.cpp
  src/io/decode/zstd.cpp
  src/io/draft.cpp
  src/io/encode/blocks.cpp
  src/io/encode/bzip2.cpp
  src/io/encode/deflate.cpp
  src/io/encode/encoder.cpp
  src/io/encode/xz.cpp
  src/io/encode/zip.cpp
  src/io/encode/zstd.cpp
  src/io/file.cpp
  src/io/output.cpp
  src/io/paths.cpp
  src/io/scatter.cpp
  src/jobs/augment.cpp
  src/jobs/check.cpp
  src/jobs/count.cpp
  src/jobs/difficulty.cpp
  src/jobs/explain.cpp
  src/jobs/export.cpp
  src/jobs/guards.cpp
  src/jobs/outcomes.cpp
  src/jobs/rate.cpp
  src/jobs/solve.cpp
  src/jobs/solve_all.cpp
  src/jobs/typo.cpp
  src/ops/check.cpp
  src/ops/dedup.cpp
  src/ops/form_set.cpp
  src/ops/problem.cpp
  src/ops/problem_dialects.cpp
  src/ops/rules.cpp
  src/ops/split.cpp
  src/ops/typo.cpp
  src/output/copier.cpp
  src/output/fields.cpp
  src/output/formatter.cpp
  src/output/results.cpp
  src/output/sink.cpp
  src/pipeline/feed.cpp
  src/pipeline/parts.cpp
  src/pipeline/run.cpp
  src/pipeline/settle.cpp)
target_link_libraries(dlx_batch
  PUBLIC dlx::parallel
  PRIVATE $<BUILD_INTERFACE:dlx_sudoku_text> dlx::codecs)

# The private headers of the library and the command, for the command, Python and the tests.
add_library(dlx_batch_internal INTERFACE)
target_include_directories(dlx_batch_internal INTERFACE src)
target_link_libraries(dlx_batch_internal INTERFACE dlx::batch dlx_sudoku_text)

if(NOT DLX_BUILD_BATCH) # The Python package needs no more.
  return()
endif()
add_subdirectory(src/cli)

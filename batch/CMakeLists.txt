find_package(nlohmann_json 3 REQUIRED)
find_package(TBB 2021 REQUIRED)
include(../cmake/nauty.cmake)
if(NOT TARGET dlx::nauty)
  message(FATAL_ERROR "dlx::parallel needs the development files of nauty")
endif()
include(../cmake/codecs.cmake)
if(dlx_MISSING_CODECS)
  message(FATAL_ERROR "dlx::batch needs the development files of: ${dlx_MISSING_CODECS}")
endif()

# Threads, and work on data in memory. It needs only TBB and nauty.
dlx_add_library(parallel
  src/parallel/chunks.cpp
  src/parallel/cover/cheapest.cpp
  src/parallel/cover/count.cpp
  src/parallel/cover/parallel_solver.cpp
  src/parallel/cover/solver_pool.cpp
  src/parallel/sudoku.cpp
  src/parallel/tbb.cpp
  src/parallel/threads.cpp
  src/symmetry/problem_graph.cpp)
target_link_libraries(dlx_parallel PUBLIC dlx::sudoku PRIVATE TBB::tbb dlx::nauty)

# nauty's header defines common words as macros and types.
set_source_files_properties(src/symmetry/problem_graph.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# ThreadSanitizer would report races in TBB's headers, because the library that prevents them is not instrumented.
set_source_files_properties(src/parallel/tbb.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CONFIG:Newest>:-fno-sanitize=thread>")

# Work on files.
dlx_add_library(batch
  src/ops/problem.cpp
  src/ops/typo.cpp
  src/pipeline/checkpoint.cpp
  src/pipeline/io/compression/bzip2.cpp
  src/pipeline/io/compression/deflate.cpp
  src/pipeline/io/compression/formats.cpp
  src/pipeline/io/compression/xz.cpp
  src/pipeline/io/compression/zip.cpp
  src/pipeline/io/compression/zstd.cpp
  src/pipeline/io/file.cpp
  src/pipeline/io/output.cpp
  src/pipeline/io/paths.cpp
  src/pipeline/jobs/augment.cpp
  src/pipeline/jobs/check.cpp
  src/pipeline/jobs/difficulty.cpp
  src/pipeline/jobs/filter.cpp
  src/pipeline/jobs/input_checks.cpp
  src/pipeline/jobs/solve.cpp
  src/pipeline/jobs/typo.cpp
  src/pipeline/output/fields.cpp
  src/pipeline/output/formatter.cpp
  src/pipeline/output/results.cpp
  src/pipeline/run.cpp)
target_link_libraries(dlx_batch
  PUBLIC dlx::parallel
  PRIVATE $<BUILD_INTERFACE:dlx_sudoku_text> dlx::codecs)

# The private headers of the library and the command, for the command, Python and the tests.
add_library(dlx_batch_internal INTERFACE)
target_include_directories(dlx_batch_internal INTERFACE src)
target_link_libraries(dlx_batch_internal INTERFACE dlx::batch dlx_sudoku_text)

if(NOT DLX_BUILD_BATCH) # The Python package does not need the command.
  return()
endif()
add_subdirectory(src/cli)

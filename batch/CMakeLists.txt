find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(fmt 9 REQUIRED)
find_package(LibArchive 3.6 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(TBB 2021 REQUIRED)
find_package(ZLIB REQUIRED)

dlx_add_library(batch
  src/cover/checkpoint.cpp
  src/cover/count.cpp
  src/cover/crew.cpp
  src/cover/list.cpp
  src/cover/parallel_solver.cpp
  src/io/archive_decoder.cpp
  src/io/archive_encoder.cpp
  src/io/file.cpp
  src/io/gzip_decoder.cpp
  src/io/output.cpp
  src/io/paths.cpp
  src/jobs/check.cpp
  src/jobs/count.cpp
  src/jobs/export.cpp
  src/jobs/grader.cpp
  src/jobs/outcomes.cpp
  src/jobs/solve.cpp
  src/jobs/solve_all.cpp
  src/jobs/typo.cpp
  src/pipeline/copier.cpp
  src/pipeline/feed.cpp
  src/pipeline/fields.cpp
  src/pipeline/formatter.cpp
  src/pipeline/results.cpp
  src/pipeline/run.cpp
  src/pipeline/settle.cpp
  src/pipeline/sink.cpp
  src/pipeline/stages.cpp)
target_link_libraries(dlx_batch
  PUBLIC dlx::sudoku
  PRIVATE $<BUILD_INTERFACE:dlx_sudoku_text> TBB::tbb ZLIB::ZLIB ${CMAKE_DL_LIBS})

# libarchive is loaded on first use, by the name that all its 3.x releases have.
target_include_directories(dlx_batch SYSTEM PRIVATE ${LibArchive_INCLUDE_DIRS})
target_compile_definitions(dlx_batch PRIVATE
  DLX_LIBARCHIVE="$<IF:$<PLATFORM_ID:Darwin>,libarchive.13.dylib,libarchive.so.13>")

# The private headers of the library and the command, for the command and the tests.
add_library(dlx_batch_internal INTERFACE)
target_include_directories(dlx_batch_internal INTERFACE src)
target_link_libraries(dlx_batch_internal INTERFACE dlx::batch dlx_sudoku_text)

# All of the command but main(), so that other programs can read its tables of flags.
add_library(dlx_commands STATIC
  src/cli/arguments.cpp
  src/cli/check_report.cpp
  src/cli/console.cpp
  src/cli/figures.cpp
  src/cli/help.cpp
  src/cli/problem_file.cpp
  src/cli/progress_bar.cpp
  src/cli/shared_flags.cpp
  src/cli/suggest.cpp
  src/commands/augment.cpp
  src/commands/bench.cpp
  src/commands/canon.cpp
  src/commands/check.cpp
  src/commands/commands.cpp
  src/commands/count.cpp
  src/commands/cover.cpp
  src/commands/dedup.cpp
  src/commands/export.cpp
  src/commands/generate.cpp
  src/commands/solve.cpp
  src/commands/typo.cpp
  src/symmetry/form_set.cpp)
dlx_configure_target(dlx_commands)
add_subdirectory(src/bench)
target_link_libraries(dlx_commands
  PUBLIC dlx_batch_internal fmt::fmt
  PRIVATE Boost::program_options nlohmann_json::nlohmann_json)

add_executable(dlx_command src/cli/main.cpp)
dlx_configure_target(dlx_command)
set_target_properties(dlx_command PROPERTIES OUTPUT_NAME dlx)
target_compile_definitions(dlx_command PRIVATE DLX_VERSION="${PROJECT_VERSION}")
target_link_libraries(dlx_command PRIVATE dlx_commands)

if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(src/manuals)
endif()

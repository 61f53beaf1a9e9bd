dlx_add_library(dlx
  src/count/counter.cpp
  src/count/sample.cpp
  src/count/tables/dynamic_program.cpp
  src/count/tables/join_tree.cpp
  src/engines/bitsets/layer.cpp
  src/engines/engine.cpp
  src/engines/engine_avx2.cpp
  src/engines/links/links.cpp
  src/engines/masks/masks.cpp
  src/engines/sparse/counters.cpp
  src/formats/binary_program.cpp
  src/formats/decimal.cpp
  src/formats/dlx_format.cpp
  src/formats/lines.cpp
  src/formats/matrix.cpp
  src/formats/mps.cpp
  src/formats/orlib.cpp
  src/infeasible/conflict.cpp
  src/infeasible/prover.cpp
  src/infeasible/refutation.cpp
  src/learning/formula.cpp
  src/model/model.cpp
  src/model/problem.cpp
  src/optimize/lp_solver.cpp
  src/search/context.cpp
  src/search/solver.cpp
  src/tiling/pictures.cpp
  src/tiling/read.cpp
  src/tiling/tiling.cpp
  src/util/count.cpp)

# It compiles some headers for another instruction set, so it cannot share a unit with the other files.
# No two threads share an engine, so ThreadSanitizer would only slow it down.
set_source_files_properties(src/engines/engine_avx2.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CONFIG:Newest>:-fno-sanitize=thread>")

option(DLX_STANDARD_CXX_ONLY "Build dlx::dlx without compiler extensions, to test their slower alternatives" OFF)
if(DLX_STANDARD_CXX_ONLY)
  # Tests that include the private headers must see the same types.
  target_compile_definitions(dlx_dlx PUBLIC $<BUILD_INTERFACE:DLX_STANDARD_CXX_ONLY>)
endif()

if(DLX_BUILD_TESTS)
  add_subdirectory(examples)
endif()

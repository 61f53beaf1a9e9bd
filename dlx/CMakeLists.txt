dlx_add_library(dlx
  src/bitsets/layer.cpp
  src/bitsets/root_layer.cpp
  src/count.cpp
  src/engine_avx2.cpp
  src/engine_portable.cpp
  src/guides/cheapest.cpp
  src/guides/estimate.cpp
  src/guides/memo.cpp
  src/links/links.cpp
  src/model.cpp
  src/problem.cpp
  src/run.cpp
  src/solver.cpp
  src/sparse/counters.cpp
  src/split.cpp
  src/text/read_matrix.cpp
  src/text/read_problem.cpp
  src/text/reading.cpp
  src/text/write_problem.cpp)

# It compiles some headers for other instructions.
set_source_files_properties(src/engine_avx2.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(DLX_BUILD_TESTS)
  add_subdirectory(examples)
endif()

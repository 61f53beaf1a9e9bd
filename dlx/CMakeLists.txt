dlx_add_library(dlx
  src/cheapest.cpp
  src/count.cpp
  src/counters.cpp
  src/engine_avx2.cpp
  src/engine_portable.cpp
  src/estimate.cpp
  src/layer.cpp
  src/links.cpp
  src/memo.cpp
  src/model.cpp
  src/problem.cpp
  src/read_matrix.cpp
  src/read_problem.cpp
  src/reading.cpp
  src/run.cpp
  src/solver.cpp
  src/split.cpp
  src/write_problem.cpp)

# It compiles some headers for other instructions.
set_source_files_properties(src/engine_avx2.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(DLX_BUILD_TESTS)
  add_subdirectory(examples)
endif()

dlx_add_library(sudoku
  src/core/implied_houses.cpp
  src/core/rules.cpp
  src/core/text.cpp
  src/core/validate.cpp
  src/generate/generator.cpp
  src/generate/grid_filler.cpp
  src/rate/chains/branching.cpp
  src/rate/chains/simple.cpp
  src/rate/logic_solver.cpp
  src/rate/patterns/aligned.cpp
  src/rate/patterns/bug.cpp
  src/rate/patterns/locked.cpp
  src/rate/patterns/loops.cpp
  src/rate/patterns/sets.cpp
  src/rate/patterns/singles.cpp
  src/rate/patterns/wings.cpp
  src/rate/rater.cpp
  src/rate/scale.cpp
  src/rate/step_collector.cpp
  src/rate/step_text.cpp
  src/solve/backtrack.cpp
  src/solve/exact_cover.cpp
  src/solve/lane_search.cpp
  src/solve/model.cpp
  src/solve/portfolio.cpp
  src/solve/simd/instruction_set.cpp
  src/solve/simd/kernel.cpp
  src/solve/solver.cpp
  src/symmetry/symmetry.cpp
  src/typo/rule_typos.cpp
  src/typo/scorer.cpp
  src/typo/single_typo.cpp
  src/typo/typo.cpp
  src/variants/breach.cpp
  src/variants/canvas.cpp
  src/variants/drawing.cpp
  src/variants/implied_sums.cpp
  src/variants/invent.cpp
  src/variants/read/formats.cpp
  src/variants/read/fpuzzles.cpp
  src/variants/read/killer_line.cpp
  src/variants/read/lz_string.cpp
  src/variants/read/notation.cpp
  src/variants/read/sudokupad.cpp
  src/variants/rule_table.cpp)
target_link_libraries(dlx_sudoku PUBLIC dlx::dlx)

# The kernel includes itself once for each instruction set. UBSan's checks of every pointer take minutes to
# compile, and ASan checks those accesses anyway.
set_source_files_properties(src/solve/simd/kernel.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CONFIG:Sanitized>:-fno-sanitize=alignment,pointer-overflow>")

# The kernel is only fast with its short loops unrolled. And left to itself, GCC orders the logic so that it runs
# out of registers, which costs an eighth of the speed.
set(gcc_tuning --param=max-completely-peeled-insns=2000 -fno-tree-ter -fschedule-insns -fsched-pressure)
set(tuning -O3 "$<$<CXX_COMPILER_ID:GNU>:${gcc_tuning}>" "$<$<CXX_COMPILER_ID:Clang>:-mllvm;-unroll-threshold=2000>")
set_property(SOURCE src/solve/simd/kernel.cpp APPEND PROPERTY COMPILE_OPTIONS "$<$<CONFIG:Release,RelWithDebInfo,None>:${tuning}>")

# No two threads share a kernel, so ThreadSanitizer would only slow it down.
set_property(SOURCE src/solve/simd/kernel.cpp APPEND PROPERTY COMPILE_OPTIONS "$<$<CONFIG:Newest>:-fno-sanitize=thread>")

# Highway marks its NEON functions "+crypto", and GCC will not inline them into implicit constructors that lack
# the mark. The kernel uses no such instruction, so it still runs on processors without them.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_property(SOURCE src/solve/simd/kernel.cpp APPEND PROPERTY COMPILE_OPTIONS -march=armv8-a+crypto)
endif()

# Highway's headers are enough; src/solve/simd/kernel.cpp says why its library is not linked.
find_package(hwy 1.0.3 REQUIRED)
target_include_directories(dlx_sudoku SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)

find_package(nlohmann_json 3 REQUIRED)
target_link_libraries(dlx_sudoku PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
add_subdirectory(text)

dlx_add_library(sudoku
  src/engines/backtrack.cpp
  src/engines/deep_search.cpp
  src/engines/dlx.cpp
  src/engines/free_digits.cpp
  src/engines/lanes.cpp
  src/engines/patterns.cpp
  src/engines/turns.cpp
  src/engines/unnamed_search.cpp
  src/generate/digger.cpp
  src/generate/draft.cpp
  src/generate/filler.cpp
  src/generate/generator.cpp
  src/generate/house_filler.cpp
  src/generate/orbits.cpp
  src/generate/seed.cpp
  src/generate/sieve.cpp
  src/generate/trials.cpp
  src/generate/turned_grid.cpp
  src/exact_cover.cpp
  src/grid.cpp
  src/implied_houses.cpp
  src/lister.cpp
  src/logic/account.cpp
  src/logic/board.cpp
  src/logic/chains/dynamic.cpp
  src/logic/chains/multiple.cpp
  src/logic/chains/order.cpp
  src/logic/chains/proof.cpp
  src/logic/chains/simple.cpp
  src/logic/chains/trial.cpp
  src/logic/chains/web.cpp
  src/logic/findings.cpp
  src/logic/geometry.cpp
  src/logic/ladder.cpp
  src/logic/patterns/aligned.cpp
  src/logic/patterns/bug.cpp
  src/logic/patterns/locked.cpp
  src/logic/patterns/loops.cpp
  src/logic/patterns/sets.cpp
  src/logic/patterns/singles.cpp
  src/logic/patterns/wings.cpp
  src/logic/rater.cpp
  src/logic/scale.cpp
  src/model.cpp
  src/rules.cpp
  src/scorer.cpp
  src/simd/extra_houses.cpp
  src/simd/instruction_set.cpp
  src/simd/kernel.cpp
  src/solver.cpp
  src/symmetry/canonical_form.cpp
  src/symmetry/random_image.cpp
  src/text.cpp
  src/typo/clashes.cpp
  src/typo/grid_mender.cpp
  src/typo/next_slips.cpp
  src/typo/puzzle_mender.cpp
  src/typo/repairs.cpp
  src/typo/single_typo.cpp
  src/typo/typo.cpp
  src/validate.cpp
  src/variants/canvas.cpp
  src/variants/demands.cpp
  src/variants/drawing.cpp
  src/variants/encoder.cpp
  src/variants/implied_sums.cpp
  src/variants/joint_sums.cpp
  src/variants/make/cages.cpp
  src/variants/make/invent.cpp
  src/variants/make/regions.cpp
  src/variants/read/forms.cpp
  src/variants/read/fpuzzles.cpp
  src/variants/read/lz_string.cpp
  src/variants/read/notation.cpp
  src/variants/read/sketch.cpp
  src/variants/table.cpp)
target_link_libraries(dlx_sudoku PUBLIC dlx::dlx)

# The kernel includes itself once for each instruction set. In its unrolled loops, UBSan's checks of every
# pointer take minutes to compile, and ASan checks those accesses anyway.
set_source_files_properties(src/simd/kernel.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CONFIG:Sanitized>:-fno-sanitize=null,alignment,pointer-overflow,object-size>")

# No two threads share a kernel, so ThreadSanitizer would only slow it down.
set_property(SOURCE src/simd/kernel.cpp APPEND PROPERTY COMPILE_OPTIONS "$<$<CONFIG:Newest>:-fno-sanitize=thread>")

# Highway marks its NEON functions "+crypto", and GCC will not inline them into implicit constructors that lack
# the mark. The kernel uses no such instruction, so it still runs on processors without them.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_property(SOURCE src/simd/kernel.cpp APPEND PROPERTY COMPILE_OPTIONS -march=armv8-a+crypto)
endif()

# Highway's headers are enough; src/simd/kernel.cpp says why its library is not linked.
find_package(hwy 1.0.3 REQUIRED)
target_include_directories(dlx_sudoku SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)

find_package(nlohmann_json 3 REQUIRED)
target_link_libraries(dlx_sudoku PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
add_subdirectory(text)

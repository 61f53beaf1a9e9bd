dlx_add_library(sudoku
  src/engines/backtrack.cpp
  src/engines/dlx.cpp
  src/engines/simd.cpp
  src/generate/draft.cpp
  src/generate/filler.cpp
  src/generate/generator.cpp
  src/generate/orbits.cpp
  src/generate/trials.cpp
  src/exact_cover.cpp
  src/grid.cpp
  src/lister.cpp
  src/model.cpp
  src/rules.cpp
  src/simd/instruction_set.cpp
  src/simd/kernel.cpp
  src/solver.cpp
  src/symmetry/canonical_form.cpp
  src/symmetry/random_image.cpp
  src/typo/clashes.cpp
  src/typo/grid_mender.cpp
  src/typo/puzzle_mender.cpp
  src/typo/repairs.cpp
  src/typo/single_typo.cpp
  src/typo/typo.cpp
  src/validate.cpp)
target_link_libraries(dlx_sudoku PUBLIC dlx::dlx)

# The kernel includes itself once for each instruction set. In its unrolled loops, UBSan's checks of every
# pointer take minutes to compile, and ASan checks those accesses anyway.
set_source_files_properties(src/simd/kernel.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CONFIG:Sanitized>:-fno-sanitize=null,alignment,pointer-overflow,object-size>")

# Highway marks its NEON functions "+crypto", and GCC will not inline them into implicit constructors that lack
# the mark. The kernel uses no such instruction, so it still runs on processors without them.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_property(SOURCE src/simd/kernel.cpp APPEND PROPERTY COMPILE_OPTIONS -march=armv8-a+crypto)
endif()

# Highway's headers are enough; src/simd/kernel.cpp says why its library is not linked.
find_package(hwy 1.0.3 REQUIRED)
target_include_directories(dlx_sudoku SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
add_subdirectory(src/text)

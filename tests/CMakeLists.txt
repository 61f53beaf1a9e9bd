find_package(Boost 1.74 REQUIRED COMPONENTS unit_test_framework)

add_library(dlx_test_main OBJECT main.cpp)
dlx_configure_target(dlx_test_main)
target_link_libraries(dlx_test_main PUBLIC Boost::unit_test_framework)
target_include_directories(dlx_test_main PUBLIC .)

# dlx_add_test(NAME SOURCES file... LIBRARIES target...) makes one Boost.Test program.
function(dlx_add_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${ARG_SOURCES})
  dlx_configure_target(test_${name})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  # The time of a test run is in the libraries and in compiling, not in the tests' own code.
  target_compile_options(test_${name} PRIVATE -O1)
  # One unit reads Boost.Test's headers once. GCC then takes its sources for headers, in which fixtures may not be local.
  set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(test_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  target_link_libraries(test_${name} PRIVATE dlx_test_main ${ARG_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

# dlx_add_fuzzer(NAME SOURCE file LIBRARY target GUIDED_BY target SEEDS folder... ARGUMENTS flag...) makes a
# libFuzzer program in the sanitized build, and a test that runs it briefly. Other builds only compile it.
function(dlx_add_fuzzer name)
  cmake_parse_arguments(ARG "" "SOURCE;LIBRARY;GUIDED_BY" "SEEDS;ARGUMENTS" ${ARGN})
  if(CMAKE_BUILD_TYPE STREQUAL "Sanitized")
    add_executable(fuzz_${name} ${ARG_SOURCE})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    # Counters alone: tracing comparisons too would slow every other test.
    target_compile_options(${ARG_GUIDED_BY} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
    # Its finds go to the first folder, which starts empty so that each run is the same.
    add_test(NAME fuzz/${name}
      COMMAND sh -c "rm -rf finds && mkdir finds && exec \"$@\"" sh
        $<TARGET_FILE:fuzz_${name}> finds ${ARG_SEEDS} -seed=1 -reload=0 -timeout=60 ${ARG_ARGUMENTS})
  else()
    add_library(fuzz_${name} OBJECT ${ARG_SOURCE})
  endif()
  dlx_configure_target(fuzz_${name})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(fuzz_${name} PRIVATE ${ARG_LIBRARY})
endfunction()

add_subdirectory(dlx)
if(TARGET dlx::sudoku)
  add_subdirectory(sudoku)
  add_subdirectory(portability)
endif()
if(TARGET dlx_command)
  add_subdirectory(batch)
  add_subdirectory(docs)
  add_subdirectory(stored)
endif()
if(TARGET dlx_command AND TARGET dlx_python)
  add_subdirectory(python)
endif()

find_package(Boost 1.74 REQUIRED COMPONENTS unit_test_framework)

add_library(dlx_test_main OBJECT main.cpp)
dlx_configure_target(dlx_test_main)
target_include_directories(dlx_test_main PUBLIC .)
if(DLX_USES_LIBCXX) # Boost's library may be for libstdc++, so main.cpp compiles the framework from its headers.
  target_link_libraries(dlx_test_main PUBLIC Boost::headers)
  target_compile_definitions(dlx_test_main PUBLIC ${DLX_BOOST_DEFINITIONS} PRIVATE DLX_COMPILE_BOOST_TEST)
else()
  target_link_libraries(dlx_test_main PUBLIC Boost::unit_test_framework)
endif()

# The tests' own code is slow to compile, and its brute-force searches are slow under the sanitizers.
function(dlx_configure_test_code target)
  dlx_configure_target(${target})
  target_compile_options(${target} PRIVATE -O1 $<$<CONFIG:Sanitized>:-fno-sanitize=all>)
endfunction()

# dlx_add_tests(NAME SOURCES file... LIBRARIES target...) makes the Boost.Test program test_NAME. Each source
# holds one suite, which becomes the test NAME/SUITE. There are few programs because each is slow to compile.
function(dlx_add_tests name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${ARG_SOURCES})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  dlx_configure_test_code(test_${name})
  target_link_libraries(test_${name} PRIVATE dlx_test_main ${ARG_LIBRARIES})
  foreach(source ${ARG_SOURCES})
    file(STRINGS ${source} suites REGEX "^BOOST_[A-Z]+_TEST_SUITE\\(")
    if(NOT suites MATCHES "^[A-Z_]+\\(([a-z_]+)[^;]*$")
      message(FATAL_ERROR "${source} must hold exactly one test suite.")
    endif()
    add_test(NAME ${name}/${CMAKE_MATCH_1} COMMAND test_${name} --run_test=${CMAKE_MATCH_1})
  endforeach()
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

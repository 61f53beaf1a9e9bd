find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(fmt 9 REQUIRED)

# All of the command but main(), so that the manuals and the tests can use it.
add_library(dlx_commands STATIC
  args/arguments.cpp
  args/help.cpp
  args/shared_flags.cpp
  bench/comparison.cpp
  bench/report.cpp
  commands/bench.cpp
  commands/check.cpp
  commands/cover.cpp
  commands/difficulty.cpp
  commands/draw.cpp
  commands/filter.cpp
  commands/generate.cpp
  commands/goals.cpp
  commands/solve.cpp
  commands/split.cpp
  commands/symmetry.cpp
  commands/typo.cpp
  report/numbers.cpp
  report/summary.cpp
  report/terminal.cpp
  signals.cpp)
dlx_configure_target(dlx_commands)
target_link_libraries(dlx_commands
  PUBLIC dlx_batch_internal fmt::fmt
  PRIVATE Boost::program_options nlohmann_json::nlohmann_json)
target_compile_definitions(dlx_commands PRIVATE ${DLX_BOOST_DEFINITIONS})

# The built-in puzzles of `dlx bench`, as lists of string literals.
foreach(name easy minimal hard)
  set(dataset ${PROJECT_SOURCE_DIR}/datasets/${name}.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${dataset})
  file(STRINGS ${dataset} lines)
  list(JOIN lines "\",\n\"" literals)
  file(CONFIGURE OUTPUT built-in/${name}.inc CONTENT "\"@literals@\"\n" @ONLY)
endforeach()
target_include_directories(dlx_commands PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built-in)

add_library(dlx_main OBJECT main.cpp)
dlx_configure_target(dlx_main)
target_compile_definitions(dlx_main PRIVATE DLX_VERSION="${PROJECT_VERSION}")
target_link_libraries(dlx_main PUBLIC dlx_commands)

if(DLX_USES_LIBCXX)
  try_compile(links SOURCE_FROM_CONTENT links.cpp [[
    #include <boost/program_options/options_description.hpp>
    int main() { boost::program_options::options_description(std::string("flags")); }]]
    COMPILE_DEFINITIONS -D${DLX_BOOST_DEFINITIONS} LINK_LIBRARIES Boost::program_options NO_CACHE)
  if(NOT links)
    message(WARNING "Boost was not built for libc++, so the dlx command will be compiled but not linked.")
    return()
  endif()
endif()

add_executable(dlx_command)
set_target_properties(dlx_command PROPERTIES OUTPUT_NAME dlx)
target_link_libraries(dlx_command PRIVATE dlx_main)

if(CMAKE_CROSSCOMPILING) # The program that writes the manuals could not run.
  return()
endif()

# The manual page and the shell completions are made from the command's own tables, so they cannot go stale.
add_executable(dlx_write_manuals manuals/write_manuals.cpp)
dlx_configure_target(dlx_write_manuals)
set_target_properties(dlx_write_manuals PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(dlx_write_manuals PRIVATE -O0)
target_link_libraries(dlx_write_manuals PRIVATE dlx_commands)

set(manuals ${PROJECT_BINARY_DIR}/manuals)
add_custom_command(OUTPUT ${manuals}/dlx.1 ${manuals}/dlx.bash ${manuals}/dlx.zsh
  COMMAND ${CMAKE_COMMAND} -E make_directory ${manuals}
  COMMAND dlx_write_manuals ${manuals} ${PROJECT_VERSION}
  DEPENDS dlx_write_manuals
  VERBATIM)
add_custom_target(dlx_manuals ALL DEPENDS ${manuals}/dlx.1)

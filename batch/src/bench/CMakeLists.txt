target_sources(dlx_commands PRIVATE comparison.cpp plot.cpp report.cpp trial.cpp workload.cpp)

# The built-in puzzles, as lists of string literals.
foreach(name easy minimal hard)
  set(dataset ${PROJECT_SOURCE_DIR}/datasets/${name}.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${dataset})
  file(STRINGS ${dataset} lines)
  list(JOIN lines "\",\n\"" literals)
  file(CONFIGURE OUTPUT built-in/${name}.inc CONTENT "\"@literals@\"\n" @ONLY)
endforeach()
target_include_directories(dlx_commands PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built-in)

find_package(nlohmann_json 3 REQUIRED)

target_sources(dlx_sudoku PRIVATE
  cells.cpp
  columns.cpp
  csv.cpp
  cut.cpp
  detect.cpp
  drawn_line.cpp
  form_arrays.cpp
  form_drawn.cpp
  form_lines.cpp
  json.cpp
  records.cpp
  spreads.cpp
  symbols.cpp
  text.cpp
  tokens.cpp
  trials.cpp
  write.cpp)
target_link_libraries(dlx_sudoku PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# The private headers "text/...", for dlx::batch and the tests.
add_library(dlx_sudoku_text INTERFACE)
target_include_directories(dlx_sudoku_text INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(dlx_sudoku_text INTERFACE dlx::sudoku)

find_package(nlohmann_json 3 REQUIRED)

target_sources(dlx_sudoku PRIVATE
  barred_row.cpp
  causes.cpp
  cells.cpp
  csv.cpp
  cut.cpp
  detect/columns.cpp
  detect/detect.cpp
  detect/foreign_forms.cpp
  detect/infer_symbols.cpp
  detect/trials.cpp
  detect/try_objects.cpp
  detect/try_plain_forms.cpp
  detect/try_spread_table.cpp
  detect/try_table.cpp
  drawn_cells.cpp
  drawn_line.cpp
  form_arrays.cpp
  form_drawn.cpp
  form_lines.cpp
  form_objects.cpp
  form_strings.cpp
  json.cpp
  lines.cpp
  records.cpp
  resemblance.cpp
  rewrite.cpp
  symbols.cpp
  text.cpp
  tokens.cpp
  write.cpp)
target_link_libraries(dlx_sudoku PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# The private headers "text/...", for dlx::batch and the tests.
add_library(dlx_sudoku_text INTERFACE)
target_include_directories(dlx_sudoku_text INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(dlx_sudoku_text INTERFACE dlx::sudoku)

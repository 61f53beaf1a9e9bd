# It sees only the public headers of dlx::sudoku, into whose archive its objects go.
add_library(dlx_text OBJECT
  src/cells/causes.cpp
  src/cells/cells.cpp
  src/cells/resemblance.cpp
  src/cells/symbols.cpp
  src/cells/tokens.cpp
  src/detect/columns.cpp
  src/detect/detect.cpp
  src/detect/foreign_forms.cpp
  src/detect/hidden_rules.cpp
  src/detect/infer_symbols.cpp
  src/detect/review.cpp
  src/detect/try_objects.cpp
  src/detect/try_plain_forms.cpp
  src/detect/try_spread_table.cpp
  src/detect/try_table.cpp
  src/drawn/barred_row.cpp
  src/drawn/cutter.cpp
  src/drawn/grid.cpp
  src/drawn/line.cpp
  src/forms/answers.cpp
  src/forms/companions.cpp
  src/forms/cut.cpp
  src/forms/dependence.cpp
  src/forms/fields.cpp
  src/forms/grids.cpp
  src/forms/lines.cpp
  src/forms/lists.cpp
  src/forms/names.cpp
  src/forms/records.cpp
  src/forms/skipped.cpp
  src/forms/unread_rules.cpp
  src/forms/variants.cpp
  src/syntax/csv.cpp
  src/syntax/json.cpp
  src/write/rewrite.cpp
  src/write/write.cpp)
dlx_configure_target(dlx_text)
set_target_properties(dlx_text PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(dlx_text PRIVATE -fno-semantic-interposition)
target_include_directories(dlx_text PUBLIC include PRIVATE src ../include)
target_link_libraries(dlx_text PRIVATE dlx::dlx nlohmann_json::nlohmann_json)
target_link_libraries(dlx_sudoku PRIVATE $<BUILD_INTERFACE:dlx_text>)

# Its interface, "text/...", is for dlx::batch and the tests, and is not installed.
add_library(dlx_sudoku_text INTERFACE)
target_include_directories(dlx_sudoku_text INTERFACE include)
target_link_libraries(dlx_sudoku_text INTERFACE dlx::sudoku)

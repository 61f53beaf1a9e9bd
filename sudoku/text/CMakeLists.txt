# The readers and writers of puzzle files. They see only the public headers of dlx::sudoku, and are linked into it.
add_library(dlx_text OBJECT
  src/answers/answers.cpp
  src/cells/cells.cpp
  src/cells/recognise.cpp
  src/cells/symbols.cpp
  src/detect/columns.cpp
  src/detect/detect.cpp
  src/detect/infer_symbols.cpp
  src/detect/refine.cpp
  src/detect/try_json.cpp
  src/detect/try_tables.cpp
  src/detect/try_without_columns.cpp
  src/fields/fields.cpp
  src/read/drawn.cpp
  src/read/grids.cpp
  src/read/lines.cpp
  src/read/records.cpp
  src/read/skipped.cpp
  src/scan/drawn.cpp
  src/scan/lists.cpp
  src/scan/scan.cpp
  src/syntax/csv.cpp
  src/syntax/json.cpp
  src/syntax/views.cpp
  src/write/write.cpp)
dlx_configure_library(dlx_text)
target_include_directories(dlx_text PUBLIC include PRIVATE src ../include)
target_link_libraries(dlx_text PRIVATE dlx::dlx nlohmann_json::nlohmann_json)
target_link_libraries(dlx_sudoku PRIVATE $<BUILD_INTERFACE:dlx_text>)

# Its interface, "text/...", is for dlx::batch and the tests, and is not installed.
add_library(dlx_sudoku_text INTERFACE)
target_include_directories(dlx_sudoku_text INTERFACE include)
target_link_libraries(dlx_sudoku_text INTERFACE dlx::sudoku)

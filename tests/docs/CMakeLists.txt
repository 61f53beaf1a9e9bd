# One test for each page of the manual. Its programs are built as a user would, from the public headers.
find_package(TBB REQUIRED)
get_target_property(codecs dlx::codecs INTERFACE_LINK_LIBRARIES)
separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md)
  cmake_path(GET page STEM name)
  add_test(NAME docs/${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_page.sh ${page}
      ${CMAKE_CXX_COMPILER} -std=c++20 ${flags} -Wall -Wextra -Werror SOURCE -o PROGRAM
      -I${PROJECT_SOURCE_DIR}/dlx/include -I${PROJECT_SOURCE_DIR}/sudoku/include -I${PROJECT_SOURCE_DIR}/batch/include
      $<TARGET_FILE:dlx::batch> $<TARGET_FILE:dlx::parallel> $<TARGET_FILE:dlx::sudoku> $<TARGET_FILE:dlx::dlx>
      $<TARGET_FILE:TBB::tbb> ${DLX_nauty_LIBRARY} ${codecs} -pthread)
  set_tests_properties(docs/${name} PROPERTIES
    LABELS docs ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:dlx_command>)
endforeach()

# The manual page and the shell completions are made from the command's own tables, so they cannot go stale.
add_executable(dlx_write_manuals completions.cpp main.cpp manual_page.cpp)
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

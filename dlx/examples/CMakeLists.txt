# dlx_add_example(NAME PATTERN) builds example_NAME, and tests that its output matches the pattern.
function(dlx_add_example name pattern)
  add_executable(example_${name} ${name}.cpp)
  dlx_configure_target(example_${name})
  target_link_libraries(example_${name} PRIVATE dlx::dlx)
  add_test(NAME example_${name} COMMAND example_${name})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}")
endfunction()

dlx_add_example(queens "^([. ]*Q[. ]*\n)+92 solutions\n$")
dlx_add_example(pentominoes "^([FILNPTUVWXYZ]+\n)+9356 solutions\n$")
dlx_add_example(word_square "^lack\niron\nmere\nbake\n\nlimb\narea\ncork\nknee\n\n$|^limb\narea\ncork\nknee\n\nlack\niron\nmere\nbake\n\n$")
dlx_add_example(roster "^Cost 185\n")

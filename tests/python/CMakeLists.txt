# One test for each file, so that ctest can run them side by side.
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
  cmake_path(GET file STEM name)
  string(REPLACE test_ python/ name ${name})
  add_test(NAME ${name} COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES
    LABELS python
    ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:dlx_command>)
endforeach()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module GLOBAL)
find_package(pybind11 2.10 CONFIG REQUIRED)

pybind11_add_module(dlx_python NO_EXTRAS src/batch.cpp src/cover.cpp src/module.cpp)
dlx_configure_target(dlx_python)
# Compiled as one unit, so that pybind11's headers are parsed only once.
set_target_properties(dlx_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY dlx UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(dlx_python PRIVATE DLX_VERSION="${PROJECT_VERSION}")
target_link_libraries(dlx_python PRIVATE dlx_batch_internal)
target_link_options(dlx_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# Python cannot load a sanitized module. The target stays, because clang-tidy needs its compile command.
set_target_properties(dlx_python PROPERTIES EXCLUDE_FROM_ALL $<CONFIG:Sanitized>)

if(SKBUILD)
  install(TARGETS dlx_python DESTINATION dlx)
else()
  # Copies the Python files next to the module, so that PYTHONPATH can point at this build folder.
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} dlx/*.py dlx/*.pyi dlx/py.typed)
  foreach(file ${files})
    configure_file(${file} ${file} COPYONLY)
  endforeach()
endif()

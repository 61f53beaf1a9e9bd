# What `cmake --install` puts in place. The paths in the CMake package and the pkg-config files are relative,
# so an installation can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/dlx)

# Each library is exported by itself, so that users of one need not have the dependencies of another.
foreach(library dlx sudoku parallel batch)
  if(TARGET dlx_${library})
    install(TARGETS dlx_${library} EXPORT ${library}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${library}-targets NAMESPACE dlx:: DESTINATION ${package_dir})
    get_target_property(folder dlx_${library} SOURCE_DIR)
    install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
  endif()
endforeach()

# dlx_install_pkg_config(LIBRARY NAME name DESCRIPTION text [REQUIRES package...] [FLAGS flag...] [LIBRARIES flag...])
function(dlx_install_pkg_config library)
  if(NOT TARGET dlx_${library})
    return()
  endif()
  cmake_parse_arguments(ARG "" "NAME;DESCRIPTION" "REQUIRES;FLAGS;LIBRARIES" ${ARGN})
  list(JOIN ARG_REQUIRES " " requires)
  file(RELATIVE_PATH include_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/dlx.pc.in ${ARG_NAME}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${ARG_NAME}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

dlx_install_pkg_config(dlx NAME dlx DESCRIPTION "Exact cover" FLAGS ${DLX_STOP_TOKEN_FLAG})
dlx_install_pkg_config(sudoku NAME dlx-sudoku DESCRIPTION "Sudoku" REQUIRES dlx)
dlx_install_pkg_config(parallel NAME dlx-parallel DESCRIPTION "Exact cover and Sudoku on many cores"
  REQUIRES dlx-sudoku tbb nauty)
dlx_install_pkg_config(batch NAME dlx-batch DESCRIPTION "Sudoku files"
  REQUIRES dlx-parallel libisal libzstd liblzma LIBRARIES -lbz2) # libbz2 has no pkg-config file on Debian.

write_basic_package_version_file(dlx-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/dlx-config.cmake cmake/codecs.cmake cmake/nauty.cmake ${PROJECT_BINARY_DIR}/dlx-config-version.cmake
  DESTINATION ${package_dir})

install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

if(TARGET dlx_command)
  install(TARGETS dlx_command)
endif()
if(TARGET dlx_manuals)
  set(manuals ${PROJECT_BINARY_DIR}/manuals)
  install(FILES ${manuals}/dlx.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${manuals}/dlx.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME dlx)
  install(FILES ${manuals}/dlx.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _dlx)
endif()

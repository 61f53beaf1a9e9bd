# What `cmake --install` puts in place. Every path in the CMake package is relative, so it can be moved.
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

write_basic_package_version_file(dlx-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/dlx-config.cmake cmake/codecs.cmake ${PROJECT_BINARY_DIR}/dlx-config-version.cmake
  DESTINATION ${package_dir})

install(FILES README.md LICENSE TYPE DOC)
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

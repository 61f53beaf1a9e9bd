# The `package` target makes a .deb, and `package_source` a source archive.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The dlx authors")
set(CPACK_PACKAGE_DESCRIPTION
    "A command that solves and audits Sudoku files and searches exact-cover problems,\nand the C++ libraries behind it.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libtbb-dev, libnauty2-dev, libisal-dev, libzstd-dev, liblzma-dev, libbz2-dev")

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME dlx-${PROJECT_VERSION})
string(REGEX REPLACE "[][+.*()^$?|]" "\\\\\\0" source_pattern "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(\\.git|\\.cache|build[^/]*)(/|$)" "/__pycache__/")

include(CPack)

# Finds nauty, both for the build and for programs that link dlx::parallel. Makes the target dlx::nauty if it can.
find_library(DLX_nauty_LIBRARY nauty)
find_path(DLX_nauty_INCLUDE_DIR nauty.h PATH_SUFFIXES nauty)
find_path(DLX_nausparse_INCLUDE_DIR nausparse.h PATH_SUFFIXES nauty) # Debian keeps the two in different folders.
mark_as_advanced(DLX_nauty_LIBRARY DLX_nauty_INCLUDE_DIR DLX_nausparse_INCLUDE_DIR)
if(DLX_nauty_LIBRARY AND DLX_nauty_INCLUDE_DIR AND DLX_nausparse_INCLUDE_DIR AND NOT TARGET dlx::nauty)
  add_library(dlx::nauty INTERFACE IMPORTED GLOBAL)
  target_link_libraries(dlx::nauty INTERFACE ${DLX_nauty_LIBRARY})
  target_include_directories(dlx::nauty INTERFACE ${DLX_nauty_INCLUDE_DIR} ${DLX_nausparse_INCLUDE_DIR})
endif()

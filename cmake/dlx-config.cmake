# find_package(dlx [COMPONENTS dlx sudoku batch]) gives dlx::dlx, dlx::sudoku and dlx::batch.
# The first two need only the standard library. The last is there if oneTBB and zlib are.

set(_dlx_libraries dlx sudoku)
if(NOT dlx_FIND_COMPONENTS OR "batch" IN_LIST dlx_FIND_COMPONENTS)
  find_package(TBB 2021 QUIET)
  find_package(ZLIB QUIET)
  if(TBB_FOUND AND ZLIB_FOUND)
    list(APPEND _dlx_libraries batch)
  endif()
endif()

foreach(_dlx_library IN LISTS _dlx_libraries)
  include("${CMAKE_CURRENT_LIST_DIR}/${_dlx_library}-targets.cmake" OPTIONAL)
endforeach()

foreach(_dlx_library IN LISTS dlx_FIND_COMPONENTS)
  if(TARGET dlx::${_dlx_library})
    set(dlx_${_dlx_library}_FOUND TRUE)
  elseif(dlx_FIND_REQUIRED_${_dlx_library})
    set(dlx_FOUND FALSE)
    set(dlx_NOT_FOUND_MESSAGE
        "dlx::${_dlx_library} is not available. dlx::batch needs the development files of oneTBB and zlib.")
  endif()
endforeach()
unset(_dlx_libraries)

# find_package(dlx [COMPONENTS dlx sudoku parallel batch]) gives dlx::dlx, dlx::sudoku, dlx::parallel and dlx::batch.
# The first two need only the standard library. The third is there if oneTBB and nauty are, and the last if the codecs
# are too.

set(_dlx_libraries dlx sudoku)
if(NOT dlx_FIND_COMPONENTS OR "parallel" IN_LIST dlx_FIND_COMPONENTS OR "batch" IN_LIST dlx_FIND_COMPONENTS)
  find_package(TBB 2021 QUIET)
  include("${CMAKE_CURRENT_LIST_DIR}/nauty.cmake")
  if(TBB_FOUND AND TARGET dlx::nauty)
    list(APPEND _dlx_libraries parallel)
  endif()
endif()
if(NOT dlx_FIND_COMPONENTS OR "batch" IN_LIST dlx_FIND_COMPONENTS)
  include("${CMAKE_CURRENT_LIST_DIR}/codecs.cmake")
  if("parallel" IN_LIST _dlx_libraries AND NOT dlx_MISSING_CODECS)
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
        "dlx::${_dlx_library} is not available. dlx::parallel needs the development files of oneTBB and nauty, \
and dlx::batch also those of ISA-L, zstd, liblzma and libbz2.")
  endif()
endforeach()
unset(_dlx_libraries)

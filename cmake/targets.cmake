# Most of a compiler's time goes on standard headers, so sources are compiled in groups that read them once.
# A name that is local to a source file must therefore be unique in its target.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 20)
endif()

# The language level and warnings of everything that the project compiles.
function(dlx_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PUBLIC ${DLX_STOP_TOKEN_FLAG})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
  endif()
  # In a unity build GCC takes sources for headers, and would warn of every class that has a file-local member.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# For the code whose speed matters, which may also be linked into a shared library.
function(dlx_configure_library target)
  dlx_configure_target(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    # Estimates steer the searches, so every processor must round them alike.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
  endif()
  # GCC stops inlining once a large unit has grown by 40%, which would make a unity build slower to run.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300>)
endfunction()

# dlx_add_library(NAME SOURCE...) makes dlx_NAME, which users know as dlx::NAME. The calling folder's
# include/ is public and its src/ is private.
function(dlx_add_library name)
  add_library(dlx_${name} STATIC ${ARGN})
  add_library(dlx::${name} ALIAS dlx_${name})
  dlx_configure_library(dlx_${name})
  set_target_properties(dlx_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(dlx_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src)
endfunction()

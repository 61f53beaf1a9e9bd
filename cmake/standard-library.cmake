# What the build must know about the standard library. It sets:
#   DLX_USES_LIBCXX        whether that is Clang's libc++
#   DLX_STOP_TOKEN_FLAG    the flag, if any, without which it has no std::stop_token
#   DLX_BOOST_DEFINITIONS  the macros without which Boost 1.74 does not compile with it
include(CheckCXXSymbolExists)

block(PROPAGATE DLX_STOP_TOKEN_FLAG DLX_BOOST_DEFINITIONS)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_symbol_exists(_LIBCPP_VERSION version DLX_USES_LIBCXX)
  if(DLX_USES_LIBCXX)
    set(DLX_BOOST_DEFINITIONS _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION)
    check_cxx_symbol_exists(__cpp_lib_jthread version DLX_HAS_STOP_TOKEN)
    if(NOT DLX_HAS_STOP_TOKEN) # Before libc++ 20.
      set(DLX_STOP_TOKEN_FLAG -fexperimental-library)
    endif()
  endif()
endblock()

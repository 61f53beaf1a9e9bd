// The compiler extensions that the library uses for speed. Each has a standard alternative, which other
// compilers get, and which the build option DLX_STANDARD_CXX_ONLY selects for testing. Results are the same
// either way.
//
// Only two other files ask for DLX_GNU_EXTENSIONS: util/int128.hpp and engines/engine_avx2.cpp.
#pragma once

#if defined(__GNUC__) && !defined(DLX_STANDARD_CXX_ONLY)
#define DLX_GNU_EXTENSIONS
#define DLX_ALWAYS_INLINE [[gnu::always_inline]]
#define DLX_NOINLINE [[gnu::noinline]]
#define DLX_PREFETCH(address) __builtin_prefetch(address)
#define DLX_UNROLL_4 _Pragma("GCC unroll 4")
#else
#define DLX_ALWAYS_INLINE
#define DLX_NOINLINE
#define DLX_PREFETCH(address) static_cast<void>(address)
#define DLX_UNROLL_4
#endif

// Integers of 128 bits, which hold any sum of costs.
#pragma once

#include <cstdint>
#include <dlx/count.hpp>
#include <string>

#include "util/compiler.hpp"
#include "util/portable_int128.hpp"

namespace dlx {

#if defined(DLX_GNU_EXTENSIONS) && defined(__SIZEOF_INT128__)
__extension__ using Int128 = __int128;
#else
using Int128 = PortableInt128;
#endif

/// A solution has fewer than 2^30 options, so it costs less than this.
inline constexpr Int128 beyond_any_cost = Int128{1} << 94;

/// `number` must not be negative.
Count to_count(Int128 number);

/// `number` / 10^`places`, in full and without trailing zeros.
std::string decimal_text(Int128 number, std::size_t places);

/// A larger count becomes `beyond_any_cost`.
Int128 to_int128(const Count& count);

}  // namespace dlx

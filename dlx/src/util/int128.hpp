// Integers of 128 bits, which hold any sum of costs.
#pragma once

#include <cstdint>
#include <dlx/count.hpp>
#include <string>

namespace dlx {

/// A solution has fewer than 2^30 options, so it costs less than 2^94.
__extension__ using Int128 = __int128;

inline constexpr Int128 beyond_any_cost = Int128{1} << 94;

/// `number` must not be negative.
Count to_count(Int128 number);

/// `number` / 10^`places`, in full and without trailing zeros.
std::string decimal_text(Int128 number, std::size_t places);

/// A larger count becomes `beyond_any_cost`.
Int128 to_int128(const Count& count);

}  // namespace dlx

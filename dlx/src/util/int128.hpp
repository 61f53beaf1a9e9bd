// Integers that hold any sum of costs.
#pragma once

#include <cstdint>
#include <dlx/count.hpp>
#include <string>

namespace dlx {

/// A solution has fewer than 2^30 options, so it costs less than 2^94.
__extension__ using Wide = __int128;

inline constexpr Wide beyond_any_cost = Wide{1} << 94;

/// `number` is not negative.
Count to_count(Wide number);

/// `number` / 10^`places`, in full and without trailing zeros.
std::string decimal_text(Wide number, std::size_t places);

/// At most `beyond_any_cost`.
Wide to_wide(const Count& count);

}  // namespace dlx

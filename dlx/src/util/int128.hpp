// Integers of 128 bits, which hold any sum of costs.
#pragma once

#include <algorithm>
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

/// `number` / 10^`places`, in full and without trailing zeros.
inline std::string decimal_text(Int128 number, std::size_t places) {
  std::string text;
  for (Int128 rest = number < 0 ? -number : number; rest != 0 || text.size() <= places; rest /= 10) {
    text.insert(text.begin(), static_cast<char>('0' + rest % 10));
  }
  text.insert(text.size() - places, 1, '.');
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return number < 0 ? '-' + text : text;
}

/// `number` must not be negative.
inline Count to_count(Int128 number) {
  if (number <= UINT64_MAX) return static_cast<std::uint64_t>(number);
  return Count::parse(decimal_text(number, 0)).value_or(0);
}

/// A larger count becomes `beyond_any_cost`.
inline Int128 to_int128(const Count& count) {
  Int128 number = 0;
  for (const char digit : count.to_string()) number = std::min(10 * number + (digit - '0'), beyond_any_cost);
  return number;
}

}  // namespace dlx

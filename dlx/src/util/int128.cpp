#include "util/int128.hpp"

#include <algorithm>
#include <limits>

namespace dlx {

Count to_count(Int128 number) {
  if (number <= std::numeric_limits<std::uint64_t>::max()) return static_cast<std::uint64_t>(number);
  return Count::parse(decimal_text(number, 0)).value_or(0);
}

std::string decimal_text(Int128 number, std::size_t places) {
  std::string text;
  for (Int128 rest = number < 0 ? -number : number; rest != 0 || text.size() <= places; rest /= 10) {
    text.insert(text.begin(), static_cast<char>('0' + rest % 10));
  }
  text.insert(text.size() - places, 1, '.');
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return number < 0 ? '-' + text : text;
}

Int128 to_int128(const Count& count) {
  Int128 number = 0;
  for (const char digit : count.to_string()) number = std::min(10 * number + (digit - '0'), beyond_any_cost);
  return number;
}

}  // namespace dlx

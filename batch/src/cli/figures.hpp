// Numbers as people read them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace dlx::batch {

/// "1,234,567".
std::string with_commas(std::uint64_t number);

/// "4.2 ms", "1.25 s", "3 min 20 s", "2 h 05 min".
std::string format_duration(double seconds);

/// How many there were a second: "0.25", "1,234".
std::string format_rate(std::uint64_t count, double seconds);

/// Three significant digits, or all of a whole number's, with commas; `mark` goes before it.
std::string rounded(double number, std::string_view mark = {});

}  // namespace dlx::batch

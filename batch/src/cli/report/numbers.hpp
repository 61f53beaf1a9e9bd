// Formats numbers, table rows and histograms for people to read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace dlx::batch {

/// "1,234,567".
std::string with_commas(std::uint64_t number);

/// "4.2 ms", "1.25 s", "3 min 20 s", "2 h 05 min".
std::string format_duration(double seconds);

/// The count per second: "0.25", "1,234".
std::string format_rate(std::uint64_t count, double seconds);

inline double ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// Never rounds to 100% or 0%, so that one wrong answer in a million still shows.
std::string percentage(std::uint64_t part, std::uint64_t whole);

/// A label, a count and its share of the whole, on one line.
std::string report_row(std::string_view label, std::uint64_t part, std::uint64_t whole,
                       std::string_view note = {});

/// One row with a bar for each value in `counts`, or for each range of values if there are many.
std::string histogram(std::string_view title, const std::map<std::size_t, std::uint64_t>& counts,
                      std::string (*name)(std::size_t value));

}  // namespace dlx::batch

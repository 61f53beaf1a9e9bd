// The rows of a closing report.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace dlx::batch {

inline double ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// Only all shows as 100%, and only none as 0%.
std::string percentage(std::uint64_t part, std::uint64_t whole);

/// A label, a count and its share of the whole, on one line.
std::string report_row(std::string_view label, std::uint64_t part, std::uint64_t whole,
                       std::string_view note = {});

/// A row with a bar for each value that `counts` has, or for each run of values if they are many.
std::string histogram(std::string_view title, const std::map<std::size_t, std::uint64_t>& counts,
                      std::string (*name)(std::size_t value));

}  // namespace dlx::batch

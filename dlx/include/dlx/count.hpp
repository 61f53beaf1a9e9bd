// Natural numbers of any size, for counts of solutions and sums of costs.
#pragma once

#include <compare>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dlx {

class Count {
 public:
  Count(std::uint64_t value = 0);

  /// Nothing unless `digits` is one or more decimal digits.
  static std::optional<Count> parse(std::string_view digits);

  [[nodiscard]] std::string to_string() const;

  /// Nothing if the number is too large.
  [[nodiscard]] std::optional<std::uint64_t> to_uint64() const;

  Count& operator+=(const Count& other);
  Count& operator*=(const Count& other);

  friend bool operator==(const Count&, const Count&) = default;
  friend std::strong_ordering operator<=>(const Count& a, const Count& b);
  friend std::ostream& operator<<(std::ostream& out, const Count& count);

 private:
  // Digits in base 10^18, least significant first. Small numbers need no allocation.
  std::uint64_t low_;
  std::vector<std::uint64_t> high_;  // Never ends in 0.
};

}  // namespace dlx

#include <algorithm>
#include <charconv>
#include <dlx/count.hpp>
#include <limits>
#include <ostream>
#include <span>

#include "util/int128.hpp"

namespace dlx {
namespace {

constexpr std::size_t base_digits = 18;
constexpr std::uint64_t base = 1'000'000'000'000'000'000;

/// Removes the decimal digits of the least significant place from `digits`, and returns their value.
std::uint64_t take_place(std::string_view& digits) {
  const std::size_t length = std::min(digits.size(), base_digits);
  std::uint64_t value = 0;
  std::from_chars(digits.data() + digits.size() - length, digits.data() + digits.size(), value);
  digits.remove_suffix(length);
  return value;
}

}  // namespace

Count::Count(std::uint64_t value) : low_(value % base) {
  if (value >= base) high_.push_back(value / base);
}

std::optional<Count> Count::parse(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  Count count(take_place(digits));
  while (!digits.empty()) count.high_.push_back(take_place(digits));
  return count;
}

std::string Count::to_string() const {
  std::string text;
  const auto append = [&](std::uint64_t place) {
    const std::string digits = std::to_string(place);
    if (!text.empty()) text.append(base_digits - digits.size(), '0');
    text += digits;
  };
  std::for_each(high_.rbegin(), high_.rend(), append);
  append(low_);
  return text;
}

std::optional<std::uint64_t> Count::to_uint64() const {
  if (high_.empty()) return low_;
  if (*this > std::numeric_limits<std::uint64_t>::max()) return std::nullopt;
  return high_.front() * base + low_;
}

Count& Count::operator+=(const Count& other) {
  bool carry = false;
  const auto add = [&](std::uint64_t& place, std::uint64_t addend) {
    place += addend + (carry ? 1 : 0);
    carry = place >= base;
    if (carry) place -= base;
  };
  add(low_, other.low_);
  if (high_.size() < other.high_.size()) high_.resize(other.high_.size());
  for (std::size_t i = 0; i < high_.size(); ++i) add(high_[i], i < other.high_.size() ? other.high_[i] : 0);
  if (carry) high_.push_back(1);
  return *this;
}

/// Long multiplication. Carries are put off for as many rows as 128 bits can sum, since division is slow.
Count& Count::operator*=(const Count& other) {
  constexpr std::size_t rows_for_each_carry = 128;
  std::vector<Int128> product(high_.size() + other.high_.size() + 2);
  for (std::size_t first = 0; first <= high_.size(); first += rows_for_each_carry) {
    const std::size_t end = std::min(first + rows_for_each_carry, high_.size() + 1);
    for (std::size_t row = first; row < end; ++row) {
      const Int128 digit = row == 0 ? low_ : high_[row - 1];
      product[row] += digit * other.low_;
      for (std::size_t i = 0; i < other.high_.size(); ++i) product[row + i + 1] += digit * other.high_[i];
    }
    for (std::size_t i = first; i < end + other.high_.size(); ++i) {
      const Int128 carry = product[i] / base;
      product[i + 1] += carry;
      product[i] -= carry * base;
    }
  }
  low_ = static_cast<std::uint64_t>(product[0]);
  high_.clear();
  for (const Int128 digit : std::span(product).subspan(1)) high_.push_back(static_cast<std::uint64_t>(digit));
  while (!high_.empty() && high_.back() == 0) high_.pop_back();
  return *this;
}

std::strong_ordering operator<=>(const Count& a, const Count& b) {
  if (a.high_.size() != b.high_.size()) return a.high_.size() <=> b.high_.size();
  const auto [in_a, in_b] = std::mismatch(a.high_.rbegin(), a.high_.rend(), b.high_.rbegin());
  return in_a == a.high_.rend() ? a.low_ <=> b.low_ : *in_a <=> *in_b;
}

std::ostream& operator<<(std::ostream& out, const Count& count) { return out << count.to_string(); }

}  // namespace dlx

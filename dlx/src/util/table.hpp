// Rows of different lengths, back to back in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace dlx {

template <class T>
class Table {
 public:
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t value_count() const { return values_.size(); }

  std::span<const T> operator[](std::size_t row) const {
    return {values_.data() + starts_[row], values_.data() + starts_[row + 1]};
  }

  /// The length that all rows have, or else 0.
  [[nodiscard]] std::size_t common_length() const {
    for (std::size_t row = 1; row < size(); ++row) {
      if ((*this)[row].size() != starts_[1]) return 0;
    }
    return size() == 0 ? 0 : starts_[1];
  }

  /// For a table whose `common_length` is `Length`.
  template <std::size_t Length>
  [[nodiscard]] std::span<const T, Length> fixed_row(std::size_t row) const {
    return std::span<const T, Length>(values_.data() + row * Length, Length);
  }

  /// Adds to the row that the next `end_row` completes.
  void add(const T& value) { values_.push_back(value); }
  void end_row() { starts_.push_back(static_cast<std::uint32_t>(values_.size())); }

  void clear() {
    values_.clear();
    starts_.resize(1);
  }

  /// Replaces the contents. `list(put)` must call `put(row, value)` for each value; it is run twice.
  template <class List>
  void group(std::size_t rows, List list) {
    // Each row's start is stored one place too far, so that filling the row turns it into the next row's
    // start.
    starts_.assign(rows + 2, 0);
    list([&](std::size_t row, const T&) { ++starts_[row + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    values_.resize(starts_.back());
    list([&](std::size_t row, const T& value) { values_[starts_[row + 1]++] = value; });
    starts_.pop_back();
  }

 private:
  std::vector<T> values_;
  std::vector<std::uint32_t> starts_{0};
};

}  // namespace dlx

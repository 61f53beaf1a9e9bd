// The results of one call, in the form that its puzzles came in.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "batch.hpp"
#include "ops/status.hpp"

namespace dlx::python {

using ops::Status;

/// One value for each puzzle: an array, or for a single puzzle a Python value.
template <class Value>
class Column {
 public:
  explicit Column(const Batch& batch) {
    if (!batch.is_single()) array_.emplace(empty_array<Value>(py::int_(batch.size())));
  }

  [[nodiscard]] std::span<Value> values() { return array_ ? array_->as<Value>() : std::span(&only_, 1); }
  Value& operator[](std::size_t row) { return values()[row]; }

  [[nodiscard]] py::object result() const {
    if (array_) return py::reinterpret_borrow<py::object>(array_->array());
    if constexpr (std::is_enum_v<Value>) {
      return py::int_(static_cast<int>(only_));
    } else {
      return py::cast(only_);
    }
  }

 private:
  std::optional<ArrayBuffer> array_;
  Value only_{};
};

/// Marks the malformed strings, and returns the statuses for Python.
inline py::object status_result(Column<Status>& statuses, const Batch& batch) {
  // In Python these are two names of one number: `ok` too says that there is exactly one solution.
  std::ranges::replace(statuses.values(), Status::ok, Status::unique);
  for (std::size_t row = 0; row < batch.size(); ++row) {
    if (batch.is_malformed(row)) statuses[row] = Status::malformed;
  }
  return statuses.result();
}

/// One grid for each puzzle, in the form that the puzzles came in.
class GridColumn {
 public:
  explicit GridColumn(const Batch& batch) : batch_(batch) {
    if (const DigitArray* array = batch.array()) {
      array_.emplace(empty_array<Digit>(array->array().attr("shape")));
    } else {
      digits_.resize(batch.givens().size());
    }
  }

  [[nodiscard]] std::span<Digit> digits() { return array_ ? array_->as<Digit>() : std::span(digits_); }

  /// `string_of(part, row, grid)` makes each string. It is not called if the puzzles were an array.
  using Writer = std::function<py::object(const Part&, std::size_t, sudoku::GridView)>;
  [[nodiscard]] py::object result(const Writer& string_of) {
    if (array_) return py::reinterpret_borrow<py::object>(array_->array());
    py::list strings(batch_.size());
    batch_.for_each_row([&](const Part& part, std::size_t row) {
      strings[row] = string_of(part, row, part.grid(digits(), row));
    });
    return batch_.unwrap(strings);
  }

 private:
  const Batch& batch_;
  std::optional<ArrayBuffer> array_;
  std::vector<Digit> digits_;
};

}  // namespace dlx::python

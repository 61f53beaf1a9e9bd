// The results of one call, in the form that its puzzles came in.
#pragma once

#include "batch.hpp"
#include "ops/status.hpp"

namespace dlx::python {

using ops::Status;

/// One value for each puzzle: an array, or for a lone puzzle a Python value.
template <class Value>
class Column {
 public:
  explicit Column(const Batch& batch) {
    if (!batch.lone()) array_.emplace(empty_array<Value>(py::int_(batch.size())));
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
  std::optional<Memory> array_;
  Value only_{};
};

/// The statuses, with those of malformed strings put right.
py::object finish(Column<Status>& statuses, const Batch& batch);

/// One grid for each puzzle, in the form that the puzzles came in.
class GridColumn {
 public:
  explicit GridColumn(const Batch& batch);

  [[nodiscard]] std::span<Digit> digits() { return array_ ? array_->as<Digit>() : std::span(digits_); }

  /// `string_of(part, row, grid)` gives each string, where strings are the form.
  using Writer = std::function<py::object(const Part&, std::size_t, sudoku::GridView)>;
  [[nodiscard]] py::object result(const Writer& string_of);

 private:
  const Batch& batch_;
  std::optional<Memory> array_;
  std::vector<Digit> digits_;
};

}  // namespace dlx::python

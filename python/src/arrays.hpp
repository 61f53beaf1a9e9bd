// Reads and makes NumPy arrays through the buffer protocol, which is the same for every version of NumPy.
#pragma once

#include <algorithm>
#include <cstdint>
#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rules.hpp>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "module.hpp"

namespace dlx::python {

using sudoku::Digit;

/// The memory of a C-contiguous array. While this lives, the array cannot be freed or resized.
class ArrayBuffer {
 public:
  explicit ArrayBuffer(py::handle array) {
    if (PyObject_GetBuffer(array.ptr(), &view_, PyBUF_ND) != 0) throw py::error_already_set();
  }
  ArrayBuffer(const ArrayBuffer&) = delete;
  ArrayBuffer& operator=(const ArrayBuffer&) = delete;
  ~ArrayBuffer() { PyBuffer_Release(&view_); }

  [[nodiscard]] py::handle array() const { return view_.obj; }
  [[nodiscard]] std::span<const Py_ssize_t> shape() const { return {view_.shape, view_.shape + view_.ndim}; }
  [[nodiscard]] std::size_t item_size() const { return view_.itemsize; }

  template <class Value>
  [[nodiscard]] std::span<Value> as() const {
    return {static_cast<Value*>(view_.buf), view_.len / sizeof(Value)};
  }

 private:
  Py_buffer view_{};
};

template <class Value>
constexpr const char* dtype_of() {
  if constexpr (std::is_same_v<Value, bool>) return "?";
  if constexpr (std::is_same_v<Value, double>) return "f8";
  static_assert(sizeof(Value) == 1 || sizeof(Value) == 8);
  return sizeof(Value) == 1 ? "u1" : "i8";
}

template <class Value>
py::object empty_array(const py::object& shape) {
  // The GIL guards this. A static initialiser would take a lock, which could deadlock with the import's lock.
  static py::handle empty;
  if (!empty) empty = py::object(py::module_::import("numpy").attr("empty")).release();
  return empty(shape, dtype_of<Value>());
}

inline py::object array_of(std::span<const Digit> digits, const py::object& shape) {
  py::object array = empty_array<Digit>(shape);
  std::ranges::copy(digits, ArrayBuffer(array).as<Digit>().begin());
  return array;
}

/// Grids in the caller's array, which is C-contiguous, of any integer type and in the machine's byte order.
/// An array of bytes is not copied.
class DigitArray {
 public:
  struct Shape {
    bool is_single;  ///< One grid, without an axis that counts them.
    std::size_t count;
  };

  /// The grid size that the array's shape implies. Raises ValueError if it fits no size, or more than one.
  static int size_of_grids(py::handle array) {
    const ArrayBuffer buffer(array);
    const auto axes = buffer.shape();
    if (axes.size() == 2 && axes[0] == 16 && axes[1] == 16) {
      raise_value_error(
          "shape (16, 16) may be one 16x16 puzzle or sixteen of 4x4: give rules=Rules(16) or Rules(4)");
    }
    for (int size = sudoku::Rules::max_size; size >= sudoku::Rules::min_size; --size) {
      if (shape_for(axes, size)) return size;
    }
    raise_value_error("puzzles must have a shape such as (N, 81), (N, 9, 9), (81,) or (9, 9), not {}",
                      array.attr("shape"));
  }

  /// Raises ValueError if the shape does not fit `size`, or if a value wider than a byte is not a digit.
  /// Bytes are not checked here: the engines reject bad ones anyway, and an extra pass costs measurable time.
  /// With `blanks_others`, a value that is not a digit becomes a blank instead.
  DigitArray(py::handle array, const char* name, int size, bool blanks_others = false)
      : buffer_(array), name_(name), size_(size) {
    const std::optional<Shape> shape = shape_for(buffer_.shape(), size);
    if (!shape) {
      raise_value_error("{0} of shape {1} cannot be read as {2}x{2} grids; check the shape and `rules`", name,
                        array.attr("shape"), size);
    }
    shape_ = *shape;
    // Read as unsigned, a negative number is too large, so one comparison finds both faults.
    if (buffer_.item_size() == 1 && blanks_others) narrow<std::uint8_t>(blanks_others);
    if (buffer_.item_size() == 2) narrow<std::uint16_t>(blanks_others);
    if (buffer_.item_size() == 4) narrow<std::uint32_t>(blanks_others);
    if (buffer_.item_size() == 8) narrow<std::uint64_t>(blanks_others);
  }

  [[nodiscard]] std::span<const Digit> all() const {
    return narrowed_.empty() ? buffer_.as<const Digit>() : narrowed_;
  }
  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] py::handle array() const { return buffer_.array(); }

  /// Raises ValueError with the index of the first value that is not a digit, if there is one.
  void check() const {
    if (narrowed_.empty() && !are_digits(buffer_.as<Digit>())) raise_at_first_fault(buffer_.as<Digit>());
  }

 private:
  /// How an array with these axes holds grids of one size, if it does.
  static std::optional<Shape> shape_for(std::span<const Py_ssize_t> axes, int size) {
    const bool is_square = axes.size() >= 2 && axes.back() == size && axes[axes.size() - 2] == size;
    if (!is_square && (axes.empty() || axes.back() != size * size)) return std::nullopt;
    const std::size_t outer_axes = axes.size() - (is_square ? 2 : 1);
    if (outer_axes > 1) return std::nullopt;
    return Shape{outer_axes == 0, outer_axes == 0 ? 1 : static_cast<std::size_t>(axes[0])};
  }

  template <class Unsigned>
  void narrow(bool blanks_others) {
    const std::span<Unsigned> values = buffer_.as<Unsigned>();
    if (are_digits(values)) {
      if (sizeof(Unsigned) > 1) narrowed_.assign(values.begin(), values.end());
      return;
    }
    if (!blanks_others) raise_at_first_fault(values);
    narrowed_.resize(values.size());
    std::ranges::transform(values, narrowed_.begin(), [most = static_cast<Unsigned>(size_)](Unsigned value) {
      return value <= most ? static_cast<Digit>(value) : sudoku::blank;
    });
  }

  template <class Unsigned>
  [[nodiscard]] bool are_digits(std::span<Unsigned> values) const {
    Unsigned highest = 0;
    // Unlike a search, this loop vectorises.
    for (const Unsigned value : values) highest = std::max(highest, value);
    return highest <= static_cast<Unsigned>(size_);
  }

  template <class Unsigned>
  void raise_at_first_fault(std::span<Unsigned> values) const {
    const auto fault =
        std::ranges::find_if(values, [&](Unsigned value) { return value > static_cast<Unsigned>(size_); });
    py::module_::import("dlx._input").attr("raise_not_a_digit")(name_, array(), fault - values.begin());
  }

  ArrayBuffer buffer_;
  const char* name_;
  int size_;
  Shape shape_{};
  std::vector<Digit> narrowed_;
};

}  // namespace dlx::python

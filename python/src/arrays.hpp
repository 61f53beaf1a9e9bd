// Reads and makes NumPy arrays through the buffer protocol, which is the same for every version of NumPy.
#pragma once

#include <cstdint>
#include <dlx/sudoku/grid.hpp>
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

/// The grid size that the array's shape implies. Raises ValueError if it fits no size, or more than one.
int size_of_grids(py::handle array);

/// Grids in the caller's array, which is C-contiguous, of any integer type and in the machine's byte order.
/// An array of bytes is not copied.
class DigitArray {
 public:
  struct Shape {
    bool is_single;  ///< One grid, without an axis that counts them.
    std::size_t count;
  };

  /// Raises ValueError if the shape does not fit `size`, or if a value wider than a byte is not a digit.
  /// Bytes are not checked here: the engines reject bad ones anyway, and an extra pass costs measurable time.
  DigitArray(py::handle array, const char* name, int size);

  [[nodiscard]] std::span<const Digit> all() const;
  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] py::handle array() const { return buffer_.array(); }

  /// Raises ValueError with the index of the first value that is not a digit, if there is one.
  void check() const;

 private:
  template <class Unsigned>
  void check(std::span<Unsigned> values) const;
  template <class Unsigned>
  void narrow();

  ArrayBuffer buffer_;
  const char* name_;
  int size_;
  Shape shape_{};
  std::vector<Digit> narrowed_;
};

}  // namespace dlx::python

// NumPy's arrays through the buffer protocol, which is the same for every version of NumPy.
#pragma once

#include <cstdint>
#include <span>

#include "module.hpp"

namespace dlx::python {

/// The memory of a C-contiguous array. While this lives, the array cannot be freed or resized.
class Memory {
 public:
  explicit Memory(py::handle array) {
    if (PyObject_GetBuffer(array.ptr(), &view_, PyBUF_ND) != 0) throw py::error_already_set();
  }
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory() { PyBuffer_Release(&view_); }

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
  static py::handle empty;  // Set under the GIL: an initialiser's lock could deadlock with the import's.
  if (!empty) empty = py::object(py::module_::import("numpy").attr("empty")).release();
  return empty(shape, dtype_of<Value>());
}

}  // namespace dlx::python

// What the parts of dlx._core share. python/dlx/_core.pyi gives their signatures.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "ops/choices.hpp"

namespace dlx::python {

namespace py = pybind11;

/// Converts text from a user's file. Bytes that are not UTF-8 become escapes such as \xff.
inline py::str decoded(std::string_view bytes) {
  PyObject* text = PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "backslashreplace");
  if (text == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(text);
}

inline py::list decoded(std::span<const std::string> lines) {
  py::list list;
  for (const std::string& line : lines) list.append(decoded(line));
  return list;
}

/// Raises ValueError, with a message that Python's str.format fills in.
template <class... Values>
[[noreturn]] void raise_value_error(const char* message, Values&&... values) {
  throw py::value_error(py::str(message).format(std::forward<Values>(values)...));
}

/// Turns a reader's errors into ValueError. Their messages quote the user's file, so they may not be UTF-8.
template <class Call>
auto with_value_errors(const Call& call) {
  try {
    return call();
  } catch (const std::runtime_error& error) {
    throw py::value_error(decoded(error.what()));
  } catch (const std::invalid_argument& error) {
    throw py::value_error(decoded(error.what()));
  }
}

/// Looks a name up in `table`. If it is not there, throws std::invalid_argument with the names that are.
template <class Value, std::size_t count>
Value value_named(std::string_view wanted, const batch::Choice<Value> (&table)[count], const char* what) {
  std::string names;
  for (const auto& [name, value] : table) {
    if (name == wanted) return value;
    names.append(names.empty() ? "" : ", ").append(name);
  }
  throw std::invalid_argument(what + (" must be one of " + names) + ", not '" + std::string(wanted) + "'");
}

void bind_cover(py::module_& module);

}  // namespace dlx::python

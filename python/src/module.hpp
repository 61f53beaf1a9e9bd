// What the parts of dlx._core share. python/dlx/_core.pyi gives their signatures.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace dlx::python {

namespace py = pybind11;

/// Text from a user's file, which need not be UTF-8.
py::str decoded(std::string_view bytes);
py::list decoded(const std::vector<std::string>& lines);
[[noreturn]] void raise_value_error(std::string_view bytes);

/// Raises ValueError, with a message in the manner of str.format.
template <class... Values>
[[noreturn]] void refuse(const char* message, Values&&... values) {
  throw py::value_error(py::str(message).format(std::forward<Values>(values)...));
}

/// What a reader refuses is a fault of the user's file. Its message quotes that, whatever its encoding.
template <class Call>
auto with_value_errors(const Call& call) {
  try {
    return call();
  } catch (const std::runtime_error& error) {
    raise_value_error(error.what());
  } catch (const std::invalid_argument& error) {
    raise_value_error(error.what());
  }
}

void bind_cover(py::module_& module);
void bind_rules(py::module_& module);
void bind_solve(py::module_& module);
void bind_rate(py::module_& module);
void bind_typo(py::module_& module);
void bind_grids(py::module_& module);
void bind_score(py::module_& module);
void bind_read(py::module_& module);

}  // namespace dlx::python

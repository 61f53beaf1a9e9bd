#include "module.hpp"

#include <dlx/solver.hpp>

namespace dlx::python {

py::str decoded(std::string_view bytes) {
  PyObject* text = PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "backslashreplace");
  if (text == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(text);
}

py::list decoded(const std::vector<std::string>& lines) {
  py::list list;
  for (const std::string& line : lines) list.append(decoded(line));
  return list;
}

void raise_value_error(std::string_view bytes) { throw py::value_error(decoded(bytes)); }

}  // namespace dlx::python

PYBIND11_MODULE(_core, module) {
  module.attr("version") = DLX_VERSION;
  // A search is stopped only when its caller has left with another exception, so this one is a timeout.
  pybind11::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const dlx::Interrupted& interrupted) {
      PyErr_SetString(PyExc_TimeoutError, interrupted.what());
    }
  });
  dlx::python::bind_cover(module);
  dlx::python::bind_rules(module);
  dlx::python::bind_solve(module);
  dlx::python::bind_rate(module);
  dlx::python::bind_typo(module);
  dlx::python::bind_grids(module);
  dlx::python::bind_score(module);
  dlx::python::bind_read(module);
}

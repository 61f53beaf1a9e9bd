#include "module.hpp"

#include <dlx/solver.hpp>
#include <exception>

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

}  // namespace dlx::python

PYBIND11_MODULE(_core, module) {
  module.attr("version") = DLX_VERSION;
  // A search is asked to stop only while another exception is leaving its caller. So an Interrupted that gets
  // here is always a timeout.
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

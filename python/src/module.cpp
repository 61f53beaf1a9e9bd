#include "module.hpp"

#include <dlx/solver.hpp>
#include <exception>
#include <system_error>

#include "rules.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace dlx::python;
  module.attr("version") = DLX_VERSION;
  // A search is asked to stop only while another exception is leaving its caller. So an Interrupted that gets
  // here is always a timeout.
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const dlx::Interrupted& interrupted) {
      PyErr_SetString(PyExc_TimeoutError, interrupted.what());
    } catch (const std::system_error& error) {
      PyErr_SetObject(PyExc_OSError, py::make_tuple(error.code().value(), decoded(error.what())).ptr());
    }
  });
  py::class_<dlx::sudoku::Rules, SharedRules>(module, "Rules")
      .def(py::init(&make_rules))
      .def("size", &dlx::sudoku::Rules::size)
      .def("box", box_of);
  bind_cover(module);
  bind_solve(module);
  bind_rate(module);
  bind_typo(module);
  bind_grids(module);
  bind_score(module);
  bind_read(module);
}

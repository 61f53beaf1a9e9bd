#include "module.hpp"

#include <dlx/solver.hpp>
#include <exception>
#include <system_error>

#include "diagnose.hpp"
#include "grids.hpp"
#include "read.hpp"
#include "sets.hpp"
#include "solve.hpp"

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
  module.def("is_fine", [](std::uint8_t status) { return is_success(Status{status}); });
  module.def("is_counted", [](std::uint8_t status) { return is_counted(Status{status}); });
  module.def("solve", solve);
  module.def("candidates", candidates);
  module.def("count", count);
  module.def("score", score);
  module.def("rate", rate);
  module.def("explain", explain);
  module.def("typo", typo);
  module.def("equivalents", equivalents);
  module.def("split", split);
  module.def("dedup", dedup);
  module.def("generate", generate);
  module.def("convert", convert);
  module.def("read_puzzles", read_puzzles);
}

#include "strings.hpp"

#include <array>

#include "text/records.hpp"

namespace dlx::python {
namespace {

/// The first plain strings, as the text of a file.
std::string opening_of(const py::tuple& strings) {
  constexpr std::size_t ample = 64 << 10;
  std::string file;
  for (std::size_t row = 0; row < strings.size() && file.size() < ample; ++row) {
    const std::string_view string = text_of(strings[row]);
    if (!string.empty() && string.size() <= ample && !text::has_own_rules(string)) {
      file.append(string).append("\n\n");
    }
  }
  return file;
}

/// The usual case needs no search.
bool opens_with_classic_word(const py::tuple& strings) {
  std::array<sudoku::Digit, text::classic::cells> grid;
  const std::string_view first = strings.empty() ? "" : text_of(strings[0]);
  return first.size() == grid.size() && text::classic::read(first.data(), grid.data());
}

}  // namespace

std::string_view text_of(py::handle object) {
  if (PyBytes_Check(object.ptr())) return py::reinterpret_borrow<py::bytes>(object);
  Py_ssize_t size = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(object.ptr(), &size);
  if (bytes != nullptr) return {bytes, static_cast<std::size_t>(size)};
  PyErr_Clear();
  return {};
}

bool read_any_grid(text::Layout& layout, std::string_view string, std::span<sudoku::Digit> grid) {
  if (string.size() > text::max_record_bytes) return false;
  for (const text::Form form : {text::Form::drawn, text::Form::lines}) {
    layout.form = form;
    if (text::read_grid(layout, text::trim(string, " \t\r\n"), grid)) return true;
  }
  return false;
}

Convention convention_of(const py::tuple& strings, const SharedRules& rules) {
  const int usual_size = rules ? rules->size() : 9;
  const text::Hints hints{.size = rules ? std::optional(usual_size) : std::nullopt,
                          .has_regions = rules != nullptr};
  try {
    const auto layout = opens_with_classic_word(strings)
                            ? std::nullopt
                            : detect_layout(opening_of(strings), text::Opening::whole, hints);
    if (layout) {
      const text::Symbols& symbols = layout->symbols.for_grids();
      if (rules) return {rules, symbols};
      return {layout->box ? std::make_shared<sudoku::Rules>(*layout->box) : plain_rules(symbols.size()),
              symbols};
    }
  } catch (const std::runtime_error&) {  // What would stop the command makes each string malformed here.
  } catch (const std::invalid_argument&) {
  }
  return {rules ? rules : plain_rules(usual_size), text::Symbols(usual_size)};
}

}  // namespace dlx::python

#include "strings.hpp"

#include <algorithm>
#include <dlx/sudoku/variants.hpp>
#include <map>

#include "text/records.hpp"

namespace dlx::python {
namespace {

using Strings = std::vector<std::string_view>;

constexpr int classic_size = 9;

/// Whether it has the cells of such a grid, in whichever symbols.
bool has_size(std::string_view string, int size) {
  std::array<sudoku::Digit, sudoku::Rules::max_size * sudoku::Rules::max_size> room;
  const auto grid = std::span(room).first(static_cast<std::size_t>(size) * size);
  if (string.size() < grid.size()) return false;
  if (size == classic_size && string.size() == grid.size() &&
      text::classic::read(string.data(), grid.data())) {
    return true;
  }
  text::Layout layout{.symbols = size <= classic_size ? text::Symbols(size) : text::Symbols::any(size)};
  return read_any_grid(layout, string, grid);
}

bool has_boxes(int size) {
  try {
    return plain_rules(size) != nullptr;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

/// Nothing if it is no grid. `likely` is tried first.
std::optional<int> size_shown(std::string_view string, int likely) {
  if (has_size(string, likely)) return likely;
  for (int size = sudoku::Rules::max_size; size >= sudoku::Rules::min_size; --size) {
    if (size != likely && has_size(string, size) && has_boxes(size)) return size;
  }
  if (string.size() == text::Symbols::marks().width()) return classic_size;
  return std::nullopt;
}

/// The plain grids among the first strings, by their size.
std::map<int, Strings> opening_grids(const py::tuple& strings, const SharedRules& rules) {
  constexpr std::size_t ample = 64 << 10;
  std::map<int, Strings> grids;
  int likely = rules ? rules->size() : classic_size;
  for (std::size_t row = 0, seen = 0; row < strings.size() && seen < ample; ++row) {
    const std::string_view string = text_of(strings[row]);
    if (string.empty() || string.size() > ample || sudoku::is_variant(string)) continue;
    seen += string.size();
    if (rules) {
      if (has_size(string, likely)) grids[likely].push_back(string);
    } else if (const std::optional<int> size = size_shown(string, likely)) {
      grids[likely = *size].push_back(string);
    }
  }
  return grids;
}

/// A tie goes to 9x9, or else to the smallest.
int commonest_size(const std::map<int, Strings>& grids) {
  const auto support = [](const auto& entry) {
    return std::pair(entry.second.size(), entry.first == classic_size);
  };
  return grids.empty() ? classic_size : std::ranges::max_element(grids, {}, support)->first;
}

/// As the command would take a file of these grids. Nothing if they leave it in doubt.
std::optional<text::Layout> layout_shown(std::span<const std::string_view> grids, int size) {
  std::string file;
  for (const std::string_view grid : grids) file.append(grid).append("\n\n");
  try {
    return detect_layout(file, text::Opening::whole, {.size = size});
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

/// Each grid is asked alone, since one stray letter among them all would suggest another alphabet.
std::optional<text::Symbols> commonest_symbols(const Strings& grids, int size) {
  constexpr std::size_t most_asked = 9;
  std::vector<text::Symbols> votes;
  for (const std::string_view& grid : std::span(grids).first(std::min(grids.size(), most_asked))) {
    const bool has_givens =
        std::ranges::any_of(grid, [](unsigned char c) { return c != '0' && std::isalnum(c); });
    if (!has_givens) continue;
    if (const auto layout = layout_shown({&grid, 1}, size)) votes.push_back(layout->symbols);
  }
  if (votes.empty()) return std::nullopt;
  return *std::ranges::max_element(votes, {},
                                   [&](const auto& vote) { return std::ranges::count(votes, vote); });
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

Convention convention_of(const py::tuple& strings, SharedRules rules) {
  std::map<int, Strings> by_size = opening_grids(strings, rules);
  const int size = rules ? rules->size() : commonest_size(by_size);
  const Strings& grids = by_size[size];
  std::optional<text::Symbols> symbols;
  if (size != classic_size && !grids.empty()) {
    const std::optional<text::Layout> together = layout_shown(grids, size);
    if (!rules && together && together->box) rules = std::make_shared<sudoku::Rules>(*together->box);
    if (size > classic_size && grids.size() > 1) symbols = commonest_symbols(grids, size);
    if (!symbols && together) symbols = together->symbols;
  }
  return {rules ? std::move(rules) : plain_rules(size), symbols ? *std::move(symbols) : text::Symbols(size)};
}

}  // namespace dlx::python

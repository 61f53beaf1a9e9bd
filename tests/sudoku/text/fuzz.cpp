// A libFuzzer target for the readers: any bytes give the same records wherever they are cut, and a record
// that is written back with other digits keeps its shape.
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "reading.hpp"
#include "text/rewrite.hpp"

namespace dlx::test {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

void rewrite_records(const text::Layout& layout, std::string_view source) {
  text::Cut cut;
  text::Records found;
  text::cut_records(layout, source, true, cut);
  text::read_records(layout, source, cut, found);
  const sudoku::Grid ones(layout.symbols.cells(), 1);
  for (const text::Record& record : found.records) {
    const std::string_view whole = record.whole.in(source);
    const std::string_view solution =
        layout.solution_column ? text::column_content(layout, whole, *layout.solution_column) : "";
    text::Buffer out;
    text::rewrite_record(layout, whole, {record.puzzle.in(source), ones}, {solution, ones}, out);
    require(text::count_line_ends(out.view()) == text::count_line_ends(whole));
  }
}

void check(std::string_view source) {
  std::optional<text::Layout> layout;
  try {
    // Trying every size is slow, so most inputs name one.
    text::Hints hints;
    if (source.size() % 16 != 0) hints.size = source.size() % 2 == 0 ? 9 : 4;
    layout = text::detect_layout(
        source, source.size() % 5 == 0 ? text::Opening::paused : text::Opening::whole, hints);
  } catch (const std::runtime_error&) {
    return;
  }
  if (!layout) return;
  const std::vector<std::string> whole = read_in_parts(*layout, source, {source.size()});
  for (const std::size_t step : {std::size_t{37}, source.size() / 2 + 1}) {
    std::vector<std::size_t> ends;
    for (std::size_t end = step; end < source.size(); end += step) ends.push_back(end);
    ends.push_back(source.size());
    require(read_in_parts(*layout, source, ends) == whole);
  }
  rewrite_records(*layout, source.substr(layout->start));
}

}  // namespace
}  // namespace dlx::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  dlx::test::check({reinterpret_cast<const char*>(data), size});
  return 0;
}

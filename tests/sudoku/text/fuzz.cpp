// A libFuzzer target for the readers. Any bytes must give the same records however they are divided into
// chunks, and a record that is written back with other digits must keep its shape.
#include <cstdint>
#include <cstdlib>
#include <dlx/sudoku/variants.hpp>
#include <stdexcept>

#include "reading.hpp"
#include "text/write.hpp"

namespace dlx::test {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

/// A puzzle with its own rules is refused, or else it can be solved, drawn and written back.
void try_variant(const text::Layout& layout, const text::Record& record, std::string_view source) {
  std::optional<sudoku::VariantPuzzle> puzzle;
  try {
    puzzle = sudoku::read_variant(text::variant_text(layout, record.puzzle.in(source)));
  } catch (const std::invalid_argument&) {
    return;
  }
  const sudoku::Answer answer =
      sudoku::Solver(puzzle->rules, {.max_guesses = 10}).solve(puzzle->clues.givens[0]);
  require(answer.solution[0] == sudoku::blank || !puzzle->rules.find_breach(answer.solution));
  require(!to_svg(*puzzle, answer.solution).empty());
  text::Buffer out;
  text::rewrite_record(layout, record.whole.in(source), {record.puzzle.in(source), answer.solution}, {}, out);
}

void rewrite_records(const text::Layout& layout, std::string_view source) {
  text::Records found;
  text::ScanState state{layout.brackets};
  text::read_records(layout, source, text::scan_records(layout, source, true, state), found);
  for (const text::Record& record : found.variants) try_variant(layout, record, source);
  const sudoku::Grid ones(layout.symbols.cells(), 1);
  for (const text::Record& record : found.records) {
    const std::string_view whole = record.whole.in(source);
    const std::string_view solution = text::stored_solution(layout, record, source);
    text::Buffer out;
    sudoku::Grid stored(ones.size());
    std::vector<text::Replacement> others;
    if (text::is_within(whole, solution) && text::read_grid(layout, solution, stored)) {
      others = {{solution, ones}};
    }
    text::rewrite_record(layout, whole, {record.puzzle.in(source), ones}, others, out);
    require(text::count_line_ends(out.view()) == text::count_line_ends(whole));
  }
}

void check(std::string_view source) {
  // Trying every size is slow, so most inputs name one.
  text::Hints hints;
  if (source.size() % 16 != 0) hints.size = source.size() % 2 == 0 ? 9 : 4;
  if (source.size() % 7 == 0) hints.blanks = "+#\u00B7";
  if (source.size() % 11 < 4) hints.syntax = static_cast<text::Syntax>(source.size() % 11);
  std::optional<text::Layout> layout;
  ReadResult result;
  try {
    layout = text::detect_layout(
        source, source.size() % 5 == 0 ? text::SampleEnd::paused : text::SampleEnd::end_of_input, hints);
    if (!layout) return;
    result = read_all(*layout, source);
  } catch (const std::runtime_error&) {
    return;
  }
  for (const std::size_t step : {std::size_t{37}, source.size() / 2 + 1}) {
    std::vector<std::size_t> ends;
    for (std::size_t end = step; end < source.size(); end += step) ends.push_back(end);
    require(have_same_records(read_all(*layout, source, ends), result));
  }
  rewrite_records(*layout, source.substr(layout->start));
}

}  // namespace
}  // namespace dlx::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  dlx::test::check({reinterpret_cast<const char*>(data), size});
  return 0;
}

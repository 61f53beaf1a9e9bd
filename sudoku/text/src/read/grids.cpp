// Finds and reads the other grids of a record: its stored solution, and the column that the user named.
#include <dlx/sudoku/variants.hpp>

#include "fields/names.hpp"
#include "read/read.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

/// The last full grid within free text; empty if there is none.
std::string_view find_full_grid(std::string_view text, const Symbols& symbols) {
  std::vector<std::string_view> grids = find_grids(text, symbols.for_grids());
  std::erase_if(grids, [&](std::string_view grid) { return !is_mostly_filled(grid, symbols.for_grids()); });
  return grids.empty() ? std::string_view() : grids.back();
}

std::string_view solution_beside(const Layout& layout, const Record& record, std::string_view text) {
  const std::string_view whole = record.whole.in(text);
  const Symbols& symbols = layout.symbols;
  if (layout.solution_column) {
    const std::string_view content = column_content(layout, whole, *layout.solution_column);
    const auto is_lower = [](char byte) { return byte >= 'a' && byte <= 'z'; };
    if (content.size() == symbols.cells() || std::ranges::none_of(content, is_lower)) return content;
    const std::string_view within = find_full_grid(content, symbols);
    return within.empty() ? content : within;
  }
  if (record.solution.size > 0 || whole.size() < record.puzzle.size + symbols.cells()) {
    return record.solution.in(text);
  }
  if (layout.format == FileFormat::lines) return find_puzzle(whole, symbols).solution;

  // The sample had no solution column, but this record may have one in any field except a prediction.
  const std::string_view puzzle = record.puzzle.in(text);
  const std::string_view other =
      layout.other_column ? column_content(layout, whole, *layout.other_column) : "";
  std::string_view solution;
  const auto search = [&](std::string_view name, std::string_view field) {
    if (!solution.empty() || field.size() < symbols.cells() || is_result_name(name)) return;
    const bool is_own = is_within(field, puzzle);
    if (is_own) field = {puzzle.end(), field.end()};  // A grid before the puzzle is an example.
    const bool may_be_prose = is_own || field.starts_with('{') || is_solution_name(name) ||
                              mentions(name, {"completion", "response"});
    const bool may_hold = may_be_prose || count_cells(field, symbols).strays == 0;
    if (may_hold && !is_prediction_name(name) && !is_within(field, other)) {
      solution = find_full_grid(field, symbols);
    }
  };
  if (Members members; layout.is_json() && split_object(whole, members)) {
    for (const auto& [key, value] : members) search(json_value(key), value);
  } else if (Fields fields;
             layout.format == FileFormat::table && split_fields(whole, layout.separator, fields)) {
    for (std::size_t column = 0; column < fields.size(); ++column) {
      search(layout.name(column), fields[column]);
    }
  }
  return solution;
}

}  // namespace

std::string_view column_content(const Layout& layout, std::string_view record, std::size_t column) {
  thread_local Fields fields;
  thread_local Members members;
  if (layout.is_json() && split_object(record, members)) return member_content(members, layout.name(column));
  if (layout.format != FileFormat::table) return {};
  split_fields(record, layout.separator, fields);
  return row_content(layout, fields, column);
}

std::string column_text(const Layout& layout, std::string_view content) {
  if (layout.is_json()) return json_unescape(content);
  const bool has_doubled_quotes = layout.format == FileFormat::table && contains(content, "\"\"");
  return has_doubled_quotes ? field_value('"' + std::string(content) + '"') : std::string(content);
}

std::string variant_text(const Layout& layout, std::string_view content) {
  // JSON within a string or a quoted field has its quotes escaped or doubled, but an inner object does not.
  const std::size_t quote = content.find('"');
  const bool is_escaped =
      quote == npos || quote == 0 || content[quote - 1] == '\\' || content.substr(quote).starts_with("\"\"");
  if (!is_escaped) return std::string(content);
  return layout.format == FileFormat::lists ? json_unescape(content) : column_text(layout, content);
}

std::string_view stored_solution(const Layout& layout, const Record& record, std::string_view text) {
  const std::string_view beside = solution_beside(layout, record, text);
  const std::string_view puzzle = record.puzzle.in(text);
  if (!beside.empty() || puzzle.size() == layout.symbols.cells() || !has_own_rules(puzzle)) return beside;
  return embedded_solution(variant_text(layout, puzzle)).empty() ? beside : puzzle;
}

bool read_grid(const Layout& layout, std::string_view text, std::span<Digit> grid) {
  const auto read_in = [&](const Symbols& symbols) {
    if (symbols.read_word(text, grid.data())) return true;
    Cells cells;
    if (!locate_cells(layout.format, text, symbols, cells)) return false;
    store_digits(cells, symbols, grid.data());
    return true;
  };
  const Symbols& plain = layout.symbols.for_grids();
  if (read_in(plain)) return true;
  if (has_own_rules(text)) {
    const std::string embedded = embedded_solution(variant_text(layout, text));
    return !has_own_rules(embedded) && read_grid({FileFormat::lines, Symbols(plain.size())}, embedded, grid);
  }
  if (plain == Symbols(plain.size()) && read_in(Symbols::numbers(plain.size()))) return true;
  const std::optional<Symbols> lenient = plain.in_either_case();
  return lenient && read_in(*lenient);
}

}  // namespace dlx::sudoku::text

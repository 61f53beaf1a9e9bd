// Finds where whole records end. This is the serial part of reading, so it looks at as little as it can.
#include <algorithm>

#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

std::size_t whole_lines(std::string_view text) {
  if (text.ends_with('\r')) text.remove_suffix(1);  // An LF may follow.
  return text.find_last_of("\r\n") + 1;
}

std::size_t whole_rows(const Layout& layout, std::string_view text) {
  if (!contains(text, '"')) return whole_lines(text);
  // Quotes matter only since the last place where a row surely began.
  const std::size_t tail = text.size() - std::min<std::size_t>(text.size(), 2048);
  const std::optional<std::size_t> boundary = find_boundary(layout, text.substr(tail));
  const std::size_t begin = boundary ? tail + *boundary : 0;
  Lines lines(text.substr(begin), false);
  Fields fields;
  while (next_row(lines, layout.separator, layout.symbols, fields)) {
  }
  return begin + lines.position();
}

}  // namespace

void cut_records(const Layout& layout, std::string_view text, bool at_end, Cut& cut) {
  cut.size = 0;
  cut.pieces.clear();
  cut.overlong = false;
  switch (layout.form) {
    case Form::lines:
    case Form::json_lines: cut.size = at_end ? text.size() : whole_lines(text); break;
    case Form::table: cut.size = at_end ? text.size() : whole_rows(layout, text); break;
    case Form::json_document: cut_objects(text, at_end, layout.names[layout.column], cut); break;
    case Form::drawn: cut_drawn(text, at_end, layout, cut); break;
    case Form::arrays: cut_arrays(text, at_end, layout.symbols, cut); break;
    case Form::strings: cut_strings(text, at_end, layout.symbols, cut); break;
  }
}

std::optional<std::size_t> find_boundary(const Layout& layout, std::string_view excerpt) {
  if (!layout.has_line_records()) return std::nullopt;
  Lines lines(excerpt, false);
  if (!lines.next()) return std::nullopt;
  if (layout.form != Form::table) return lines.position();
  while (const std::optional<std::string_view> line = lines.next()) {
    if (begins_row(*line, layout.symbols)) return offset_in(excerpt, *line);
  }
  return std::nullopt;
}

}  // namespace dlx::sudoku::text

// Finds where whole records end. This is the serial part of reading, so it looks at as little as it can.
#include "drawn/drawn.hpp"

namespace dlx::sudoku::text {
namespace {

std::size_t whole_lines(std::string_view text) {
  if (text.ends_with('\r')) text.remove_suffix(1);  // An LF may follow.
  return text.find_last_of("\r\n") + 1;
}

std::size_t whole_rows(const Layout& layout, std::string_view text) {
  if (!contains(text, '"')) return whole_lines(text);
  Lines lines(text, false);
  for (Fields fields; next_row(lines, layout.separator, fields);) {
  }
  return lines.position();
}

}  // namespace

void cut_records(const Layout& layout, std::string_view text, bool at_end, Context& context, Cut& cut) {
  cut = {};
  if (layout.has_line_records()) {
    cut.size = at_end                       ? text.size()
               : layout.form == Form::table ? whole_rows(layout, text)
                                            : whole_lines(text);
    return;
  }
  layout.form == Form::drawn ? cut_drawn(layout, text, at_end, cut)
                             : cut_lists(layout, text, at_end, context, cut);
  if (!layout.is_json()) attach_companions(layout, text, at_end, context, cut);
}

std::optional<std::size_t> find_boundary(const Layout& layout, std::string_view excerpt) {
  Lines lines(excerpt, false);
  if (!layout.has_line_records() || layout.has_tall_rows || !lines.next()) return std::nullopt;
  if (layout.form != Form::table) return lines.position();
  // Should this lie within the file's first tall row after all, the reader warns of the open quote before it.
  while (const std::optional<std::string_view> line = lines.next()) {
    if (looks_like_row(layout, *line)) return offset_in(excerpt, *line);
  }
  return std::nullopt;
}

}  // namespace dlx::sudoku::text

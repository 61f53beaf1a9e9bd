// Decides which text is not a record, such as comments, and reports what was skipped.
#include "read/read.hpp"

namespace dlx::sudoku::text {
namespace {

/// Whether a table row begins with an id such as `#12`. The columns show this better than `is_comment` can.
bool has_hash_id(const Layout& layout, std::string_view line) {
  if (layout.format != FileFormat::table || layout.column == 0 || line.starts_with("# ")) return false;
  const std::string_view puzzle = column_content(layout, line, layout.column);
  if (puzzle.data() == nullptr) return false;
  const std::string_view id = line.substr(0, line.find(layout.separator));
  const bool is_numbered = id.size() > 1 && only(id.substr(1), "0123456789");
  return is_numbered || layout.begins_wide_grid(layout.column) || looks_like_puzzle(puzzle, layout.symbols);
}

bool repeats_header(const Layout& layout, std::string_view line) {
  // The names of a wide grid may be numbers, like the cells below them, so the whole line is compared.
  if (layout.begins_wide_grid(layout.column)) return line == trim(layout.header);
  Fields fields;
  split_fields(line, layout.separator, fields);
  // A different header would put the rows below it under the wrong names, so it must not be skipped.
  const auto is_name = [](std::string_view field, std::string_view name) {
    if (field.starts_with(byte_order_mark)) field.remove_prefix(byte_order_mark.size());
    return trim(field_value(field)) == name;
  };
  return !layout.names[layout.column].empty() && std::ranges::equal(fields, layout.names, is_name);
}

/// Whether a line could be a row of a grid in letters that is larger than 9x9.
bool is_large_row(std::string_view line) {
  const auto cells = std::ranges::count_if(line, [](char cell) { return cell != ' '; });
  return cells > 9 && cells <= Rules::max_size && contains(line, '.') && !only(line, ". ") &&
         only(line, ". 0123456789ABCDEFGHIJKLMNOP");
}

}  // namespace

bool is_comment(std::string_view line, const Symbols& symbols) {
  constexpr std::size_t longest_id = 12;
  line = trim(line);
  if (!line.starts_with('#') || symbols.digit('#') == blank) return false;
  const std::size_t end = line.substr(0, longest_id + 1).find_first_of(",;\t :");
  if (end == 1 || end == npos) return true;
  const bool is_id = contains(",;\t", line[end]) || only(line.substr(1, end - 1), "0123456789.");
  const auto is_cell = [&](char byte, bool) { return is_digit(byte) || symbols.digit(byte) == blank; };
  return !is_id || std::search_n(line.begin() + end, line.end(), fewest_cells, true, is_cell) == line.end();
}

bool is_skipped(const Layout& layout, std::string_view line) {
  const std::string_view content = trim(line);
  if (content == "\"\"") return false;  // A table of one column writes a missing value like this.
  if (is_comment(content, layout.symbols) && !has_hash_id(layout, content)) return true;
  if (only(content, " \t\f\x1A,;|\"[]{}=+:-") || content == "\u00A0") return true;
  if (content.starts_with("<!--") || content.starts_with("```")) return true;
  if (!layout.element.empty()) {
    const std::string_view name = content.substr(0, content.find_first_of(" \t/>"));
    return name != layout.element && !looks_like_puzzle(content, layout.symbols);
  }
  return !layout.header.empty() && repeats_header(layout, content);
}

void note_skipped(std::string_view text, std::size_t line, const Symbols& symbols, Notes& notes) {
  Lines lines(text);
  constexpr int large_rows_in_a_grid = 6;
  int large_rows = 0;
  while (const std::optional<std::string_view> each = lines.next()) {
    const std::size_t number = line + lines.count() - 1;
    const CellCounts counts = count_cells(trim(*each, "# \t"), symbols);
    notes.skipped += counts.strays > 0 || counts.cells > counts.blanks;
    if (trim(*each).starts_with('#')) continue;
    const bool shows_drawing = is_large_row(trim(*each)) && ++large_rows == large_rows_in_a_grid;
    if (shows_drawing || (holds_plain_puzzle(*each) && find_grids(*each, symbols.for_grids()).empty())) {
      notes.warn(number, "a grid of another size was skipped: move it to a file of its own");
      notes.add_loss(number, "a grid of another size would be lost: move it to a file of its own");
    }
    if (!find_variant(*each).empty()) {
      notes.warn(number, "variant rules were skipped, because they are not part of any record");
    }
  }
  for (const std::string_view grid : find_grids(text, symbols.for_grids())) {
    line += count_line_ends(text.substr(0, offset_in(text, grid)));
    text.remove_prefix(offset_in(text, grid));
    notes.warn(line, "a grid was skipped, because it is in a comment or in other text outside the records");
  }
}

bool has_outer_keys(std::string_view text) {
  const std::size_t first = text.find("\":");
  return first != npos && (!trim(text).starts_with('{') || first != text.rfind("\":"));
}

}  // namespace dlx::sudoku::text

#include "text/rewrite.hpp"

#include "forms/forms.hpp"

namespace dlx::sudoku::text {
namespace {

struct Edit {
  std::string_view old;  ///< A view into the record.
  std::string_view text;
};

/// Among candidates only givens are replaced: the other cells keep their marks.
void add_edits(Form form, const Replacement& replacement, const Symbols& symbols, std::vector<Edit>& edits) {
  Cells cells;
  if (replacement.grid.empty() || !locate_cells(form, replacement.text, symbols, cells)) return;
  const bool takes_zero = symbols.digit('0') == blank && !symbols.are_marks();
  std::string_view blank_name = first_blank(cells, symbols).value_or(takes_zero ? "0" : ".");
  if (symbols.are_candidates() && !symbols.are_marks()) blank_name = "123456789";
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::string_view old = cells[index];
    Digit digit = replacement.grid[symbols.are_marks() ? index / 9 : index];
    if (symbols.are_marks() && digit == blank) continue;
    if (symbols.are_marks() && digit != index % 9 + 1) digit = blank;
    if (symbols.digit(old) == digit) continue;
    const std::string_view name = digit == blank ? blank_name : symbols.name(digit);
    // A float keeps its fraction, and so its width.
    const bool is_float = old.size() > 1 && is_digit(old[0]) && old[1] == '.' && !old.ends_with("e+01");
    edits.push_back({is_float && name.size() == 1 && is_digit(name[0]) ? old.substr(0, 1) : old, name});
  }
}

/// The common case, a grid in one word, needs no search for its cells.
bool overwrite_word(const Replacement& replacement, const Symbols& symbols, char* copy) {
  const auto is_cell = [&](char character) { return symbols.digit(character) != not_a_cell; };
  const std::string_view word = replacement.text;
  if (replacement.grid.empty()) return true;
  if (word.size() != symbols.width() || symbols.are_numbers() || symbols.are_candidates() ||
      !std::all_of(word.begin(), word.end(), is_cell)) {
    return false;
  }
  const auto* blank_cell = std::find_if(word.begin(), word.end(),
                                        [&](char character) { return symbols.digit(character) == blank; });
  const char blank_name = blank_cell == word.end() ? '.' : *blank_cell;
  for (std::size_t cell = 0; cell < word.size(); ++cell) {
    const Digit digit = replacement.grid[cell];
    if (symbols.digit(word[cell]) != digit) copy[cell] = digit == blank ? blank_name : symbols.name(digit)[0];
  }
  return true;
}

}  // namespace

void write_with_line_feeds(std::string_view text, Buffer& out) {
  for (std::size_t end = text.find('\r'); end != npos; end = text.find('\r')) {
    out << text.substr(0, end) << '\n';
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  out << text;
}

void rewrite_record(const Layout& layout, std::string_view record, Replacement puzzle, Replacement solution,
                    Buffer& out) {
  if (solution.text.empty()) solution = {record, {}};
  if (puzzle.text.empty()) puzzle = {record, {}};
  const std::size_t begin = out.size();
  char* copy = out.extend(record.size());
  std::copy(record.begin(), record.end(), copy);
  if (!contains(record, '\r') &&
      overwrite_word(puzzle, layout.symbols, copy + offset_in(record, puzzle.text)) &&
      overwrite_word(solution, layout.symbols, copy + offset_in(record, solution.text))) {
    return;
  }
  out.truncate(begin);

  std::vector<Edit> edits;
  const bool has_rules = !puzzle.grid.empty() && has_own_rules(puzzle.text);
  const std::string variant = has_rules ? variant_with_givens(layout, puzzle.text, puzzle.grid) : "";
  has_rules ? edits.push_back({puzzle.text, variant}) : add_edits(layout.form, puzzle, layout.symbols, edits);
  if (has_rules && puzzle.text.size() == record.size()) solution = {};  // It lies within what is replaced.
  add_edits(layout.form, solution, layout.symbols.for_grids(), edits);
  edits.push_back({record.substr(record.size()), {}});
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.old.data(); });
  for (const auto& [old, text] : edits) {
    // A line end within a table's row is in quotes, and so is part of a value.
    const std::string_view before = record.substr(0, offset_in(record, old));
    layout.form == Form::table ? void(out << before) : write_with_line_feeds(before, out);
    out << text;
    record.remove_prefix(before.size() + old.size());
  }
}

}  // namespace dlx::sudoku::text

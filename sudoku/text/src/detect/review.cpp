// Looks over the opening once its form is known, for what the file shows beyond its records.
#include <stdexcept>

#include "detect/detect.hpp"

namespace dlx::sudoku::text {
namespace {

void warn_of_rules(std::string_view text, Layout& layout) {
  const bool is_table = layout.form == Form::table;
  text = text.substr(0, is_table ? layout.start : 16384);
  Tokens tokens(text, layout.symbols, Tokens::code);
  for (std::string_view word; !(word = tokens.next_word()).empty();) {
    if (word.size() > 16 ||
        !is_among(word, {"cages",          "cage",           "killercage", "killercages", "thermos",
                         "thermometers",   "arrows",         "regions",    "constraints", "variant",
                         "rules",          "visualelements", "antiknight", "antiking",    "nonconsecutive",
                         "disjointgroups", "thermometer",    "arrow",      "extraregion", "diagonal",
                         "windoku"})) {
      continue;
    }
    const std::string_view rest = trim(text.substr(tokens.position(), 16));
    const bool has_value = rest.find_first_of(":=") == 0 && !trim(rest.substr(1)).starts_with("[]") &&
                           !trim(rest.substr(1)).starts_with("null") &&
                           !trim(rest.substr(1)).starts_with("false");
    if (!is_table && !has_value) continue;
    return layout.notes.warnings.push_back(
        {count_line_ends(text.substr(0, offset_in(text, word))),
         '"' + folded(word) + "\" may change the rules, but it is not read"});
  }
}

/// Without a label they stay records, so that results line up with the file.
void warn_of_solutions(const Reading& reading, std::size_t first_line, Layout& layout) {
  const Grids& grids = reading.found.puzzles.givens;
  for (std::size_t index = 0; index < grids.size(); ++index) {
    if ((std::ranges::count(grids[index], blank) == 0) != (index % 2 == 1)) return;
  }
  if (grids.size() < 2 || !reading.found.notes.warnings.empty()) return;
  layout.notes.warnings.push_back({first_line + reading.found.records[1].line,
                                   "every second grid is full, and is read as a puzzle: if they are "
                                   "solutions, label each \"Solution:\""});
}

}  // namespace

void review_opening(const Trial& trial, Layout& layout) {
  const std::string_view preface = trial.text.substr(0, layout.start);
  note_skipped(preface, 0, layout.symbols, layout.notes);
  if (!layout.header.empty() && layout.notes.skipped > 0) --layout.notes.skipped;
  const Reading reading(layout, trial);
  layout.has_variants = layout.has_variants || !reading.found.variants.empty();
  if (!layout.has_variants) warn_of_rules(trial.text, layout);
  warn_of_solutions(reading, count_line_ends(preface), layout);
  Cells cells;
  for (const Record& record : reading.found.records) {
    layout.has_tall_rows |= layout.form == Form::table && count_line_ends(record.whole.in(reading.text)) > 0;
    if (layout.box || trial.hints.has_regions || layout.symbols.size() == 9) continue;
    locate_cells(layout.form, record.puzzle.in(reading.text), layout.symbols, cells);
    layout.box = drawn_box(cells, layout.symbols);
  }
  if (layout.box && layout.box->rows * layout.box->columns != layout.symbols.size()) {
    throw std::runtime_error("the drawn boxes do not fit the grid's size: give their shape with --box");
  }
}

}  // namespace dlx::sudoku::text

// Looks over the opening once its form is known, for what the file shows beyond its records.
#include <stdexcept>

#include "detect/detect.hpp"
#include "text/fields.hpp"

namespace dlx::sudoku::text {
namespace {

/// Finds the keys that name rules in a text that has no fields, such as a program or a document's head.
void find_rule_keys(std::string_view text, Layout& layout) {
  Tokens tokens(text, layout.symbols, Tokens::code);
  for (std::string_view word; !(word = tokens.next_word()).empty();) {
    const std::string_view rest = trim(text.substr(tokens.position(), 16));
    if (word.size() > 32 || rest.find_first_of(":=") != 0 || !is_rule_name(word)) continue;
    const std::string_view value = trim(rest.substr(1));
    const auto begins_with = [&](std::string_view nothing) { return value.starts_with(nothing); };
    if (std::ranges::none_of(std::array{"[]", "null", "None", "false", "False"}, begins_with)) {
      layout.rule_keys.emplace_back(word);
    }
  }
}

void warn_of_rules(const Trial& trial, const Reading& reading, Layout& layout) {
  const bool has_fields = layout.form == Form::table || layout.is_json();
  if (layout.form != Form::table) {
    find_rule_keys(trial.text.substr(0, has_fields ? layout.start : npos), layout);
  }
  if (layout.form == Form::lines && states_rule(trial.text.substr(0, layout.start))) {
    layout.rule_keys.emplace_back(loose_text);
  }
  UnreadRules unread;
  for (const Record& record : reading.found.records) {
    const std::string name = unread.find(layout, record, reading.text);
    if (name.empty()) continue;
    return layout.notes.warnings.push_back({count_line_ends(trial.text.substr(0, layout.start)) + record.line,
                                            '"' + name + "\" may change the rules, but it is not read"});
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

/// Where the second grid has words above it and the first has none, they are the first one's caption.
bool has_captions(const Reading& reading) {
  const std::vector<Record>& grids = reading.found.records;
  if (grids.size() < 2) return false;
  const std::string_view first = grids[0].whole.in(reading.text);
  return !has_word(reading.text.substr(0, grids[0].whole.begin)) &&
         has_word(between(first, grids[1].whole.in(reading.text)));
}

}  // namespace

void review_opening(const Trial& trial, Layout& layout) {
  const std::string_view preface = trial.text.substr(0, layout.start);
  note_skipped(preface, 0, layout.symbols, layout.notes);
  if (!layout.header.empty() && layout.notes.skipped > 0) --layout.notes.skipped;
  const Reading reading(layout, trial);
  if (layout.is_json() && has_outer_keys(preface)) layout.notes.add_loss(0, lost_keys);
  if (layout.form == Form::drawn && has_captions(reading)) layout.notes.add_loss(0, lost_caption);
  layout.has_variants = layout.has_variants || !reading.found.variants.empty();
  if (!layout.has_variants) warn_of_rules(trial, reading, layout);
  warn_of_solutions(reading, count_line_ends(preface), layout);
  if (layout.form == Form::lines && !trial.hints.syntax) refuse_rule_on_each_line(reading);
  Cells cells;
  for (const Record& record : reading.found.records) {
    layout.has_loose_text |=
        layout.has_line_records() && layout.names.empty() && record.whole.size > record.puzzle.size + 2;
    layout.has_tall_rows |= layout.form == Form::table && count_line_ends(record.whole.in(reading.text)) > 0;
    if (layout.form == Form::drawn && !layout.unparted) {
      Lines below(reading.text.substr(record.whole.begin + record.whole.size));
      layout.unparted = below.next() && classify(below.next().value_or(""), layout.symbols, cells).solid();
    }
    if (layout.box || trial.hints.has_regions || layout.symbols.size() == 9) continue;
    locate_cells(layout.form, record.puzzle.in(reading.text), layout.symbols, cells);
    layout.box = drawn_box(cells, layout.symbols);
  }
  if (layout.box && layout.box->rows * layout.box->columns != layout.symbols.size()) {
    throw std::runtime_error("the drawn boxes do not fit the grid's size: give their shape with --box");
  }
  if (layout.unparted) {
    std::ignore = Reading(layout, trial);  // So that a missing row stops the run before any output.
  }
  if (trial.hints.has_regions) return;
  if (!contains(trial.text, "Jigsaw~")) refuse_region_map(trial.text, layout.symbols);
  if (!layout.box) refuse_other_boxes(layout, reading);
}

}  // namespace dlx::sudoku::text

// Once the format is known, looks in the sample for what the file shows besides its records.
#include <tuple>

#include "detect/detect.hpp"
#include "read/drawn.hpp"
#include "text/fields.hpp"

namespace dlx::sudoku::text {
namespace {

/// Finds the keys that name rules in text outside any fields, such as a program or the head of a document.
void find_rule_keys(std::string_view text, Layout& layout) {
  Tokenizer tokens(text, layout.symbols, Tokenizer::code);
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

void warn_of_rules(const Sample& sample, const ParsedSample& parsed, Layout& layout) {
  if (layout.format != FileFormat::table) {
    find_rule_keys(sample.text.substr(0, layout.is_json() ? layout.start : npos), layout);
  }
  if (layout.format == FileFormat::lines && states_rule(sample.text.substr(0, layout.start))) {
    layout.rule_keys.emplace_back(unnamed_text);
  }
  UnreadRuleFinder unread;
  for (const Record& record : parsed.found.records) {
    const std::string name = unread.find(layout, record, parsed.text);
    if (name.empty()) continue;
    return layout.notes.warn(
        count_line_ends(sample.text.substr(0, layout.start)) + record.line,
        '"' + name + "\" may change the rules, but it is not read, so results may be wrong");
  }
}

/// Unlabelled solutions are still read as records, so that results line up with the file.
void warn_of_solutions(const ParsedSample& parsed, std::size_t first_line, Layout& layout) {
  const Grids& grids = parsed.found.puzzles.givens;
  for (std::size_t index = 0; index < grids.size(); ++index) {
    if ((std::ranges::count(grids[index], blank) == 0) != (index % 2 == 1)) return;
  }
  if (grids.size() < 2 || !parsed.found.notes.warnings.empty()) return;
  layout.notes.warn(first_line + parsed.found.records[1].line,
                    "every second grid is full, but is read as a puzzle: if these are solutions, put the "
                    "line \"Solution:\" above each");
}

/// Whether the second grid has words above it and the first has none: they are then the first grid's caption.
/// Unlike `begins_with_caption`, this also finds a caption that has an empty line above it.
bool has_captions(const ParsedSample& parsed) {
  const std::vector<Record>& grids = parsed.found.records;
  if (grids.size() < 2) return false;
  const std::string_view first = grids[0].whole.in(parsed.text);
  return !has_word(parsed.text.substr(0, grids[0].whole.begin)) &&
         has_word(between(first, grids[1].whole.in(parsed.text)));
}

}  // namespace

void refine_layout(const Sample& sample, Layout& layout) {
  const std::string_view preface = sample.text.substr(0, layout.start);
  note_skipped(preface, 0, layout.symbols, layout.notes);
  if (!layout.header.empty() && layout.notes.skipped > 0) --layout.notes.skipped;
  const ParsedSample parsed(layout, sample);
  if (layout.is_json() && has_outer_keys(preface)) layout.notes.add_loss(0, lost_keys_message);
  if (layout.format == FileFormat::drawn && has_captions(parsed)) {
    layout.notes.add_loss(0, lost_caption_message);
  }
  layout.has_variants = layout.has_variants || !parsed.found.variants.empty();
  if (!layout.has_variants) warn_of_rules(sample, parsed, layout);
  warn_of_solutions(parsed, count_line_ends(preface), layout);
  if (layout.format == FileFormat::lines && !sample.hints.syntax) refuse_rule_on_each_line(parsed);
  Cells cells;
  for (const Record& record : parsed.found.records) {
    layout.has_unnamed_text |=
        layout.has_line_records() && layout.names.empty() && record.whole.size > record.puzzle.size + 2;
    layout.has_multiline_rows |=
        layout.format == FileFormat::table && count_line_ends(record.whole.in(parsed.text)) > 0;
    if (layout.format == FileFormat::drawn && !layout.has_adjacent_grids) {
      Lines below(parsed.text.substr(record.whole.begin + record.whole.size));
      layout.has_adjacent_grids =
          below.next() && classify_line(below.next().value_or(""), layout.symbols, cells).is_row_like();
    }
    if (layout.box || sample.hints.has_regions || layout.symbols.size() == 9) continue;
    locate_cells(layout.format, record.puzzle.in(parsed.text), layout.symbols, cells);
    layout.box = drawn_box(cells, layout.symbols);
  }
  if (layout.box && layout.box->rows * layout.box->columns != layout.symbols.size()) {
    refuse_input("the drawn boxes do not fit the grid's size: give their shape, as in --box 2x3");
  }
  if (layout.has_adjacent_grids) {
    // Throws now if a row is missing, before there is any output.
    std::ignore = ParsedSample(layout, sample);
  }
  if (sample.hints.has_regions) return;
  if (!contains(sample.text, "Jigsaw~")) refuse_region_map(sample.text, layout.symbols);
  if (!layout.box) refuse_other_boxes(layout, parsed);
}

}  // namespace dlx::sudoku::text

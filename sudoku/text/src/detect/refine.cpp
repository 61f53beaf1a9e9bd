// Once the format is known, looks in the sample for what the file shows besides its records. It refuses a
// file that would be read with the wrong rules.
#include <tuple>

#include "detect/detect.hpp"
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
  for (const Record& record : parsed.found.records) {
    const std::string name = find_unread_rules(layout, record, parsed.text);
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

/// Whether the characters form irregular regions: each cell has a neighbour with the same character, which no
/// Sudoku has, and the regions do not divide every row at the same places.
bool is_irregular_map(std::string_view map, std::size_t size) {
  const auto joins_next = [&](std::size_t cell) {
    return (cell + 1) % size != 0 && map[cell] == map[cell + 1];
  };
  const auto joins_below = [&](std::size_t cell) {
    return cell + size < map.size() && map[cell] == map[cell + size];
  };
  bool is_irregular = false;
  for (std::size_t cell = 0; cell < map.size(); ++cell) {
    const bool joins_earlier =
        (cell > 0 && joins_next(cell - 1)) || (cell >= size && joins_below(cell - size));
    if (!joins_earlier && !joins_next(cell) && !joins_below(cell)) return false;
    is_irregular |= joins_next(cell) != joins_next(cell % size);
  }
  return is_irregular;
}

/// A map of jigsaw regions would be ignored, so the puzzles would be solved with the wrong rules.
void refuse_region_map(std::string_view text, const Symbols& symbols) {
  // Without its separators, a map in any format is a stretch with `size` characters, `size` times each.
  std::string cells(text);
  std::erase_if(cells, [](unsigned char byte) { return byte != '.' && std::isalnum(byte) == 0; });
  std::array<int, 256> counts{};
  int regions = 0;
  const auto count = [&](unsigned char character, int step) {
    regions -= counts[character] == symbols.size();
    regions += (counts[character] += step) == symbols.size();
  };
  for (std::size_t end = 1; end <= cells.size(); ++end) {
    count(cells[end - 1], 1);
    if (end > symbols.cells()) count(cells[end - 1 - symbols.cells()], -1);
    if (regions < symbols.size() || counts['.'] > 0) continue;
    if (is_irregular_map(std::string_view(cells).substr(end - symbols.cells(), symbols.cells()),
                         symbols.size())) {
      refuse_input(
          "the input has a map of jigsaw regions, which would be ignored: remove the map and pass it with "
          "--regions, or write the puzzle in the variant notation with .NoBoxes.Jigsaw~MAP");
    }
  }
}

void refuse_other_boxes(const Layout& layout, const ParsedSample& parsed) {
  const int size = layout.symbols.size();
  std::vector<BoxShape> shapes;  // The usual one is first.
  for (int rows = 2; rows < size; ++rows) {
    if (size % rows == 0) {
      shapes.insert(rows * rows <= size ? shapes.begin() : shapes.end(), {rows, size / rows});
    }
  }
  std::vector<Grid> solutions;
  Grid grid(layout.symbols.cells());
  for (const Record& record : parsed.found.records) {
    if (shapes.size() < 2 || solutions.size() == sampled_rows) break;
    const bool is_read = read_grid(layout, stored_solution(layout, record, parsed.text), grid);
    if (is_read && std::ranges::count(grid, blank) == 0) solutions.push_back(grid);
  }
  if (solutions.empty()) return;
  for (const BoxShape box : shapes) {
    const auto fits = [rules = Rules(box)](const Grid& solution) { return !rules.find_clash(solution); };
    if (2 * static_cast<std::size_t>(std::ranges::count_if(solutions, fits)) <= solutions.size()) continue;
    if (box == shapes[0]) return;
    refuse_input("the stored solutions fit other boxes than the usual ones: add --box " +
                 std::to_string(box.rows) + 'x' + std::to_string(box.columns));
  }
}

void refuse_rule_on_each_line(const ParsedSample& parsed) {
  const std::vector<Record>& lines = parsed.found.variants;
  const auto is_one_rule = [&](const Record& line) {
    const std::string_view notation = line.puzzle.in(parsed.text);
    return notation.rfind('.') == 0 && !notation.starts_with(".~") && !notation.starts_with(".Given");
  };
  if (lines.size() < 2 || !parsed.found.records.empty()) return;
  if (!is_one_rule(lines[0]) && 2 * std::ranges::count_if(lines, is_one_rule) < std::ssize(lines)) return;
  refuse_input(
      "the lines look like the rules of one puzzle: join them into one line, or add --from lines if each "
      "line is a puzzle");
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
  // Parsing again throws if one of the adjacent grids lacks a row, before there is any output.
  if (layout.has_adjacent_grids) std::ignore = ParsedSample(layout, sample);
  if (sample.hints.has_regions) return;
  if (!contains(sample.text, "Jigsaw~")) refuse_region_map(sample.text, layout.symbols);
  if (!layout.box) refuse_other_boxes(layout, parsed);
}

}  // namespace dlx::sudoku::text

// Finds where complete records end. This is the serial part of reading, so it looks at as little as it can.
#include "fields/names.hpp"
#include "read/read.hpp"

namespace dlx::sudoku::text {
namespace {

/// The length of the complete lines, or rows, at the start of a text that may continue.
std::size_t whole_lines(const Layout& layout, std::string_view text) {
  if (layout.format != FileFormat::table || !contains(text, '"')) {
    if (text.ends_with('\r')) text.remove_suffix(1);  // An LF may follow.
    return text.find_last_of("\r\n") + 1;
  }
  Lines lines(text, false);
  for (Fields fields; next_row(lines, layout.separator, fields);) {
  }
  return lines.position();
}

constexpr std::size_t longest_title = 80;

bool names_solution(std::string_view label) {
  return is_solution_name(label) || mentions(label, {"expected"});
}
bool names_saved_game(std::string_view label) {
  return is_one_of(label, {"state", "progress", "savedstate", "currentstate"});
}

bool names_puzzle(std::string_view label) { return mentions(label, {"puzzle", "problem", "quiz"}); }

/// "Puzzle 7" is a better title than any other line with a word. A code fence is not a title.
int title_rank(std::string_view line) {
  if (!has_word(line) || contains(line, "```")) return 0;
  return std::ranges::any_of(line, is_digit) && names_puzzle(line) ? 2 : 1;
}

/// Updates the label, title and heading from the text between two grids. The label is the last line that
/// names a puzzle, a solution or a saved game.
void update_label(std::string_view text, ScanState& state) {
  Lines lines(text);
  while (const std::optional<std::string_view> line = lines.next()) {
    if (names_solution(*line) || names_saved_game(*line) || names_puzzle(*line)) state.label = *line;
    const int rank = title_rank(*line);
    if (line->size() <= longest_title && rank >= std::max(1, title_rank(state.title))) {
      state.title = *line;
    }
    // Borders, code fences and column numbers belong to the drawing.
    const bool is_text = rank > 0 || line->find_first_of(":#") != npos;
    if (is_text && state.heading.size() < max_record_bytes) (state.heading += *line) += '\n';
  }
}

/// Acts on the labels between grids. A labelled solution is joined to its puzzle, and a saved game is
/// dropped, so that neither is read as another puzzle.
void apply_labels(const Layout& layout, std::string_view text, bool at_end, ScanState& state,
                  RecordScan& scan) {
  std::vector<ScannedRecord> kept;
  std::size_t consumed = 0;
  bool awaits_solution = false;
  constexpr std::string_view missing_solution =
      "this puzzle has no solution after it, though the other puzzles do";
  for (ScannedRecord& record : scan.records) {
    update_label(text.substr(consumed, record.puzzle.begin - consumed), state);
    record.title = std::exchange(state.title, {});
    record.heading = std::exchange(state.heading, {});
    const std::string label = std::exchange(state.label, {});
    const std::string_view grid = record.puzzle.in(text);
    consumed = record.whole.begin + record.whole.size;
    if (state.has_puzzles && layout.format == FileFormat::drawn && names_saved_game(label)) continue;
    // Statistics such as "Solutions: 1" stand above puzzles too.
    const bool is_solution =
        record.solution.size == 0 && names_solution(label) && is_mostly_filled(grid, layout.symbols);
    if (std::exchange(awaits_solution, false)) {
      if (is_solution) {
        kept.back().solution = record.puzzle;
        kept.back().whole.size = static_cast<std::uint32_t>(consumed) - kept.back().whole.begin;
        continue;
      }
      kept.back().warning = missing_solution;
    }
    if (is_solution && layout.paired) {
      record.error = "this solution has no puzzle before it";
    } else if (is_solution && state.has_puzzles) {
      record.warning =
          "this solution is read as a puzzle: to have it checked, put it directly after its puzzle";
    } else if (record.solution.size > 0 && !is_mostly_filled(record.solution.in(text), layout.symbols)) {
      record.warning = "one grid of this pair is read as the other's solution, though it has many blanks";
    }
    state.has_puzzles = state.has_puzzles || !is_mostly_filled(grid, layout.symbols);
    awaits_solution = layout.paired && !is_solution && record.solution.size == 0;
    kept.push_back(std::move(record));
  }
  if (awaits_solution && !at_end) {  // The solution may be in the next chunk.
    scan.size = kept.back().resume;
    state.brackets = kept.back().brackets;
    state.title = kept.back().title;
    state.heading = kept.back().heading;
    std::erase_if(kept, [&](const ScannedRecord& record) { return record.resume == scan.size; });
  } else {
    if (awaits_solution) kept.back().warning = missing_solution;
    update_label(text.substr(consumed, scan.size - consumed), state);
  }
  scan.records = std::move(kept);
}

}  // namespace

RecordScan scan_records(const Layout& layout, std::string_view text, bool at_end, ScanState& state) {
  if (layout.has_line_records()) return {at_end ? text.size() : whole_lines(layout, text), {}};
  RecordScan scan = layout.format == FileFormat::drawn ? scan_drawn(layout, text, at_end)
                                                       : scan_lists(layout, text, at_end, state);
  if (!layout.is_json()) apply_labels(layout, text, at_end, state, scan);
  return scan;
}

std::optional<std::size_t> find_boundary(const Layout& layout, std::string_view excerpt) {
  Lines lines(excerpt, false);
  if (!layout.has_line_records() || layout.has_multiline_rows || !lines.next()) return std::nullopt;
  if (layout.format != FileFormat::table) return lines.position();
  // If this is inside a multi-line row that the sample did not show, the reader warns of the unclosed quote.
  while (const std::optional<std::string_view> line = lines.next()) {
    if (looks_like_row(layout, *line)) return offset_in(excerpt, *line);
  }
  return std::nullopt;
}

}  // namespace dlx::sudoku::text

// Recognises the forms without columns, by reading the opening in each of them.
#include "detect/detect.hpp"

namespace dlx::sudoku::text {
namespace {

/// Reads a form of pieces as if solutions followed its puzzles, and keeps to that if most do.
Reading read_pieces(Layout& layout, const Trial& trial) {
  layout.paired = true;
  Reading reading(layout, {trial.text, true, trial.symbols, trial.hints, trial.damaged_will_do});
  std::size_t pairs = 0;
  for (std::size_t index = 0; index < reading.found.records.size(); ++index) {
    pairs += std::ranges::count(reading.found.puzzles.givens[index], blank) > 0 &&
             is_mostly_filled(reading.found.records[index].solution.in(reading.text), trial.symbols);
  }
  const auto is_stray = [&](const Malformed& bad) {
    return is_mostly_filled(bad.record.whole.in(reading.text), trial.symbols);
  };
  layout.paired = pairs > 0 && 2 * pairs >= reading.found.records.size() +
                                                std::ranges::count_if(reading.found.malformed, is_stray);
  return layout.paired ? std::move(reading) : Reading(layout, trial);
}

/// Whether the first record's line closes its own brackets, and so is a row like those below it.
bool lies_in_rows(const Trial& trial, std::string_view before_first_grid) {
  const std::size_t first = std::min(first_record_line(trial), before_first_grid.find_last_of("\r\n") + 1);
  Lines lines(trial.text.substr(first));
  const std::string_view line = trim(lines.next().value_or(""));
  const bool is_alone = trim(trial.text.substr(first + lines.position())).empty();
  return brackets_left_open(trial.text.substr(0, first + lines.position()), trial.symbols).empty() &&
         find_grids(line, trial.symbols).size() <= 2 && !contains(line, '=') &&
         !(is_alone && line.find_first_of("[{") == 0);
}

/// Whether a field is a grid of spaced cells or an object of f-puzzles, however much else the line holds.
bool has_puzzle_field(std::string_view line, const Symbols& symbols) {
  Fields fields;
  Cells cells;
  const auto is_grid = [&](std::string_view field) {
    if (field.starts_with("\"{")) return has_own_rules(field_content(field));
    return field.size() + 1 >= 2 * symbols.width() && contains(field, ' ') &&
           split_cells(field_content(field), symbols.width(), symbols, cells);
  };
  return std::ranges::any_of(std::string_view(",;\t"), [&](char separator) {
    return split_fields(line, separator, fields) && std::ranges::any_of(fields, is_grid);
  });
}

/// A few words of several digits are typos rather than pencil marks, and so are those of a grid in groups.
bool has_pencil_marks(const Reading& reading, const Trial& trial) {
  if (!trial.damaged_will_do) return reading.found.puzzles.exclusions.size() >= 20;
  Cells words;
  split_words(reading.evidence[0], trial.symbols, words);
  std::erase_if(words, is_rule);
  const auto is_marks = [](std::string_view word) { return word.size() > 1 && only(word, "123456789"); };
  return words.size() > classic::cells / 2 && std::ranges::count_if(words, is_marks) >= 10;
}

/// Whether a line begins with part of a puzzle, or holds one of another size. A shorter number may count the
/// puzzles, or date them.
bool is_stump(std::string_view line) {
  const Tally tally = tally_cells(line, Symbols());
  constexpr std::size_t fewest_cells = std::size_t{Rules::min_size} * Rules::min_size;
  if (only(line, ".0123456789 ") && tally.cells >= fewest_cells && tally.cells > tally.blanks) return true;
  if (!is_comment(line, Symbols()) && holds_plain_puzzle(line)) return true;
  const std::string_view word = trim(line).substr(0, trim(line).find_first_of(",;\t "));
  const bool has_digits = only(word, ".0123456789") && !only(word, ".");
  return has_digits && (contains(word, "..") || (word.size() >= 9 && word.rfind('.') != 7));
}

}  // namespace

Reading::Reading(const Layout& layout, const Trial& trial) : text(trial.text.substr(layout.start)) {
  Cut cut;
  Context context{layout.brackets};
  cut_records(layout, text, trial.at_end, context, cut);
  read_records(layout, text.substr(0, cut.size), cut, found);
  for (const Record& record : found.records) evidence.push_back(record.puzzle.in(text));
  for (const Record& record : found.variants) evidence.push_back(record.puzzle.in(text));
  for (const Piece& piece : cut.pieces) {
    if (piece.solution.size == layout.symbols.cells()) evidence.push_back(piece.puzzle.in(text));
  }
  if (trial.damaged_will_do) {
    for (const Malformed& bad : found.malformed) evidence.push_back(bad.record.whole.in(text));
  } else {
    std::erase_if(evidence, [&](std::string_view grid) { return is_mask(grid, layout.symbols); });
  }
}

std::size_t first_record_line(const Trial& trial) {
  Lines lines(trial.text, trial.at_end);
  Cells cells;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (is_comment(*line, trial.symbols)) continue;
    if (line->size() > max_record_bytes || has_puzzle_field(*line, trial.symbols) ||
        resembles_puzzle(find_puzzle(*line, trial.symbols).text, trial.symbols) ||
        (!only(*line, ",;\t") && split_cells(*line, trial.symbols.width(), trial.symbols, cells))) {
      return offset_in(trial.text, *line);
    }
  }
  return npos;
}

std::size_t first_damaged_line(const Trial& trial, std::size_t start, bool has_variants) {
  // Above plain puzzles a link is their source. Above others it is a record that does not hold its puzzle.
  Lines above(trial.text.substr(0, start));
  while (const std::optional<std::string_view> line = above.next()) {
    if (is_stump(*line) || (has_variants && is_link(*line))) return offset_in(trial.text, *line);
  }
  return start;
}

std::optional<Layout> try_lists(const Trial& trial) {
  if (trial.text.find_first_of("[{(") == npos) return std::nullopt;
  Layout layout{
      .form = Form::lists, .symbols = trial.symbols, .takes_every_grid = trial.hints.syntax == Syntax::grid};
  const Reading reading = read_pieces(layout, trial);
  const auto is_array = [&](std::string_view grid) {
    return grid.find_first_of("[{(") == 0 &&
           tally_cells(grid, trial.symbols).cells > trial.symbols.cells() / 8;
  };
  if (std::ranges::any_of(reading.evidence, is_array)) return layout;
  layout.in_words = true;
  if (reading.evidence.empty()) return std::nullopt;
  const std::string_view before = trial.text.substr(0, offset_in(trial.text, reading.evidence[0]));
  const bool is_listed = !brackets_left_open(trim(before, "\"'"), trial.symbols).empty();
  const bool needs_columns = !trial.hints.column.empty() && trial.hints.column != "1";
  return is_listed && !needs_columns && (trial.hints.syntax || !lies_in_rows(trial, before))
             ? std::optional(layout)
             : std::nullopt;
}

std::optional<Layout> try_drawn(const Trial& trial) {
  Layout layout{Form::drawn, trial.symbols};
  const Reading reading = read_pieces(layout, trial);
  if (reading.evidence.empty() || (trial.symbols.are_candidates() && !has_pencil_marks(reading, trial))) {
    return std::nullopt;
  }
  std::size_t touching = 0;
  bool has_labels = !reading.found.notes.warnings.empty() && mentions(trial.text, {"solution", "answer"});
  for (const Record& record : reading.found.records) {
    std::string_view above = reading.text.substr(0, record.whole.begin);
    above.remove_suffix(above.ends_with("\r\n") ? 2 : std::min<std::size_t>(above.size(), 1));
    touching += !only(above.substr(above.find_last_of("\r\n") + 1), " \t,;\"");
    has_labels |= layout.paired && count_line_ends(record.whole.in(reading.text)) > 0;
  }
  layout.packed = 2 * touching > reading.found.records.size();
  layout.in_words = std::ranges::none_of(reading.evidence, count_line_ends);
  return !layout.in_words || has_labels ? std::optional(layout) : std::nullopt;
}

std::optional<Layout> try_lines(const Trial& trial) {
  Layout layout{Form::lines, trial.symbols, first_record_line(trial)};
  if (layout.start == npos) return std::nullopt;
  const Reading reading(layout, trial);
  if (reading.evidence.empty()) return std::nullopt;
  layout.start = first_damaged_line(trial, layout.start, !reading.found.variants.empty());
  if (const std::string_view first = trim(trial.text.substr(layout.start)); first.starts_with('<')) {
    layout.element = first.substr(0, first.find_first_of(" \t/>\r\n"));
  }
  return layout;
}

}  // namespace dlx::sudoku::text

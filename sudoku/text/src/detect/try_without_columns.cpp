// Detects lists, drawn grids and plain lines, by reading the sample in each of those formats.
#include "detect/detect.hpp"

namespace dlx::sudoku::text {
namespace {

/// Parses the sample as if a solution followed each puzzle. Unless most puzzles have one, parses it again
/// without pairs. Sets `layout.paired` accordingly.
ParsedSample parse_with_pairs(Layout& layout, const Sample& sample) {
  layout.paired = true;
  ParsedSample parsed(layout, {sample.text, true, sample.symbols, sample.hints, sample.accepts_damaged});
  std::size_t pairs = 0;
  for (std::size_t index = 0; index < parsed.found.records.size(); ++index) {
    pairs += std::ranges::count(parsed.found.puzzles.givens[index], blank) > 0 &&
             is_mostly_filled(parsed.found.records[index].solution.in(parsed.text), sample.symbols);
  }
  const auto is_lone_solution = [&](const Malformed& bad) {
    return is_mostly_filled(bad.record.whole.in(parsed.text), sample.symbols);
  };
  layout.paired =
      pairs > 0 && 2 * pairs >= parsed.found.records.size() +
                                    std::ranges::count_if(parsed.found.malformed, is_lone_solution);
  return layout.paired ? std::move(parsed) : ParsedSample(layout, sample);
}

/// Whether the first record's line closes its own brackets, so that the file is better read line by line.
bool is_list_on_each_line(const Sample& sample, std::string_view before_first_grid) {
  const std::size_t first = std::min(first_record_line(sample), before_first_grid.find_last_of("\r\n") + 1);
  Lines lines(sample.text.substr(first));
  const std::string_view line = trim(lines.next().value_or(""));
  const bool is_alone = trim(sample.text.substr(first + lines.position())).empty();
  return brackets_left_open(sample.text.substr(0, first + lines.position()), sample.symbols).empty() &&
         find_grids(line, sample.symbols).size() <= 2 && !contains(line, '=') &&
         !(is_alone && line.find_first_of("[{") == 0);
}

/// Whether some field is a grid of spaced cells or an f-puzzles object, however much else the line holds.
bool has_puzzle_field(std::string_view line, const Symbols& symbols) {
  Fields fields;
  const auto is_puzzle = [&](std::string_view field) {
    const std::string_view content = field_content(field);
    if (field.starts_with("\"{")) return has_own_rules(content);
    return field.size() + 1 >= 2 * symbols.width() && contains(field, ' ') && is_grid(content, symbols);
  };
  return std::ranges::any_of(std::string_view(",;\t"), [&](char separator) {
    return split_fields(line, separator, fields) && std::ranges::any_of(fields, is_puzzle);
  });
}

/// A few words of several digits are typos rather than pencil marks, and so are those of a grid in groups.
bool has_pencil_marks(const ParsedSample& parsed, const Sample& sample) {
  if (!sample.accepts_damaged) return parsed.found.puzzles.exclusions.size() >= 20;
  Cells words;
  split_words(parsed.evidence[0], sample.symbols, words);
  std::erase_if(words, is_border_word);
  const auto is_marks = [](std::string_view word) { return word.size() > 1 && only(word, "123456789"); };
  return words.size() > classic_cells / 2 && std::ranges::count_if(words, is_marks) >= 10;
}

/// Whether a line begins with part of a puzzle, or holds a puzzle of another size. A shorter number may be a
/// count of the puzzles, or a date.
bool looks_like_truncated_puzzle(std::string_view line) {
  const CellCounts counts = count_cells(line, Symbols());
  if (only(line, ".0123456789 ") && counts.cells >= fewest_cells && counts.cells > counts.blanks) return true;
  if (!is_comment(line, Symbols()) && holds_plain_puzzle(line)) return true;
  const std::string_view word = trim(line).substr(0, trim(line).find_first_of(",;\t "));
  const bool has_digits = only(word, ".0123456789") && !only(word, ".");
  return has_digits && (contains(word, "..") || (word.size() >= 9 && word.rfind('.') != 7));
}

}  // namespace

ParsedSample::ParsedSample(const Layout& layout, const Sample& sample)
    : text(sample.text.substr(layout.start)) {
  ScanState state{layout.brackets};
  const RecordScan scan = scan_records(layout, text, sample.at_end, state);
  read_records(layout, text.substr(0, scan.size), scan, found);
  for (const Record& record : found.records) evidence.push_back(record.puzzle.in(text));
  for (const Record& record : found.variants) evidence.push_back(record.puzzle.in(text));
  for (const ScannedRecord& scanned : scan.records) {
    if (scanned.solution.size == layout.symbols.cells()) evidence.push_back(scanned.puzzle.in(text));
  }
  if (sample.accepts_damaged) {
    for (const Malformed& bad : found.malformed) evidence.push_back(bad.record.whole.in(text));
  } else {
    std::erase_if(evidence, [&](std::string_view grid) { return is_mask(grid, layout.symbols); });
  }
}

std::size_t first_record_line(const Sample& sample) {
  Lines lines(sample.text, sample.at_end);
  while (const std::optional<std::string_view> line = lines.next()) {
    if (is_comment(*line, sample.symbols)) continue;
    if (line->size() > max_record_bytes || has_puzzle_field(*line, sample.symbols) ||
        looks_like_puzzle(find_puzzle(*line, sample.symbols).text, sample.symbols) ||
        (!only(*line, ",;\t") && is_grid(*line, sample.symbols))) {
      return offset_in(sample.text, *line);
    }
  }
  return npos;
}

std::size_t first_damaged_line(const Sample& sample, std::size_t start, bool has_variants) {
  // Above plain puzzles, a link names their source. Above variants, it is a record that lacks its puzzle.
  Lines above(sample.text.substr(0, start));
  while (const std::optional<std::string_view> line = above.next()) {
    if (looks_like_truncated_puzzle(*line) || (has_variants && is_link(*line))) {
      return offset_in(sample.text, *line);
    }
  }
  return start;
}

std::optional<Layout> try_lists(const Sample& sample) {
  if (sample.text.find_first_of("[{(") == npos) return std::nullopt;
  Layout layout{.format = FileFormat::lists,
                .symbols = sample.symbols,
                .takes_every_grid = sample.hints.syntax == Syntax::grid};
  const ParsedSample parsed = parse_with_pairs(layout, sample);
  const auto is_array = [&](std::string_view grid) {
    return grid.find_first_of("[{(") == 0 &&
           count_cells(grid, sample.symbols).cells > sample.symbols.cells() / 8;
  };
  if (std::ranges::any_of(parsed.evidence, is_array)) return layout;
  layout.has_one_word_puzzles = true;
  if (parsed.evidence.empty()) return std::nullopt;
  const std::string_view before = sample.text.substr(0, offset_in(sample.text, parsed.evidence[0]));
  const bool is_listed = !brackets_left_open(trim(before, "\"'"), sample.symbols).empty();
  if (!is_listed || needs_columns(sample.hints)) return std::nullopt;
  return sample.hints.syntax || !is_list_on_each_line(sample, before) ? std::optional(layout) : std::nullopt;
}

std::optional<Layout> try_drawn(const Sample& sample) {
  Layout layout{FileFormat::drawn, sample.symbols};
  const ParsedSample parsed = parse_with_pairs(layout, sample);
  if (parsed.evidence.empty() || (sample.symbols.are_candidates() && !has_pencil_marks(parsed, sample))) {
    return std::nullopt;
  }
  std::size_t touching = 0;
  bool has_labels = !parsed.found.notes.warnings.empty() && mentions(sample.text, {"solution", "answer"});
  for (const Record& record : parsed.found.records) {
    std::string_view above = parsed.text.substr(0, record.whole.begin);
    above.remove_suffix(above.ends_with("\r\n") ? 2 : std::min<std::size_t>(above.size(), 1));
    touching += !only(above.substr(above.find_last_of("\r\n") + 1), " \t,;\"");
    has_labels |= layout.paired && count_line_ends(record.whole.in(parsed.text)) > 0;
  }
  layout.keeps_empty_rows = 2 * touching > parsed.found.records.size();
  layout.has_one_word_puzzles = std::ranges::none_of(parsed.evidence, count_line_ends);
  return !layout.has_one_word_puzzles || has_labels ? std::optional(layout) : std::nullopt;
}

std::optional<Layout> try_lines(const Sample& sample) {
  Layout layout{FileFormat::lines, sample.symbols, first_record_line(sample)};
  if (layout.start == npos) return std::nullopt;
  const ParsedSample parsed(layout, sample);
  if (parsed.evidence.empty()) return std::nullopt;
  layout.start = first_damaged_line(sample, layout.start, !parsed.found.variants.empty());
  if (const std::string_view first = trim(sample.text.substr(layout.start)); first.starts_with('<')) {
    layout.element = first.substr(0, first.find_first_of(" \t/>\r\n"));
  }
  return layout;
}

}  // namespace dlx::sudoku::text

// Detects a file's layout, by trying each size and format on the sample, likeliest first.
// If the file cannot be read, it says what to do.
#include "detect/detect.hpp"

#include <stdexcept>

#include "text/conversions.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::size_t first_window = 4096;
constexpr std::size_t last_window = 65536;

/// Whether the text begins with a JSON object, followed by another, by the end of a list, or by nothing.
bool begins_with_objects(std::string_view text) {
  text = trim(text, "[ \t\r\n");
  Members members;
  const ObjectScan scan = scan_object(text, members);
  return !members.empty() && scan.result == ObjectScan::whole &&
         only(trim(text.substr(scan.text.size())).substr(0, 1), "{,]");
}

std::optional<Layout> try_formats(const Sample& sample) {
  const auto first_to_fit = [&](std::initializer_list<std::optional<Layout> (*)(const Sample&)> attempts) {
    std::optional<Layout> layout;
    for (const auto attempt : attempts) {
      if (!layout) layout = attempt(sample);
    }
    return layout;
  };
  const std::optional<Syntax> syntax = sample.hints.syntax;
  if (sample.symbols.are_candidates() && !sample.symbols.are_marks()) {
    return syntax.value_or(Syntax::grid) == Syntax::grid ? try_drawn(sample) : std::nullopt;
  }
  if (syntax == Syntax::lines) return try_lines(sample);
  if (syntax == Syntax::csv) return first_to_fit({try_wide_table, try_table});
  if (syntax == Syntax::grid) return first_to_fit({try_drawn, try_lists});
  if (syntax == Syntax::json || begins_with_objects(sample.text)) return first_to_fit({try_json, try_lists});
  if (sample.symbols.are_marks()) return first_to_fit({try_json, try_table, try_lines});
  // A literal such as `[1, 2]` has commas too, and must not be taken for a table.
  const std::size_t mark = sample.text.find_first_of("[{,");
  const std::string_view before = trim(sample.text.substr(0, mark));
  const bool is_literal =
      mark != npos && sample.text[mark] != ',' &&
      (before.empty() || before.ends_with('=') || sample.text.substr(mark).starts_with("[]"));
  return is_literal ? first_to_fit({try_json, try_lists, try_wide_table, try_table, try_drawn, try_lines})
                    : first_to_fit({try_json, try_wide_table, try_table, try_lists, try_drawn, try_lines});
}

/// Whether the choice of column rests on more than what its content looks like, or there are no columns.
bool is_certain(const Layout& layout, const Hints& hints) {
  const std::string_view name = layout.name(layout.column);
  return layout.names.empty() || !hints.column.empty() || layout.solution_column || layout.has_variants ||
         suggests_puzzle(name);
}

/// The symbols to try, best first. Larger grids go before smaller ones, as a 16x16 row is as long as a 4x4
/// puzzle. Up to 9x9, symbols other than digits come last, since ordinary words would look like such grids.
std::vector<Symbols> symbols_to_try(std::string_view text, const Hints& hints) {
  const bool numbers = hints.symbols == "numbers";
  if (!hints.symbols.empty() && !numbers) return {Symbols::of(hints.symbols).with_blanks(hints.blanks)};
  std::vector<int> sizes{hints.size.value_or(9)};
  for (int size = hints.size ? 0 : Rules::max_size; size >= Rules::min_size; --size) {
    if (size != 9) sizes.push_back(size);
  }
  std::vector<Symbols> list;
  const std::optional<Symbols> from_solution =
      numbers || !hints.blanks.empty() ? std::nullopt : symbols_of_solution(text);
  if (from_solution && from_solution->size() == hints.size.value_or(from_solution->size())) {
    list.push_back(*from_solution);
  }
  for (const int size : sizes) {
    if (size == 9) list.push_back(Symbols::pencil_marks());
    list.push_back(
        (numbers || size <= 9 ? Symbols::numbers(size) : Symbols::any(size)).with_blanks(hints.blanks));
    if (size == 9) list.push_back(Symbols::marks().with_blanks(hints.blanks));
  }
  for (const int size : sizes) {
    if (size <= 9 && !numbers) list.push_back(Symbols::any(size).with_blanks(hints.blanks));
  }
  return list;
}

struct Match {
  Layout layout;
  bool is_convincing;  ///< There are clearly more valid records than malformed ones.
  bool is_final;       ///< Otherwise another size could still match better.
};

std::optional<Match> try_symbols(const Sample& sample) {
  std::optional<Layout> layout = try_formats(sample);
  if (!layout) return std::nullopt;
  const ParsedSample parsed(*layout, sample);
  const Records& found = parsed.found;
  const bool is_convincing = found.records.size() + found.variants.size() >= found.malformed.size() + 4;
  // Puzzles with their own rules match every size, so plain puzzles decide. Lines that were taken for titles
  // may be plain puzzles of another size.
  if (found.records.empty() && !found.variants.empty()) {
    layout->has_variants = true;
    return Match{*layout, is_convincing,
                 found.malformed.empty() && layout->start <= layout->header.size() + 2};
  }
  if (sample.hints.symbols.empty() && !sample.symbols.are_candidates()) {
    const std::optional<Symbols> inferred = infer_symbols(*layout, parsed, sample.hints);
    if (!inferred) return std::nullopt;
    // With the digits known, titles can be told from puzzles more exactly, so detect again. The second pass
    // allows for a typo in every puzzle.
    for (const bool accepts_damaged : {false, true}) {
      if (*inferred == sample.symbols || (accepts_damaged && layout)) break;
      layout = try_formats({sample.text, sample.at_end, *inferred, sample.hints, accepts_damaged});
    }
  }
  if (!layout) return std::nullopt;
  const bool is_outnumbered = layout->symbols.size() != 9 && found.records.size() < found.malformed.size();
  return Match{*layout, is_convincing,
               !found.records.empty() && !is_outnumbered && is_certain(*layout, sample.hints)};
}

bool have_same_syntax(const Layout& one, const Layout& other) {
  return one.format == other.format || (one.is_json() && other.is_json());
}

std::optional<Match> find_best_match(std::string_view text, bool at_end, const Hints& hints) {
  std::optional<Match> fallback;
  for (const Symbols& symbols : symbols_to_try(text, hints)) {
    if (text.size() + 1 < symbols.width() && (!symbols.are_classic() || find_variant(text).empty())) continue;
    try {
      std::optional<Match> match = try_symbols({text, at_end, symbols, hints, false});
      if (!match || (fallback && !have_same_syntax(fallback->layout, match->layout))) continue;
      if (match->is_final) return match;
      if (!fallback) fallback = std::move(match);
    } catch (const std::runtime_error&) {
      if (!fallback) throw;  // An error at a less likely size does not overrule an earlier match.
    }
  }
  return fallback;
}

/// Tries a short part of the sample first, and longer parts only if that has too few puzzles.
std::optional<Match> search_sample(std::string_view text, bool at_end, Hints hints) {
  // Records may be long, so the longest part extends to a line end, and past a header.
  std::size_t end = std::min(text.find('\n', std::max(last_window, text.find('\n') + 1)), text.size());
  for (std::size_t window = first_window; window < last_window && 2 * window < text.size(); window *= 4) {
    const std::string_view head = text.substr(0, std::min(text.find('\n', window), 2 * window) + 1);
    try {
      std::optional<Match> match = find_best_match(head, false, hints);
      if (!match || !match->is_convincing) continue;
      // A truncated object or quoted field could look like another format, so then only the size is kept.
      if (!contains(head, '"') && head.ends_with('\n')) return match;
      if (!match->layout.has_variants) hints.size = match->layout.symbols.size();
      end = std::min(end, 2 * last_window);
      break;
    } catch (const std::runtime_error&) {
      continue;  // More text may remove the ambiguity.
    }
  }
  return find_best_match(text.substr(0, end + 1), at_end && end + 1 >= text.size(), hints);
}

void refuse_large_grids(std::string_view text) {
  std::vector<std::size_t> widths;
  Lines lines(text);
  Cells words;
  while (const std::optional<std::string_view> line = lines.next()) {
    split_words(*line, Symbols(), words);
    const std::size_t width = words.size() == 1 ? words[0].size() : words.size();
    // A list of damaged 6x6 puzzles has such lines too, but not so many symbols.
    if (width > classic_cells || !only(*line, "0123456789.")) widths.push_back(width);
  }
  const auto lines_of = [&](std::size_t width) -> std::size_t { return std::ranges::count(widths, width); };
  for (std::size_t box = 6; box <= 12; ++box) {
    const std::size_t size = box * box;
    if (lines_of(size * size) > 0 || (size != classic_cells && 2 * lines_of(size) > size)) {
      refuse_input("this looks like a grid of size " + std::to_string(size) +
                   ", but 25 is the largest size that is supported");
    }
  }
}

void refuse_cell_objects(std::string_view text) {
  std::string compact(text);
  std::erase_if(compact, [](char byte) { return white_space.has(byte) || byte == '\\'; });
  if (contains(compact, "},{")) {
    refuse_input(
        "no JSON object holds a puzzle: write each grid as a string or a list of digits, not with an object "
        "for each cell");
  }
}

std::optional<Layout> find_layout(std::string_view text, SampleEnd sample_end, const Hints& hints) {
  const bool at_end = sample_end == SampleEnd::end_of_input;
  // Such a run of cells is too long for a record in any format, and trying each of them would take seconds.
  const bool is_one_run = text.size() > 1 << 16 && only(text, ".0123456789");
  const std::optional<Match> match = is_one_run ? std::nullopt : search_sample(text, at_end, hints);
  if (match) return match->layout;
  if (contains(text.substr(0, last_window), '\0')) {
    refuse_input("this is binary data, not text: save the puzzles as plain text, CSV or JSON");
  }
  refuse_large_grids(text);
  // A large grid with hardly any clues does not show its symbols, but its length shows its size.
  const std::string_view first_line = trim(text.substr(0, text.find('\n')));
  const auto size = static_cast<int>(size_with_cells(first_line.size()));
  const bool is_large = size > 9 && size <= Rules::max_size && is_grid(first_line, Symbols(size));
  const Symbols symbols = hints.symbols.empty()
                              ? Symbols(hints.size.value_or(is_large ? size : 9)).with_blanks(hints.blanks)
                              : symbols_to_try(text, hints)[0].for_grids();
  if (symbols.are_classic()) {
    if (auto layout = try_formats({text, at_end, Symbols::pencil_marks(), hints, true})) return layout;
  }
  if (auto layout = try_formats({text, at_end, symbols, hints, true})) return layout;
  if (at_end && is_link(first_line)) refuse_input(empty_link_message);
  if (sample_end != SampleEnd::paused) refuse_cell_objects(text);
  return sample_end == SampleEnd::size_limit ? std::optional(Layout{FileFormat::lines, symbols})
                                             : std::nullopt;
}

/// The length of the byte-order mark, comments and empty lines at the start of the text.
std::size_t preface_length(std::string_view text, const Symbols& symbols) {
  const std::size_t mark = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  Lines lines(text.substr(mark), false);
  std::size_t last = 0;  // The last such line is not counted, since a header may begin with `#`.
  for (auto line = lines.next(); line && (line->empty() || is_comment(*line, symbols)); line = lines.next()) {
    last = offset_in(text, *line) - mark;
  }
  return mark + last;
}

using namespace std::string_view_literals;

constexpr std::string_view utf16 = "this is UTF-16 text: save it as UTF-8, or use iconv -f utf-16 -t utf-8";

struct Signature {
  std::string_view bytes;  ///< With which a type of file begins.
  std::string_view message;
  const Conversion* to_csv = nullptr;
};

constexpr Signature signatures[]{
    {"\xFF\xFE\0\0"sv, "this is UTF-32 text: save it as UTF-8"},
    {"\0\0\xFE\xFF"sv, "this is UTF-32 text: save it as UTF-8"},
    {"\xFF\xFE", utf16},
    {"\xFE\xFF", utf16},
    {"\xD0\xCF\x11\xE0", "this is an Excel or Word file: save it as CSV"},
    {"PAR1\x15", "this is a Parquet file: export it as CSV", &parquet_to_csv},
    {"ARROW1", "this is an Arrow file: export it as CSV"},
    {"\x93NUMPY", "this is a NumPy file: export it as CSV", &npy_to_csv},
    {"MATLAB 5.0 MAT-file", "this is a MATLAB file: export it with writematrix"},
    {"MATLAB 7.3 MAT-file", "this is a MATLAB file: export it with writematrix"},
    {"\x89HDF", "this is an HDF5 file: export it as CSV"},
    {"SQLite format 3", "this is an SQLite database: export it as CSV"},
    {"%PDF-", "this is a PDF file: copy the puzzles into a text file"},
    {"{\\rtf", "this is rich text (RTF): save it as plain text"},
    {"\x89PNG", "this is a PNG image: type the puzzles into a text file"},
    {"\xFF\xD8\xFF", "this is a JPEG image: type the puzzles into a text file"},
    {"7z\xBC\xAF", "this is a 7-Zip archive: unpack it first"},
    {"Rar!\x1A", "this is a RAR archive: unpack it first"},
};

}  // namespace

void refuse_other_file_types(std::string_view text, const std::string& file) {
  for (const auto& [bytes, message, to_csv] : signatures) {
    if (!text.starts_with(bytes)) continue;
    if (to_csv == nullptr || file.empty()) refuse_input(message);
    refuse_input(std::string(message) + ", by running\n  " +
                 conversion_command(*to_csv, file, file + ".csv"));
  }
  constexpr std::size_t tar_offset = 257;
  if (contains(text.substr(0, tar_offset), '\0') && text.size() > tar_offset &&
      text.substr(tar_offset).starts_with("ustar")) {
    refuse_input("this is a tar archive: unpack it first, or use tar -xOf");
  }
  const auto zero_at = [&](std::size_t index) { return text[index] == '\0'; };
  if (text.size() >= 4 && zero_at(0) == zero_at(2) && zero_at(1) == zero_at(3) && zero_at(0) != zero_at(1)) {
    refuse_input(utf16);
  }
}

std::optional<Layout> detect_layout(std::string_view text, SampleEnd sample_end, const Hints& hints) {
  refuse_other_file_types(text, hints.file);
  const std::size_t preface = preface_length(text, Symbols::any(9).with_blanks(hints.blanks));
  std::optional<Layout> layout = find_layout(text.substr(preface), sample_end, hints);
  if (!layout) return std::nullopt;
  layout->start += preface;
  const std::string_view seen = text.substr(0, layout->start + last_window / 4);
  refine_layout({seen, sample_end == SampleEnd::end_of_input && seen == text, layout->symbols, hints, false},
                *layout);
  const bool names_stored_solution =
      hints.other_column == "solution" && (layout->paired || layout->has_variants);
  const bool names_other = !hints.other_column.empty() && !names_stored_solution;
  if ((names_other || needs_columns(hints)) && !layout->has_columns()) {
    refuse_input("a flag names a column, but the input has no columns: remove the flag, or use CSV or JSON");
  }
  return layout;
}

}  // namespace dlx::sudoku::text

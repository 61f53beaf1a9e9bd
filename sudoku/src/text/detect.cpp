// Settles a file's layout by trial: each size and form in order of likelihood, until one reads a puzzle.
#include <algorithm>
#include <array>
#include <dlx/sudoku/rules.hpp>
#include <stdexcept>

#include "text/forms.hpp"
#include "text/trials.hpp"

namespace dlx::sudoku::text {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t first_window = 4096;
constexpr std::size_t last_window = 65536;

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view message;
};

constexpr std::string_view utf16 = "this is UTF-16 text: save it as UTF-8, or use iconv -f utf-16 -t utf-8";
constexpr std::array foreign_forms{
    Signature{0, "\xFF\xFE\0\0"sv, "this is UTF-32 text: save it as UTF-8"},
    Signature{0, "\0\0\xFE\xFF"sv, "this is UTF-32 text: save it as UTF-8"},
    Signature{0, "\xFF\xFE", utf16},
    Signature{0, "\xFE\xFF", utf16},
    Signature{0, "\xD0\xCF\x11\xE0", "this is an Excel or Word file: save it as CSV"},
    Signature{0, "PAR1\x15", "this is a Parquet file: export it as CSV"},
    Signature{0, "ARROW1", "this is an Arrow file: export it as CSV"},
    Signature{0, "\x93NUMPY", "this is a NumPy file: export it with numpy.savetxt"},
    Signature{0, "SQLite format 3", "this is an SQLite database: export it as CSV"},
    Signature{0, "%PDF-", "this is a PDF file, not text"},
    Signature{0, "{\\rtf", "this is rich text (RTF): save it as plain text"},
    Signature{0, "\x89PNG", "this is a PNG image, not text"},
    Signature{0, "\xFF\xD8\xFF", "this is a JPEG image, not text"},
    Signature{0, "7z\xBC\xAF", "this is a 7-Zip archive: unpack it first"},
    Signature{0, "Rar!\x1A", "this is a RAR archive: unpack it first"},
    Signature{257, "ustar", "this is a tar archive: unpack it first, or use tar -xOf"},
};

void refuse_foreign_forms(std::string_view text) {
  for (const Signature& form : foreign_forms) {
    if (text.substr(std::min(form.offset, text.size())).starts_with(form.bytes) &&
        (form.offset == 0 || contains(text.substr(0, form.offset), '\0'))) {
      throw std::runtime_error(std::string(form.message));
    }
  }
  const auto zero_at = [&](std::size_t index) { return text[index] == '\0'; };
  if (text.size() >= 4 && zero_at(0) == zero_at(2) && zero_at(1) == zero_at(3) && zero_at(0) != zero_at(1)) {
    throw std::runtime_error(std::string(utf16));
  }
}

/// What a layout reads from the trial's text.
struct Reading {
  Reading(const Layout& layout, const Trial& trial) : text(trial.text.substr(layout.start)) {
    Cut cut;
    cut_records(layout, text, trial.at_end, cut);
    read_records(layout, text.substr(0, cut.size), cut, found);
    for (const Record& record : found.records) evidence.push_back(record.whole.in(text));
    if (!trial.damaged_will_do) return;
    for (const Malformed& bad : found.malformed) evidence.push_back(bad.record.whole.in(text));
  }

  template <class Predicate>
  [[nodiscard]] bool any(Predicate predicate) const {
    return std::any_of(evidence.begin(), evidence.end(), predicate);
  }

  std::string_view text;
  Records found;
  std::vector<std::string_view> evidence;  ///< The records that speak for the layout.
};

std::optional<Layout> try_arrays(const Trial& trial) {
  if (trial.text.find_first_of("[{(") == npos) return std::nullopt;
  const Layout layout{Form::arrays, trial.symbols};
  const Reading reading(layout, trial);
  const auto is_list = [&](std::string_view record) {
    return contains("[{(", record[0]) && tally_cells(record, trial.symbols).cells > trial.symbols.cells() / 8;
  };
  if (reading.any(is_list)) return layout;

  // One list of strings; several would be rows, each with its own fields.
  const std::size_t open = trial.text.find('[');
  if (reading.evidence.empty() || open == npos || open != trial.text.rfind('[')) return std::nullopt;
  const std::string_view items = trim(trial.text.substr(open + 1));
  if (!items.starts_with('"') && !items.starts_with('\'')) return std::nullopt;
  return Layout{Form::strings, trial.symbols};
}

std::optional<Layout> try_drawn(const Trial& trial) {
  Layout layout{Form::drawn, trial.symbols};
  const Reading reading(layout, trial);
  std::size_t touching = 0;
  for (const Record& record : reading.found.records) {
    std::string_view above = reading.text.substr(0, record.whole.begin);
    above.remove_suffix(above.ends_with("\r\n") ? 2 : std::min<std::size_t>(above.size(), 1));
    touching += !only(above.substr(above.find_last_of("\r\n") + 1), " \t,;\"");
  }
  layout.packed = 2 * touching > reading.found.records.size();
  const auto is_grid = [](std::string_view record) { return count_line_ends(record) > 0; };
  return reading.any(is_grid) ? std::optional(layout) : std::nullopt;
}

std::optional<Layout> try_lines(const Trial& trial) {
  Layout layout{Form::lines, trial.symbols, first_record_line(trial)};
  if (layout.start == npos || Reading(layout, trial).evidence.empty()) return std::nullopt;
  if (const std::string_view first = trim(trial.text.substr(layout.start)); first.starts_with('<')) {
    layout.element = first.substr(0, first.find_first_of(" \t/>\r\n"));
  }
  return layout;
}

std::optional<Layout> try_forms(const Trial& trial) {
  if (std::optional<Layout> layout = try_objects(trial)) return layout;
  const bool one_a_line = trial.symbols.are_candidates();
  // The commas of a literal are not a table's.
  const bool is_literal = trim(trial.text).find_first_of("[{") == 0;
  if (std::optional<Layout> layout = is_literal && !one_a_line ? try_arrays(trial) : std::nullopt)
    return layout;
  if (std::optional<Layout> layout = one_a_line ? std::nullopt : try_spread_table(trial)) return layout;
  if (std::optional<Layout> layout = try_table(trial)) return layout;
  if (std::optional<Layout> layout = one_a_line ? std::nullopt : try_arrays(trial)) return layout;
  if (std::optional<Layout> layout = one_a_line ? std::nullopt : try_drawn(trial)) return layout;
  return try_lines(trial);
}

/// Which symbols the puzzles of a large grid use, or nothing if they are too few for that size.
std::optional<Symbols> infer_symbols(const Layout& layout, const Trial& trial) {
  const auto size = static_cast<std::size_t>(layout.symbols.size());
  const Reading reading(layout, trial);
  std::string seen;
  bool zero_is_rare = true;
  Cells cells;
  for (const Record& record : reading.found.records) {
    locate_cells(layout, record.puzzle.in(reading.text), cells);
    zero_is_rare &= static_cast<std::size_t>(std::count(cells.begin(), cells.end(), "0")) <= size + 3;
    for (const std::string_view cell : cells) {
      if (cell.size() > 1 && is_digit(cell[0])) return Symbols::numbers(layout.symbols.size());
      const char character = cell.size() == 1 ? cell[0] : '.';
      if (!contains(seen, character)) seen += character;
    }
  }
  const auto symbols_seen = static_cast<std::size_t>(std::count_if(
      seen.begin(), seen.end(), [](char character) { return !contains(".0-_*xX", character); }));
  if (2 * symbols_seen < size && !trial.hints.size) return std::nullopt;

  std::vector<std::string_view> fitting;
  for (const std::string_view alphabet :
       {"123456789ABCDEFGHIJKLMNOP"sv, "0123456789ABCDEFGHIJKLMNO"sv, "ABCDEFGHIJKLMNOPQRSTUVWXY"sv,
        "123456789abcdefghijklmnop"sv, "0123456789abcdefghijklmno"sv, "abcdefghijklmnopqrstuvwxy"sv}) {
    const std::string_view symbols = alphabet.substr(0, size);
    if (!only(seen, CharacterSet(std::string(symbols) + ".0-_*xX")) || (symbols[0] == '0' && !zero_is_rare))
      continue;
    if (symbols[0] == '0' && contains(seen, '0')) return Symbols::of(symbols);
    fitting.push_back(symbols);
  }
  if (fitting.size() == 1 || symbols_seen == 0) return Symbols::of(fitting[0]);
  if (symbols_seen > size + 2) return std::nullopt;  // Prose.
  throw std::runtime_error("the opening puzzles of size " + std::to_string(size) +
                           " leave their symbols in doubt: list them in order with --symbols");
}

/// The symbols to try, best first. Larger grids go before smaller: a 16x16 row is as long as a 4x4 puzzle.
std::vector<Symbols> symbols_to_try(const Hints& hints) {
  const bool numbers = hints.symbols == "numbers";
  if (!hints.symbols.empty() && !numbers) return {Symbols::of(hints.symbols)};
  const auto for_size = [&](int size) {
    return numbers || size <= 9 ? Symbols::numbers(size) : Symbols::any(size);
  };
  std::vector<Symbols> list{for_size(hints.size.value_or(9))};
  if (list[0].size() == 9) list.push_back(Symbols::candidates());
  for (int size = Rules::max_size; size >= Rules::min_size && !hints.size; --size) {
    if (size != 9) list.push_back(for_size(size));
  }
  return list;
}

std::optional<Layout> find_sound_layout(std::string_view text, bool at_end, const Hints& hints) {
  for (const Symbols& symbols : symbols_to_try(hints)) {
    if (text.size() + 1 < symbols.width()) continue;
    const Trial trial{text, at_end, symbols, hints, false};
    std::optional<Layout> layout = try_forms(trial);
    if (!layout) continue;
    if (symbols.size() <= 9 || !hints.symbols.empty()) return layout;
    if (const std::optional<Symbols> inferred = infer_symbols(*layout, trial)) {
      // Titles are told from puzzles afresh, now that not every letter is a digit.
      if ((layout = try_forms({text, at_end, *inferred, hints, false}))) return layout;
    }
  }
  return std::nullopt;
}

std::optional<Layout> find_layout(std::string_view text, Opening extent, const Hints& hints) {
  const bool at_end = extent == Opening::whole;
  // Part of an object or quoted field could pass for some other form, so those are seen at length.
  const std::string_view head = text.substr(0, first_window);
  std::size_t window = contains(head, '"') ? last_window : first_window;
  for (;; window *= 4) {
    const std::size_t line_end = text.find('\n', window);
    const std::string_view seen = text.substr(0, line_end == npos ? window : line_end + 1);
    const bool sees_all = seen.size() == text.size();
    if (auto layout = find_sound_layout(seen, at_end && sees_all, hints)) return layout;
    if (sees_all || window >= last_window) break;
  }
  if (contains(text.substr(0, window), '\0')) throw std::runtime_error("this is binary data, not text");
  const Symbols first = symbols_to_try(hints)[0];
  const Symbols symbols = hints.symbols.empty() ? Symbols(first.size()) : first;
  if (auto layout = try_forms({text, at_end, symbols, hints, true})) return layout;
  return extent == Opening::ample ? std::optional(Layout{Form::lines, symbols}) : std::nullopt;
}

/// The length of the byte-order mark, comments and empty lines that open the text.
std::size_t preface_length(std::string_view text) {
  const std::size_t mark = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  Lines lines(text.substr(mark), false);
  std::size_t last = 0;  // The last of them stays, since a header may begin with `#`.
  for (auto line = lines.next(); line && (line->empty() || is_comment(*line)); line = lines.next()) {
    last = offset_in(text, *line) - mark;
  }
  return mark + last;
}

}  // namespace

std::optional<Layout> detect_layout(std::string_view opening, Opening extent, const Hints& hints) {
  refuse_foreign_forms(opening);
  const std::size_t preface = preface_length(opening);
  std::optional<Layout> layout = find_layout(opening.substr(preface), extent, hints);
  if (!layout) return std::nullopt;
  layout->start += preface;
  if (layout->form != Form::table && !layout->is_json() && !hints.column.empty() && hints.column != "1") {
    throw std::runtime_error("--column needs a table or JSON objects, and this is neither");
  }
  return layout;
}

}  // namespace dlx::sudoku::text

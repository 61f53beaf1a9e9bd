// Detects tables: their separator, titles and header, and any wide grids, which have a column for each cell.
#include <tuple>

#include "detect/detect.hpp"

namespace dlx::sudoku::text {
namespace {

std::vector<std::string> column_names(const Fields& header) {
  std::vector<std::string> names;
  for (const std::string_view field : header) names.emplace_back(trim(field_value(field)));
  return names;
}

/// The sample, split at one separator.
struct TableSample {
  struct Row {
    std::string text;
    Fields fields;
    std::size_t end;
  };

  char separator = ',';
  std::vector<Row> titles;  ///< The rows above the first record.
  std::vector<ColumnCounts> columns;
  std::size_t start = npos;  ///< Where the first record begins.
  bool has_two_grids_in_a_row = false;
  std::size_t narrowest = npos;  ///< The fewest fields in a record, not counting empty ones at its end.

  /// How well the separator fits. Puzzles count only if it separates them from something.
  [[nodiscard]] std::size_t score() const {
    std::size_t total = 0;
    for (const ColumnCounts& column : columns) total += 4 * column.valid() + column.damaged;
    return columns.size() > 1 ? total : 0;
  }
};

/// Whether a row above the first record could be the header, which may begin with `#` or `#id`.
bool may_be_header(std::string_view row, const Fields& fields, char separator, const Symbols& symbols) {
  if (trim(row).starts_with('<') && fields.size() == 1) return false;
  return !is_comment(row, symbols) || (fields.size() > 1 && !contains(fields[0], ' ') && separator != ' ');
}

TableSample split_table(const Sample& sample, std::size_t first_record, char separator) {
  TableSample result{separator, {}, {}};
  Lines lines(sample.text, sample.at_end);
  Fields fields;
  for (std::size_t records = 0; records < sampled_rows;) {
    const std::optional<std::string_view> row = next_row(lines, separator, fields);
    if (!row) break;
    const bool is_title = lines.position() <= first_record;
    const bool is_counted =
        is_title ? may_be_header(*row, fields, separator, sample.symbols) : !is_comment(*row, sample.symbols);
    if (filled_width(fields) == 0 || !is_counted) continue;
    if (is_title) {
      result.titles.push_back({std::string(*row), fields, lines.position()});
      continue;
    }
    if (records++ == 0) result.start = offset_in(sample.text, *row);
    result.columns.resize(std::max(result.columns.size(), fields.size()));
    result.narrowest = std::min(result.narrowest, filled_width(fields));
    int grids = 0;
    for (std::size_t index = 0; index < fields.size(); ++index) {
      grids += result.columns[index].add(field_content(fields[index]), sample.symbols);
    }
    result.has_two_grids_in_a_row |= grids > 1;
  }
  // R writes no header for its column of row names, so each name in the header is one column too early.
  if (TableSample::Row* last = result.titles.empty() ? nullptr : &result.titles.back();
      last && last->fields.size() + 1 == result.narrowest && !result.columns[0].holds_grids() &&
      ((last->text.starts_with('"') && sample.text[result.start] == '"') ||
       is_puzzle_name(last->fields[0]))) {
    last->text = std::string("\"\"") + separator + last->text;
    last->fields.insert(last->fields.begin(), "");
  }
  return result;
}

bool names_the_puzzle(const TableSample::Row& row, const TableSample& table, const Hints& hints) {
  const auto is_name = [&](std::string_view field) {
    const std::string_view name = field_content(field);
    return is_puzzle_name(name) || (name == hints.column && !only(name, "0123456789"));
  };
  const bool is_numbered = table.separator == ' ' && only(row.fields.back(), "#0123456789");
  const bool is_title = is_numbered || (filled_width(row.fields) == 1 &&
                                        (row.text.starts_with("Sudoku") || row.text == "Puzzles"));
  const bool fits_width = table.separator == ' '
                              ? row.fields.size() == table.columns.size()
                              : table.narrowest == npos || row.fields.size() >= table.narrowest;
  return !is_title && fits_width && std::ranges::any_of(row.fields, is_name);
}

/// Whether a row has a word above each column. The first may be nameless, as a pandas index is.
bool labels_every_column(const TableSample::Row& row, const TableSample& table) {
  if (table.separator == ' ' || table.columns.size() < 2 || row.fields.size() != table.columns.size()) {
    return false;
  }
  for (std::size_t index = 1; index < row.fields.size(); ++index) {
    const ColumnCounts& column = table.columns[index];
    const bool is_used = column.valid() + column.damaged + column.others > 0;
    if (is_used && only(field_content(row.fields[index]), "0123456789.-")) return false;
  }
  return filled_width(row.fields) > 1;
}

const TableSample::Row* find_header(const TableSample& table, const Hints& hints) {
  for (const bool by_name : {true, false}) {
    for (auto row = table.titles.rbegin(); row != table.titles.rend(); ++row) {
      if (by_name ? names_the_puzzle(*row, table, hints) : labels_every_column(*row, table)) return &*row;
    }
  }
  return nullptr;
}

std::string_view first_line(std::string_view text) { return text.substr(0, text.find_first_of("\r\n")); }

/// Whether this is CSV or TSV with a header, in which some column holds puzzles within prose. Other
/// separators are too common in prose for that to show a table.
bool has_column_of_prompts(const TableSample& table, const TableSample::Row* header) {
  const auto has_prompts = [](const ColumnCounts& column) { return column.prompts > 0; };
  return contains(",\t", table.separator) && header != nullptr && header->fields.size() > 1 &&
         std::ranges::any_of(table.columns, has_prompts);
}

TableSample split_at_best_separator(const Sample& sample, std::size_t first_record) {
  TableSample best = split_table(sample, first_record, ',');
  const auto rank = [&](const TableSample& table) {
    const TableSample::Row* header = find_header(table, sample.hints);
    const std::size_t names = header == nullptr ? 0 : header->fields.size();
    // Splitting prose or padding at spaces makes many fields, so at most two such names count.
    const bool is_spaced = table.separator == ' ';
    const bool is_named =
        !is_spaced && names > 1 && table.score() > 0 && names_the_puzzle(*header, table, sample.hints);
    return std::tuple(is_named || has_column_of_prompts(table, header), table.score(),
                      is_spaced ? std::min<std::size_t>(names, 2) : names);
  };
  const std::string_view records = sample.text.substr(std::min(first_record, sample.text.size()));
  const bool begins_with_link = is_link(first_line(records));
  for (const char separator : {'\t', ';', '|', ' ', ':'}) {
    if (!contains(sample.text, separator) || (separator == ':' && begins_with_link)) continue;
    TableSample other = split_table(sample, first_record, separator);
    if (rank(other) > rank(best)) best = std::move(other);
  }
  return best;
}

/// Where the first quoted field begins that holds a grid over several lines, or npos.
std::size_t first_quoted_grid(const Sample& sample) {
  for (std::size_t open = sample.text.find('"'), end = 0; open != npos; open = sample.text.find('"', end)) {
    end = after_quoted(sample.text, open);
    const std::string_view field = sample.text.substr(open, end - open);
    if (end == npos || count_line_ends(field) == 0) continue;
    // NumPy wraps a long array anywhere, and not only after a row.
    if (!find_grids(field, sample.symbols).empty() || is_grid(field, sample.symbols)) return open;
  }
  return npos;
}

/// A column's name, taken apart: `r1c2` is "rc" and 12.
struct CellName {
  explicit CellName(std::string_view field) {
    for (const char character : field_content(field)) (is_digit(character) ? digits : letters) += character;
  }

  /// pandas calls its index "Unnamed: 0" on reading it back.
  [[nodiscard]] bool is_numbered() const { return !digits.empty() && !letters.starts_with("Unnamed"); }

  [[nodiscard]] bool precedes(const CellName& next) const {
    if (letters != next.letters) return digits == next.digits && letters < next.letters;
    return digits.size() != next.digits.size() ? digits.size() < next.digits.size() : digits < next.digits;
  }

  friend bool operator==(const CellName&, const CellName&) = default;

  std::string letters;
  std::string digits;
};

/// Whether the names increase along each row of a grid. A puzzle's cells and shuffled columns do not.
bool name_cells_in_order(std::span<const CellName> names, std::size_t size) {
  for (std::size_t cell = 1; cell < names.size(); ++cell) {
    if (cell % size == 0 ? names[cell] == names[cell - size] : !names[cell - 1].precedes(names[cell])) {
      return false;
    }
  }
  return true;
}

/// Numbered names must make up whole grids: with one too many, it is not known which to leave out.
std::vector<std::size_t> wide_grids_by_header(const Fields& header, const Symbols& symbols) {
  const std::vector<CellName> names(header.begin(), header.end());
  std::vector<std::size_t> wide_grids;
  for (std::size_t begin = 0, end = 0; begin < names.size(); begin = ++end) {
    while (end < names.size() && names[end].is_numbered()) ++end;
    if ((end - begin) % symbols.cells() != 0) continue;
    for (; begin < end; begin += symbols.cells()) {
      const auto grid = std::span(names).subspan(begin, symbols.cells());
      if (!name_cells_in_order(grid, static_cast<std::size_t>(symbols.size()))) return {};
      wide_grids.push_back(begin);
    }
  }
  return wide_grids;
}

/// Whether the first fields of `rows` count upward as ids do, over more rows than cells would by chance.
bool are_numbered(std::string_view rows, char separator) {
  constexpr std::size_t rows_needed = 4;
  Lines lines(rows);
  std::optional<std::uint64_t> previous;
  while (lines.count() < rows_needed) {
    const std::string_view row = trim(lines.next().value_or(""));
    const auto id = to_number<std::uint64_t>(field_content(row.substr(0, row.find(separator))));
    if (!id || (previous && *id != *previous + 1)) return false;
    previous = id;
  }
  return true;
}

/// Without a header, a row must be exactly two grids, or an id and whole grids, or have its cells start at
/// the column that the user gave.
std::vector<std::size_t> wide_grids_without_header(const Fields& row, char separator, const Sample& sample) {
  const std::size_t cells = sample.symbols.cells();
  const std::string& hint = sample.hints.column;
  const auto is_cell = [&](std::string_view field) {
    return sample.symbols.digit(field_content(field)) != not_a_cell;
  };
  const std::string_view rows = sample.text.substr(offset_in(sample.text, row[0]));
  // A field such as "Puzzle 1: 4" may end in the first cell.
  const auto is_punctuation = [](char byte) { return punctuation.has(byte); };
  const bool is_name = !is_cell(row[0]) && std::ranges::none_of(field_content(row[0]), is_punctuation);
  const bool has_id = row.size() % cells == 1 && (is_name || are_numbered(rows, separator));
  const std::size_t number = to_number<std::size_t>(hint).value_or(has_id ? 2 : 1);
  const bool needs_two = hint.empty() && !has_id;
  if (number == 0 || number > row.size() || (needs_two && row.size() != 2 * cells)) return {};
  std::vector<std::size_t> wide_grids;
  for (std::size_t begin = number - 1; begin + cells <= row.size(); begin += cells) {
    if (!std::ranges::all_of(std::span(row).subspan(begin, cells), is_cell)) break;
    wide_grids.push_back(begin);
  }
  return needs_two && wide_grids.size() != 2 ? std::vector<std::size_t>() : wide_grids;
}

/// Sets the layout's wide grids from a line that is the header or the first row.
bool find_wide_grids(std::string_view line, const Sample& sample, Layout& layout) {
  Fields fields;
  for (const char separator : {',', '\t', ';', ' '}) {
    split_fields(line, separator, fields);
    if (fields.size() < sample.symbols.cells()) continue;
    layout.separator = separator;
    layout.wide_grids = wide_grids_by_header(fields, sample.symbols);
    if (layout.wide_grids.empty()) {
      layout.wide_grids = wide_grids_without_header(fields, separator, sample);
      layout.row_width = fields.size();
    } else {
      layout.header = line;
      layout.row_width = filled_width(fields);
      layout.names = column_names(fields);
    }
    return !layout.wide_grids.empty();
  }
  return false;
}

std::vector<ColumnCounts> count_wide_columns(const Layout& layout, const Sample& sample) {
  std::vector<ColumnCounts> columns(layout.row_width);
  Lines lines(sample.text.substr(layout.start), sample.at_end);
  Fields fields;
  for (std::size_t rows = 0; rows < sampled_rows; ++rows) {
    const std::optional<std::string_view> row = next_row(lines, layout.separator, fields);
    if (!row) break;
    if (is_comment(*row, sample.symbols) || filled_width(fields) == 0) continue;
    for (std::size_t column = 0; column < columns.size();) {
      columns[column].add(row_content(layout, fields, column), sample.symbols);
      column += layout.begins_wide_grid(column) ? sample.symbols.cells() : 1;
    }
  }
  return columns;
}

}  // namespace

std::optional<Layout> try_table(const Sample& sample) {
  const std::size_t first_record = std::min(first_record_line(sample), first_quoted_grid(sample));
  if (first_record == npos && !(sample.accepts_damaged && sample.at_end)) return std::nullopt;
  // The rows of a drawn grid are not titles.
  const auto above =
      try_drawn({sample.text.substr(0, first_record), true, sample.symbols, sample.hints, false});
  if (above && !sample.hints.syntax) return std::nullopt;
  TableSample table = split_at_best_separator(sample, first_record);
  const TableSample::Row* header = find_header(table, sample.hints);
  // A label such as "Puzzle:" above the first of several labelled pairs is not a header.
  const bool may_be_label = header != nullptr && header->fields.size() == 1 && !sample.hints.syntax;
  if (may_be_label && try_drawn(sample).value_or(Layout()).paired) return std::nullopt;
  const auto fits = [&](const ColumnCounts& column) { return sample.fits(column); };
  const bool accepts_header_alone =
      sample.accepts_damaged && header != nullptr && !trim(sample.text.substr(header->end)).empty();
  if (std::ranges::none_of(table.columns, fits) && !accepts_header_alone &&
      !has_column_of_prompts(table, header)) {
    return std::nullopt;
  }

  Layout layout{FileFormat::table, sample.symbols, table.start};
  layout.separator = table.separator;
  if (header != nullptr) {
    layout.start = header->end;
    layout.header = header->text;
    layout.names = column_names(header->fields);
    table.columns.resize(layout.names.size());
  } else if (sample.hints.column.empty() && !sample.hints.syntax) {
    if (!table.has_two_grids_in_a_row || trim(sample.text.substr(table.start)).starts_with('<')) {
      return std::nullopt;
    }
    // If the line has a puzzle with its own rules, one column alone would lose some of its rules or givens.
    const std::string_view row = first_line(sample.text.substr(table.start));
    if (const std::string_view variant = find_variant(row);
        !variant.empty() &&
        (contains(variant, table.separator) || find_puzzle(row, sample.symbols).has_second_puzzle)) {
      return std::nullopt;
    }
    if (std::ranges::count_if(table.columns, &ColumnCounts::holds_grids) < 2) return std::nullopt;
  }
  if (header == nullptr) layout.start = first_damaged_line(sample, layout.start, false);
  return choose_columns(table.columns, sample.hints, layout) ? std::optional(layout) : std::nullopt;
}

std::optional<Layout> try_wide_table(const Sample& sample) {
  // A header of numbers looks like a record, so the line to find is the first record or is above it.
  const std::size_t first_record = first_record_line(sample);
  Layout layout{FileFormat::table, sample.symbols};
  Lines lines(sample.text, sample.at_end);
  for (;;) {
    layout.start = lines.position();
    const std::optional<std::string_view> line = lines.next();
    if (!line || layout.start > first_record) return std::nullopt;
    if (!is_comment(*line, sample.symbols) && find_wide_grids(*line, sample, layout)) break;
  }
  if (!layout.header.empty()) layout.start = lines.position();

  std::vector<ColumnCounts> columns = count_wide_columns(layout, sample);
  const auto has_valid_grid = [&](std::size_t column) { return columns[column].valid() > 0; };
  if (std::ranges::none_of(layout.wide_grids, has_valid_grid)) {
    if (!sample.accepts_damaged || layout.header.empty()) return std::nullopt;
    layout.column = layout.wide_grids[0];
    return layout;
  }
  return choose_columns(columns, sample.hints, layout) ? std::optional(layout) : std::nullopt;
}

}  // namespace dlx::sudoku::text

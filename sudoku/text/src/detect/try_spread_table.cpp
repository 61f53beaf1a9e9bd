// Recognises tables with a column for each cell. Such a run of columns is a spread.
#include "detect/detect.hpp"

namespace dlx::sudoku::text {
namespace {

/// A column's name, taken apart: `r1c2` is "rc" and 12.
struct CellName {
  explicit CellName(std::string_view field) {
    for (const char character : field_content(field)) (is_digit(character) ? digits : stem) += character;
  }

  /// pandas calls its index "Unnamed: 0" on reading it back.
  [[nodiscard]] bool is_numbered() const { return !digits.empty() && !stem.starts_with("Unnamed"); }

  [[nodiscard]] bool precedes(const CellName& next) const {
    if (stem != next.stem) return digits == next.digits && stem < next.stem;
    return digits.size() != next.digits.size() ? digits.size() < next.digits.size() : digits < next.digits;
  }

  friend bool operator==(const CellName&, const CellName&) = default;

  std::string stem;
  std::string digits;
};

/// Whether the names rise along each row of a grid, as no puzzle's cells and no shuffled columns do.
bool name_cells_in_order(std::span<const CellName> names, std::size_t size) {
  for (std::size_t cell = 1; cell < names.size(); ++cell) {
    if (cell % size == 0 ? names[cell] == names[cell - size] : !names[cell - 1].precedes(names[cell])) {
      return false;
    }
  }
  return true;
}

/// Numbered names must fill whole grids: with one to spare, it is not known which to leave out.
std::vector<std::size_t> named_spreads(const Fields& header, const Symbols& symbols) {
  const std::vector<CellName> names(header.begin(), header.end());
  std::vector<std::size_t> spreads;
  for (std::size_t begin = 0, end = 0; begin < names.size(); begin = ++end) {
    while (end < names.size() && names[end].is_numbered()) ++end;
    if ((end - begin) % symbols.cells() != 0) continue;
    for (; begin < end; begin += symbols.cells()) {
      const auto grid = std::span(names).subspan(begin, symbols.cells());
      if (!name_cells_in_order(grid, static_cast<std::size_t>(symbols.size()))) return {};
      spreads.push_back(begin);
    }
  }
  return spreads;
}

/// Whether the first fields of `rows` count up as ids do, for longer than the first cells of puzzles would.
bool are_numbered(std::string_view rows, char separator) {
  constexpr std::size_t convincing = 4;
  Lines lines(rows);
  std::optional<std::uint64_t> previous;
  while (lines.count() < convincing) {
    const std::string_view row = trim(lines.next().value_or(""));
    const auto id = to_number<std::uint64_t>(field_content(row.substr(0, row.find(separator))));
    if (!id || (previous && *id != *previous + 1)) return false;
    previous = id;
  }
  return true;
}

/// Without a header, a row must be exactly two grids, or an id and whole grids, or have its cells from the
/// column that the user gave.
std::vector<std::size_t> bare_spreads(const Fields& row, char separator, const Trial& trial) {
  const std::size_t cells = trial.symbols.cells();
  const std::string& hint = trial.hints.column;
  const auto is_cell = [&](std::string_view field) {
    return trial.symbols.digit(field_content(field)) != not_a_cell;
  };
  const std::string_view rows = trial.text.substr(offset_in(trial.text, row[0]));
  // A field such as "Puzzle 1: 4" may end in the first cell.
  const bool is_name = !is_cell(row[0]) && std::ranges::none_of(field_content(row[0]), [](char byte) {
    return punctuation.has(byte);
  });
  const bool has_id = row.size() % cells == 1 && (is_name || are_numbered(rows, separator));
  const std::size_t number = to_number<std::size_t>(hint).value_or(has_id ? 2 : 1);
  const bool needs_two = hint.empty() && !has_id;
  if (number == 0 || number > row.size() || (needs_two && row.size() != 2 * cells)) return {};
  std::vector<std::size_t> spreads;
  for (std::size_t begin = number - 1; begin + cells <= row.size(); begin += cells) {
    const auto grid = std::span(row).subspan(begin, cells);
    if (!std::all_of(grid.begin(), grid.end(), is_cell)) break;
    spreads.push_back(begin);
  }
  return needs_two && spreads.size() != 2 ? std::vector<std::size_t>() : spreads;
}

/// Settles the spreads from a line that is the header or the first row.
bool find_spreads(std::string_view line, const Trial& trial, Layout& layout) {
  Fields fields;
  for (const char separator : {',', '\t', ';', ' '}) {
    split_fields(line, separator, fields);
    if (fields.size() < trial.symbols.cells()) continue;
    layout.separator = separator;
    layout.spreads = named_spreads(fields, trial.symbols);
    if (layout.spreads.empty()) {
      layout.spreads = bare_spreads(fields, separator, trial);
      layout.row_width = fields.size();
    } else {
      layout.header = line;
      layout.row_width = filled_width(fields);
      for (const std::string_view field : fields) layout.names.emplace_back(trim(field_value(field)));
    }
    return !layout.spreads.empty();
  }
  return false;
}

std::vector<ColumnCensus> survey_spreads(const Layout& layout, const Trial& trial) {
  std::vector<ColumnCensus> columns(layout.row_width);
  Lines lines(trial.text.substr(layout.start), trial.at_end);
  Fields fields;
  for (std::size_t rows = 0; rows < rows_surveyed; ++rows) {
    const std::optional<std::string_view> row = next_row(lines, layout.separator, fields);
    if (!row) break;
    if (is_comment(*row, trial.symbols) || filled_width(fields) == 0) continue;
    for (std::size_t column = 0; column < columns.size();) {
      columns[column].add(row_content(layout, fields, column), trial.symbols);
      column += layout.begins_spread(column) ? trial.symbols.cells() : 1;
    }
  }
  return columns;
}

}  // namespace

std::optional<Layout> try_spread_table(const Trial& trial) {
  // A header of numbers passes for a record, so the line sought is the first record or lies above it.
  const std::size_t first_record = first_record_line(trial);
  Layout layout{Form::table, trial.symbols};
  Lines lines(trial.text, trial.at_end);
  for (;;) {
    layout.start = lines.position();
    const std::optional<std::string_view> line = lines.next();
    if (!line || layout.start > first_record) return std::nullopt;
    if (!is_comment(*line, trial.symbols) && find_spreads(*line, trial, layout)) break;
  }
  if (!layout.header.empty()) layout.start = lines.position();

  std::vector<ColumnCensus> columns = survey_spreads(layout, trial);
  const auto is_sound = [&](std::size_t column) { return columns[column].sound() > 0; };
  if (std::none_of(layout.spreads.begin(), layout.spreads.end(), is_sound)) {
    if (!trial.damaged_will_do || layout.header.empty()) return std::nullopt;
    layout.column = layout.spreads[0];
    return layout;
  }
  return choose_columns(columns, trial.hints, layout) ? std::optional(layout) : std::nullopt;
}

}  // namespace dlx::sudoku::text

// Recognises tables: their separator, titles and header.
#include <algorithm>
#include <stdexcept>

#include "text/detect/columns.hpp"
#include "text/detect/trials.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// The opening of a file, split at one separator.
struct Survey {
  struct Row {
    std::string_view text;
    Fields fields;
    std::size_t end;
  };

  char separator = ',';
  std::vector<Row> titles;  ///< The rows above the first record.
  std::vector<ColumnCensus> columns;
  bool has_two_grids_in_a_row = false;
  std::size_t narrowest = npos;  ///< The fewest fields in a record, not counting empty ones at its end.

  /// Puzzles count only if the separator set them apart from something.
  [[nodiscard]] std::size_t score() const {
    std::size_t total = 0;
    for (const ColumnCensus& column : columns) total += 4 * column.sound() + column.damaged;
    return columns.size() > 1 ? total : 0;
  }
};

Survey survey(const Trial& trial, std::size_t first_record, char separator) {
  Survey result{separator, {}, {}};
  Lines lines(trial.text, trial.at_end);
  Fields fields;
  for (std::size_t records = 0; records < rows_surveyed;) {
    const std::optional<std::string_view> row = next_row(lines, separator, trial.symbols, fields);
    if (!row) break;
    const bool is_title = lines.position() <= first_record;
    // A header may begin with `#` or `#id`.
    const bool may_be_header = is_title && fields.size() > 1 && !contains(fields[0], ' ') && separator != ' ';
    if (filled_width(fields) == 0 || (is_comment(*row) && !may_be_header)) continue;
    if (is_title) {
      result.titles.push_back({*row, fields, lines.position()});
      continue;
    }
    ++records;
    result.columns.resize(std::max(result.columns.size(), fields.size()));
    result.narrowest = std::min(result.narrowest, filled_width(fields));
    int grids = 0;
    for (std::size_t index = 0; index < fields.size(); ++index) {
      grids += result.columns[index].add(field_content(fields[index]), trial.symbols);
    }
    result.has_two_grids_in_a_row |= grids > 1;
  }
  return result;
}

bool names_the_puzzle(const Survey::Row& row, const Survey& table, const Hints& hints) {
  const auto is_name = [&](std::string_view field) {
    const std::string_view name = field_content(field);
    return is_puzzle_name(name) || (name == hints.column && !only(name, "0123456789"));
  };
  const bool is_title =
      filled_width(row.fields) == 1 && (row.text.starts_with("Sudoku") || row.text == "Puzzles");
  const bool fits_width = table.separator == ' '
                              ? row.fields.size() == table.columns.size()
                              : table.narrowest == npos || row.fields.size() >= table.narrowest;
  return !is_title && fits_width && std::any_of(row.fields.begin(), row.fields.end(), is_name);
}

/// Whether a row has a word above each column. The first may be nameless, as a pandas index is.
bool labels_every_column(const Survey::Row& row, const Survey& table) {
  if (table.separator == ' ' || table.columns.size() < 2 || row.fields.size() != table.columns.size()) {
    return false;
  }
  for (std::size_t index = 1; index < row.fields.size(); ++index) {
    const ColumnCensus& column = table.columns[index];
    const bool is_used = column.sound() + column.damaged + column.others > 0;
    if (is_used && only(field_content(row.fields[index]), "0123456789.-")) return false;
  }
  return filled_width(row.fields) > 1;
}

const Survey::Row* find_header(const Survey& table, const Hints& hints) {
  for (auto row = table.titles.rbegin(); row != table.titles.rend(); ++row) {
    if (names_the_puzzle(*row, table, hints)) return &*row;
  }
  for (auto row = table.titles.rbegin(); row != table.titles.rend(); ++row) {
    if (labels_every_column(*row, table)) return &*row;
  }
  return nullptr;
}

Survey best_survey(const Trial& trial, std::size_t first_record) {
  Survey best = survey(trial, first_record, ',');
  const auto merit = [&](const Survey& table) {
    const Survey::Row* header = find_header(table, trial.hints);
    const std::size_t names = header == nullptr ? 0 : header->fields.size();
    // The spaces around another separator would make more fields, but no more names.
    return std::pair(table.score(), table.separator == ' ' ? std::min<std::size_t>(names, 2) : names);
  };
  for (const char separator : {'\t', ';', '|', ' ', ':'}) {
    if (!contains(trial.text, separator)) continue;
    Survey other = survey(trial, first_record, separator);
    if (merit(other) > merit(best)) best = std::move(other);
  }
  return best;
}

/// A whole list on one line would pass for one row, and all its puzzles but one would be lost.
void refuse_nested_list(std::string_view records, const Survey& table) {
  const auto puzzles =
      std::ranges::count_if(table.columns, [](const ColumnCensus& column) { return column.puzzles > 0; });
  records = trim(records);
  if (records.find_first_of("[{(") == 0 && puzzles >= (records.starts_with("[[") ? 2 : 3)) {
    throw std::runtime_error(
        "this kind of list is not read: write one record a line, or a JSON list of objects or of strings");
  }
}

}  // namespace

std::optional<Layout> try_table(const Trial& trial) {
  const std::size_t first_record = first_record_line(trial);
  if (first_record == npos && !(trial.damaged_will_do && trial.at_end)) return std::nullopt;
  // The rows of a drawn grid are no titles.
  if (try_drawn({trial.text.substr(0, first_record), true, trial.symbols, trial.hints, false})) {
    return std::nullopt;
  }
  Survey table = best_survey(trial, first_record);
  const Survey::Row* header = find_header(table, trial.hints);
  if (!trial.fits(table.columns) && !(trial.damaged_will_do && header != nullptr)) return std::nullopt;

  if (first_record != npos) refuse_nested_list(trial.text.substr(first_record), table);

  Layout layout{Form::table, trial.symbols, first_record, table.separator};
  if (header != nullptr) {
    layout.start = header->end;
    layout.header = header->text;
    for (const std::string_view field : header->fields) layout.names.emplace_back(trim(field_value(field)));
    table.columns.resize(layout.names.size());
  } else {
    const auto grids = std::count_if(table.columns.begin(), table.columns.end(),
                                     [](const ColumnCensus& column) { return column.holds_grids(); });
    const bool is_markup = trim(trial.text.substr(first_record)).starts_with('<');
    if ((grids < 2 || !table.has_two_grids_in_a_row || is_markup) && trial.hints.column.empty()) {
      return std::nullopt;
    }
  }
  if (!choose_columns(table.columns, trial.hints, layout)) return std::nullopt;
  return layout;
}

}  // namespace dlx::sudoku::text

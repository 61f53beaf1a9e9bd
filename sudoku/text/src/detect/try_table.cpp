// Recognises tables: their separator, titles and header.
#include "detect/detect.hpp"

namespace dlx::sudoku::text {
namespace {

/// The opening of a file, split at one separator.
struct Survey {
  struct Row {
    std::string text;
    Fields fields;
    std::size_t end;
  };

  char separator = ',';
  std::vector<Row> titles;  ///< The rows above the first record.
  std::vector<ColumnCensus> columns;
  std::size_t start = npos;  ///< Of the first record.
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
    const std::optional<std::string_view> row = next_row(lines, separator, fields);
    if (!row) break;
    const bool is_title = lines.position() <= first_record;
    const bool counts =
        is_title ? may_be_header(*row, fields, separator, trial.symbols) : !is_comment(*row, trial.symbols);
    if (filled_width(fields) == 0 || !counts) continue;
    if (is_title) {
      result.titles.push_back({std::string(*row), fields, lines.position()});
      continue;
    }
    if (records++ == 0) result.start = offset_in(trial.text, *row);
    result.columns.resize(std::max(result.columns.size(), fields.size()));
    result.narrowest = std::min(result.narrowest, filled_width(fields));
    int grids = 0;
    for (std::size_t index = 0; index < fields.size(); ++index) {
      grids += result.columns[index].add(field_content(fields[index]), trial.symbols);
    }
    result.has_two_grids_in_a_row |= grids > 1;
  }
  // R writes its rows' names under no name, so each name of its header stands one column early.
  if (Survey::Row* last = result.titles.empty() ? nullptr : &result.titles.back();
      last && last->fields.size() + 1 == result.narrowest && !result.columns[0].holds_grids() &&
      ((last->text.starts_with('"') && trial.text[result.start] == '"') || is_puzzle_name(last->fields[0]))) {
    last->text = std::string("\"\"") + separator + last->text;
    last->fields.insert(last->fields.begin(), "");
  }
  return result;
}

bool names_the_puzzle(const Survey::Row& row, const Survey& table, const Hints& hints) {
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
  for (const bool by_name : {true, false}) {
    for (auto row = table.titles.rbegin(); row != table.titles.rend(); ++row) {
      if (by_name ? names_the_puzzle(*row, table, hints) : labels_every_column(*row, table)) return &*row;
    }
  }
  return nullptr;
}

std::string_view first_line(std::string_view text) { return text.substr(0, text.find_first_of("\r\n")); }

Survey best_survey(const Trial& trial, std::size_t first_record) {
  Survey best = survey(trial, first_record, ',');
  const auto merit = [&](const Survey& table) {
    const Survey::Row* header = find_header(table, trial.hints);
    const std::size_t names = header == nullptr ? 0 : header->fields.size();
    // Spaces would make more fields of prose and of another separator's padding, but no more names.
    const bool is_spaced = table.separator == ' ';
    const bool is_named =
        !is_spaced && names > 1 && table.score() > 0 && names_the_puzzle(*header, table, trial.hints);
    return std::tuple(is_named, table.score(), is_spaced ? std::min<std::size_t>(names, 2) : names);
  };
  const std::string_view records = trial.text.substr(std::min(first_record, trial.text.size()));
  const bool opens_with_link = is_link(first_line(records));
  for (const char separator : {'\t', ';', '|', ' ', ':'}) {
    if (!contains(trial.text, separator) || (separator == ':' && opens_with_link)) continue;
    Survey other = survey(trial, first_record, separator);
    if (merit(other) > merit(best)) best = std::move(other);
  }
  return best;
}

/// Where quotes first hold a grid over several lines, which no one line shows; or npos.
std::size_t first_quoted_grid(const Trial& trial) {
  for (std::size_t open = trial.text.find('"'), end = 0; open != npos; open = trial.text.find('"', end)) {
    end = after_quoted(trial.text, open);
    const std::string_view field = trial.text.substr(open, end - open);
    if (end != npos && count_line_ends(field) > 0 && !find_grids(field, trial.symbols).empty()) return open;
  }
  return npos;
}

}  // namespace

std::optional<Layout> try_table(const Trial& trial) {
  const std::size_t first_record = std::min(first_record_line(trial), first_quoted_grid(trial));
  if (first_record == npos && !(trial.damaged_will_do && trial.at_end)) return std::nullopt;
  // The rows of a drawn grid are no titles.
  const auto above = try_drawn({trial.text.substr(0, first_record), true, trial.symbols, trial.hints, false});
  if (above && !trial.hints.syntax) return std::nullopt;
  Survey table = best_survey(trial, first_record);
  const Survey::Row* header = find_header(table, trial.hints);
  // Nor is the label above the first of some pairs a header.
  const bool may_be_label = header != nullptr && header->fields.size() == 1 && !trial.hints.syntax;
  if (may_be_label && try_drawn(trial).value_or(Layout()).paired) return std::nullopt;
  const auto fits = [&](const ColumnCensus& column) { return trial.fits(column); };
  const bool header_will_do =
      trial.damaged_will_do && header != nullptr && !trim(trial.text.substr(header->end)).empty();
  if (std::ranges::none_of(table.columns, fits) && !header_will_do) return std::nullopt;

  Layout layout{
      .form = Form::table, .symbols = trial.symbols, .start = table.start, .separator = table.separator};
  if (header != nullptr) {
    layout.start = header->end;
    layout.header = header->text;
    for (const std::string_view field : header->fields) layout.names.emplace_back(trim(field_value(field)));
    table.columns.resize(layout.names.size());
  } else if (trial.hints.column.empty() && !trial.hints.syntax) {
    if (!table.has_two_grids_in_a_row || trim(trial.text.substr(table.start)).starts_with('<')) {
      return std::nullopt;
    }
    // Beside a rule, one column alone would lack the other's rules or givens.
    const std::string_view row = first_line(trial.text.substr(table.start));
    if (const std::string_view variant = find_variant(row);
        !variant.empty() &&
        (contains(variant, table.separator) || find_puzzle(row, trial.symbols).has_rival)) {
      return std::nullopt;
    }
    if (std::ranges::count_if(table.columns, &ColumnCensus::holds_grids) < 2) return std::nullopt;
  }
  if (header == nullptr) layout.start = first_damaged_line(trial, layout.start, false);
  return choose_columns(table.columns, trial.hints, layout) ? std::optional(layout) : std::nullopt;
}

}  // namespace dlx::sudoku::text

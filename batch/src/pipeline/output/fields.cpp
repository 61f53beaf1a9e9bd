// Converts the fields of tables and JSON objects to CSV and JSON Lines.
#include "pipeline/output/fields.hpp"

#include <algorithm>
#include <stdexcept>

#include "text/records.hpp"
#include "text/views.hpp"

namespace dlx::batch {
namespace {

bool has_any_name(const text::Member& member, const std::vector<std::string>& names) {
  return std::ranges::any_of(names, [&](const std::string& name) { return has_name(member, name); });
}

/// Tries `position` first, since most objects have their keys in the columns' order. Returns nothing for a
/// result field of an earlier run.
std::optional<std::size_t> column_of_member(const InputConfig& config, const text::Member& member,
                                            std::size_t position) {
  const std::vector<std::string>& names = config.layout.names;
  if (position < names.size() && has_name(member, names[position])) return position;
  const auto found = config.column_of.find(text::json_value(member.key));
  if (found != config.column_of.end()) return found->second;
  if (has_any_name(member, config.style.result_columns)) return std::nullopt;
  throw std::runtime_error(
      config.name + ": the field " + std::string(member.key) +
      " is not in the first records, so the table has no column for it: use --format jsonl");
}

/// The key for a column without a name of its own: its number, with `_` appended until it is unique.
std::string numbered_key(const InputConfig& config, std::size_t column) {
  std::string key = std::to_string(column + 1);
  while (config.column_of.contains(key)) key += '_';
  return key;
}

void write_json_value(const Value& value, const text::Symbols& symbols, text::Buffer& out) {
  if (!value.grid.empty()) {
    symbols.write(value.grid, out << '"');  // No symbol needs an escape.
    out << '"';
  } else if (value.is_string) {
    text::write_json_string(value.text, out);
  } else {
    out << (value.text.empty() ? "null" : value.text);
  }
}

/// A JSON string cannot hold a line end, so only indentation is trimmed here.
std::string on_one_line(std::string_view json) {
  std::string joined;
  text::Lines lines(json);
  while (const std::optional<std::string_view> line = lines.next()) joined += text::trim(*line);
  return joined;
}

Value result_value(const Row& row, std::size_t column) {
  if (column == 0) return Value::string(row.status);
  return column <= row.values.size() ? row.values[column - 1] : Value();
}

// Each field is followed by a separator, and the last separator is then removed.

/// Returns the fields beyond the header's, which last until the next call.
std::span<const std::string_view> table_to_csv(const InputConfig& config, std::string_view row,
                                               text::Buffer& out) {
  const text::Layout& layout = config.layout;
  const char separator = config.style.separator;
  thread_local text::Fields fields;
  const bool closed = text::split_fields(row, layout.separator, fields);
  const std::size_t unclosed = closed ? text::npos : fields.size() - 1;
  while (fields.size() > layout.names.size() && fields.back().empty()) fields.pop_back();
  fields.resize(std::max(fields.size(), layout.names.size()));
  for (const std::size_t column : config.kept_columns) {
    if (column == unclosed || layout.separator != separator) {
      text::write_field(text::field_value(fields[column]), separator, out);
    } else {
      out << fields[column];
    }
    out << separator;
  }
  return std::span(fields).subspan(layout.names.size());
}

void object_to_csv(const InputConfig& config, const Row& row, text::Buffer& out) {
  const text::Layout& layout = config.layout;
  const std::string_view object = row.record;
  thread_local text::Members members;
  thread_local text::Fields fields;
  const bool whole = text::split_object(object, members);
  if (!whole) members.clear();
  fields.assign(layout.names.size(), {});
  for (std::size_t position = 0; position < members.size(); ++position) {
    const std::optional<std::size_t> column = column_of_member(config, members[position], position);
    if (column && fields[*column].empty()) fields[*column] = members[position].value;
  }
  // Such an object is one puzzle, which its cells alone would not hold.
  if (whole && layout.column < fields.size() && text::stands_for_object(layout.name(layout.column)) &&
      text::has_own_rules(object)) {
    fields[layout.column] = object;
  }
  thread_local sudoku::Grid grid;
  grid.resize(layout.symbols.cells());
  for (const std::size_t column : config.kept_columns) {
    if (!fields[column].empty()) {
      const bool is_string = fields[column].starts_with('"');
      const std::string value = text::json_value(is_string ? fields[column] : on_one_line(fields[column]));
      const bool is_grid = value.starts_with('-') && text::read_grid(layout, value, grid);
      const bool is_puzzle =
          column == layout.column && value.size() == layout.symbols.width() && !row.is_damaged;
      (is_grid || is_puzzle ? text::write_field : text::write_text_field)(value, config.style.separator, out);
    }
    if (!whole && column == std::min(layout.column, layout.names.size() - 1)) {
      text::write_text_field(object, config.style.separator, out);
    }
    out << config.style.separator;
  }
}

void write_csv_row(const InputConfig& config, const Row& row, text::Buffer& out) {
  const char separator = config.style.separator;
  const text::Symbols& symbols = config.layout.symbols.for_grids();
  const auto write_value = [&](const Value& value) {
    if (value.grid.empty()) {
      (value.is_puzzle ? text::write_field : text::write_text_field)(value.text, separator, out);
    } else if (separator == ' ' && symbols.are_numbers()) {
      write_json_value(value, symbols, out);
    } else {
      symbols.write(value.grid, out);
    }
    out << separator;
  };

  std::span<const std::string_view> extra_fields;
  if (config.layout.names.empty()) {
    write_value(row.puzzle);
  } else if (config.layout.is_json()) {
    object_to_csv(config, row, out);
  } else {
    extra_fields = table_to_csv(config, row.record, out);
  }
  for (std::size_t column = 0; column < config.style.result_columns.size(); ++column) {
    write_value(result_value(row, column));
  }
  // Fields beyond the header's come last, so that the results stay under their names.
  for (const std::string_view field : extra_fields) {
    text::write_field(text::field_value(field), separator, out);
    out << separator;
  }
  out.truncate(out.size() - 1);
  out << '\n';
}

void table_to_json(const InputConfig& config, const Row& row, text::Buffer& out) {
  const std::vector<std::string>& names = config.layout.names;
  const auto write_utf8 = [&](std::string_view value) {
    const std::size_t begin = out.size();
    if (text::write_json_string(value, out) || row.is_damaged) return;
    throw std::runtime_error(
        config.name + ": the field " + std::string(out.view().substr(begin, 80)) +
        " is not UTF-8, so JSON cannot hold it: save the file as UTF-8, or use --format csv");
  };
  thread_local text::Fields fields;
  text::split_fields(row.record, config.layout.separator, fields);
  for (std::size_t column = 0; column < fields.size(); ++column) {
    const bool is_named = column < names.size() && !names[column].empty();
    const auto& kept = config.kept_columns;
    if (is_named ? !std::binary_search(kept.begin(), kept.end(), column) : fields[column].empty()) continue;
    const bool has_own_name = is_named && config.column_of.at(names[column]) == column;
    write_utf8(has_own_name ? names[column] : numbered_key(config, column));
    out << ':';
    write_utf8(text::field_value(fields[column]));
    out << ',';
  }
}

/// Returns false, and writes nothing, if the text is not an object.
bool object_to_json(const InputConfig& config, std::string_view object, text::Buffer& out) {
  thread_local text::Members members;
  if (!text::split_object(object, members)) return false;
  const bool is_one_line = !text::contains(object, '\n') && !text::contains(object, '\r');
  const char* after_previous = nullptr;  // The end of the previous member, if it was kept.
  for (const text::Member& member : members) {
    const std::string_view written = text::spanning(member.key, member.value);
    if (has_any_name(member, config.style.result_columns)) {
      after_previous = nullptr;
      continue;
    }
    if (is_one_line && after_previous != nullptr) {
      out.truncate(out.size() - 1);
      out << std::string_view(after_previous, written.data());
    }
    after_previous = written.data() + written.size();
    is_one_line ? out << written : out << on_one_line(written);
    out << ',';
  }
  return true;
}

void write_jsonl_row(const InputConfig& config, const Row& row, text::Buffer& out) {
  const text::Symbols& symbols = config.layout.symbols.for_grids();
  const auto write_member = [&](std::string_view name, const Value& value) {
    text::write_json_string(name, out);
    write_json_value(value, symbols, out << ':');
    out << ',';
  };

  out << '{';
  if (config.layout.names.empty()) {
    write_member("puzzle", row.puzzle);
  } else if (!config.layout.is_json()) {
    table_to_json(config, row, out);
  } else if (!object_to_json(config, row.record, out)) {
    write_member(config.layout.name(config.layout.column), Value::string(row.record));
  }
  for (std::size_t column = 0; column < config.style.result_columns.size(); ++column) {
    write_member(config.style.result_columns[column], result_value(row, column));
  }
  if (out.view().ends_with(',')) out.truncate(out.size() - 1);
  out << "}\n";
}

}  // namespace

void write_row(const InputConfig& config, const Row& row, text::Buffer& out) {
  config.style.format == Format::csv ? write_csv_row(config, row, out) : write_jsonl_row(config, row, out);
}

void write_csv_header(const InputConfig& config, text::Buffer& out) {
  const OutputStyle& style = config.style;
  const auto write_names = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      text::write_text_field(name, style.separator, out);
      out << style.separator;
    }
  };
  if (config.layout.header.empty()) {
    write_names(style.user_columns);
  } else {
    table_to_csv(config, config.layout.header, out);
  }
  write_names(style.result_columns);
  out.truncate(out.size() - 1);
  out << '\n';
}

}  // namespace dlx::batch

// Lists the fields of a record, in any format, and finds the JSON members that have given names.
#include "text/fields.hpp"

#include "fields/names.hpp"
#include "read/read.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

void list_members(std::string_view object, const std::string& prefix, std::vector<Field>& fields) {
  Members members;
  split_object(object, members);
  for (const auto& [key, value] : members) {
    if (value.starts_with('{') && !has_own_rules(value)) {
      list_members(value, prefix + json_value(key) + '.', fields);
    } else {
      fields.push_back({prefix + json_value(key), json_content(value)});
    }
  }
}

void list_columns(const Layout& layout, std::string_view row, std::vector<Field>& fields) {
  thread_local Fields columns;
  split_fields(row, layout.separator, columns);
  for (std::size_t column = 0; column < columns.size();) {
    const std::string_view name = layout.name(column);
    fields.push_back({name.empty() ? std::to_string(column + 1) : std::string(name),
                      row_content(layout, columns, column)});
    column += layout.begins_wide_grid(column) ? layout.symbols.cells() : 1;
  }
}

void add_members_named(std::string_view object, const std::string& prefix, std::span<const std::string> names,
                       std::vector<std::string_view>& removals) {
  Members members;
  split_object(object, members);
  bool follows_kept = false;
  for (std::size_t place = 0; place < members.size(); ++place) {
    const auto& [key, value] = members[place];
    const std::string name = prefix + json_value(key);
    if (!is_named_by(names, name)) {
      follows_kept = true;
      if (value.starts_with('{')) add_members_named(value, name + '.', names, removals);
    } else if (follows_kept) {
      removals.emplace_back(members[place - 1].value.end(), value.end());
    } else {
      removals.emplace_back(key.begin(),
                            place + 1 < members.size() ? members[place + 1].key.begin() : value.end());
    }
  }
}

}  // namespace

void list_fields(const Layout& layout, std::string_view record, std::string_view puzzle,
                 std::string_view solution, std::vector<Field>& fields) {
  fields.clear();
  if (layout.format == FileFormat::table) return list_columns(layout, record, fields);
  if (puzzle.size() == record.size()) return;
  if (layout.is_json()) return list_members(record, "", fields);
  if (!is_within(record, solution)) solution = puzzle;
  const auto [first, last] =
      std::minmax(puzzle, solution, [](auto a, auto b) { return a.data() < b.data(); });
  const std::string_view middle = first.data() == last.data() ? "" : between(first, last);
  for (const std::string_view part : {{record.begin(), first.begin()}, middle, {last.end(), record.end()}}) {
    if (!trim(part).empty()) fields.push_back({std::string(unnamed_text), trim(part)});
  }
}

bool is_named_by(std::span<const std::string> names, std::string_view name) {
  return std::ranges::any_of(names, [&](const std::string& given) {
    return name.starts_with(given) && (name.size() == given.size() || name[given.size()] == '.');
  });
}

std::vector<std::string_view> members_named(std::string_view object, std::span<const std::string> names) {
  std::vector<std::string_view> removals;
  add_members_named(object, "", names, removals);
  return removals;
}

bool is_prediction(const Field& field) {
  return is_prediction_name(field.name) || mentions(field.name, {"reply", "response", "completion"});
}

std::string explain_no_grid(const Layout& layout, std::string_view subject, std::string_view text) {
  const Symbols& symbols = layout.symbols.for_grids();
  return explain_cells(subject, text, symbols.cells(), symbols);
}

}  // namespace dlx::sudoku::text

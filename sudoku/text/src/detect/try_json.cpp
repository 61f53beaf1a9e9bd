// Detects JSON objects and their keys.
#include <map>

#include "detect/detect.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::size_t objects_tried = 256;

/// The keys of some objects, in the order in which they were found, and what each holds.
struct KeyCounts {
  std::vector<std::string> names;
  std::vector<std::string> paths;
  std::map<std::string, ColumnCounts> columns;
  std::string record_key;  ///< The first key to show that these objects are the records.
  std::string list_key;    ///< A key that holds a list of further puzzles.
  int inner_puzzles = 0;   ///< How many values hold puzzles rather than full grids.

  /// An object that is itself the puzzle is counted under the key of its cells.
  void add(std::string_view object, const Members& members, const Sample& sample) {
    const bool had_record_key = !record_key.empty();
    add(members, sample, "");
    if (!has_own_rules(object)) return;
    const char* const key = member_content(members, "grid").empty() ? "cells" : "grid";
    columns[key].add(object, sample.symbols);
    list_key.clear();
    if (!had_record_key) record_key = key;
  }

  void add(const Members& members, const Sample& sample, const std::string& prefix) {
    for (const auto& [key, value] : members) {
      const std::string name = prefix + json_value(key);
      if (!columns.contains(name)) (prefix.empty() ? names : paths).push_back(name);
      ColumnCounts& column = columns[name];
      if (Members inner; split_object(value, inner) && !has_own_rules(value)) {
        add(inner, sample, name + '.');
        continue;
      }
      const bool is_chat = contains(value, "\"role\"") || contains(value, "\"from\"");
      const std::string_view word =
          value.starts_with('[') && !is_chat ? find_puzzle(value, sample.symbols).text : value;
      const bool is_list = word != value || (value.starts_with('[') && contains(value, '{') && !is_chat);
      if (word != value && !is_mostly_filled(word, sample.symbols)) list_key = name;
      column.add(trim(value, "\""), sample.symbols, is_list);
      if (is_list || !record_key.empty() || (!sample.fits(column) && column.prompts == 0)) continue;
      if (prefix.empty() || name == sample.hints.column) record_key = name;
      inner_puzzles += !only(key, "\"0123456789") && column.full_grids == 0;
    }
    // A puzzle in an inner object makes that object the record. But if there is only one such puzzle, and
    // there are fields beside it, the outer object is the record.
    const bool is_outer = inner_puzzles == 1 && members.size() > 1 && list_key.empty();
    if (prefix.empty() && record_key.empty() && is_outer) record_key = names[0];
  }
};

/// Counts the keys of the objects, starting at the first that holds a puzzle, and returns that object.
std::string_view sample_objects(const Sample& sample, KeyCounts& keys) {
  std::string_view first;
  Members members;
  std::size_t open = sample.text.find('{');
  for (std::size_t tried = 0; open != npos && tried < objects_tried; ++tried) {
    const auto [result, object] = scan_object(sample.text.substr(open), members);
    const std::string_view before = sample.text.substr(0, first.empty() ? open : 0);
    const std::string_view line_start =
        trim(before.substr(std::max(before.rfind('\r') + 1, before.rfind('\n') + 1)));
    // An object in a comment, or in a field beside a puzzle, is not a record.
    const bool may_begin = line_start.empty() || contains("[{", line_start[0]) || line_start.ends_with(':') ||
                           line_start.ends_with('[');
    if (first.empty()) keys = {};
    // Objects that wrap the records or stand beside them are not counted.
    const bool is_wrapper =
        !first.empty() && member_content(members, keys.record_key).data() == nullptr &&
        (sample.text.find('{') < offset_in(sample.text, first) || contains(object.substr(1), '{'));
    const bool is_counted =
        first.empty() ? may_begin && !is_comment(line_start, sample.symbols) : !is_wrapper;
    if (result == ObjectScan::whole && is_counted) keys.add(object, members, sample);
    if (first.empty() && !keys.record_key.empty()) first = object;
    open = sample.text.find('{', open + (first.empty() || !is_counted ? 1 : object.size()));
  }
  return first;
}

/// Whether f-puzzles objects have a line each, among lines of other kinds.
bool is_among_other_lines(std::string_view first, const Sample& sample) {
  if (sample.hints.syntax || !has_own_rules(first)) return false;
  const std::string_view before = sample.text.substr(0, offset_in(sample.text, first));
  if (!brackets_left_open(before, sample.symbols).empty()) return false;
  bool has_a_line = false;
  bool has_others = false;
  Lines lines(sample.text, sample.at_end);
  while (const std::optional<std::string_view> line = lines.next()) {
    has_a_line |= trim(*line) == first;
    has_others |= !trim(*line).empty() && !trim(*line).starts_with('{') && !is_comment(*line, sample.symbols);
  }
  return has_a_line && has_others;
}

}  // namespace

std::optional<Layout> try_json(const Sample& sample) {
  KeyCounts keys;
  const std::string_view first = sample_objects(sample, keys);
  if (first.empty()) return std::nullopt;
  if (is_among_other_lines(first, sample)) return try_lines(sample);
  Layout layout{FileFormat::json_document, sample.symbols, offset_in(sample.text, first)};
  layout.names = keys.names;
  layout.paths = keys.paths;
  // pandas writes each column as an object whose keys number the rows. That is a list.
  const bool is_inner = brackets_left_open(sample.text.substr(0, layout.start), sample.symbols) == "{";
  const bool is_series =
      std::ranges::count_if(keys.columns, [](auto& key) { return key.second.puzzles > 0; }) > 1;
  if ((is_inner || is_series) && only(layout.names[0], "0123456789") && sample.hints.column.empty()) {
    return std::nullopt;
  }
  std::vector<ColumnCounts> columns(keys.columns.size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    columns[index] = keys.columns[std::string(layout.name(index))];
  }
  if (!choose_columns(columns, sample.hints, layout)) return std::nullopt;

  if (!keys.list_key.empty() && keys.list_key != layout.name(layout.column)) {
    layout.notes.warn(0, "the puzzles listed in \"" + normalised(keys.list_key) +
                             "\" are not read: to read them, move that list to a file of its own");
  }

  // Damaged objects may come before the first valid one.
  const std::size_t key = sample.text.find(layout.describe_column(layout.column) + ':');
  if (key < layout.start) layout.start = std::min(layout.start, sample.text.rfind('{', key));
  Lines lines(sample.text);
  std::size_t first_brace = npos;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (trim(*line).starts_with("{\"")) first_brace = std::min(first_brace, offset_in(sample.text, *line));
    if (line->data() == first.data() && trim(*line, " \t,") == first) {
      layout.format = FileFormat::json_lines;
      layout.start = std::min({first_brace, first_record_line(sample), offset_in(sample.text, *line)});
    }
  }
  layout.brackets = brackets_left_open(sample.text.substr(0, layout.start), sample.symbols);
  if (contains(layout.brackets, '[')) layout.format = FileFormat::json_document;
  if (layout.has_line_records()) layout.brackets.clear();
  return layout;
}

}  // namespace dlx::sudoku::text

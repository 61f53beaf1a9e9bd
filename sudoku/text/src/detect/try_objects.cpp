// Recognises JSON objects, and their keys.
#include <map>

#include "detect/detect.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::size_t objects_tried = 256;

/// The columns of some objects, in the order that they were met.
struct Keys {
  std::vector<std::string> names;
  std::vector<std::string> paths;
  std::map<std::string, ColumnCensus> census;
  std::string anchor;     ///< The first key to show that these objects are the records.
  std::string list;       ///< One that holds more puzzles, in a list.
  int inner_puzzles = 0;  ///< Those that are no full grids.

  /// An object of f-puzzles is the puzzle, and its `grid` stands for it.
  void add(std::string_view object, const Members& members, const Trial& trial) {
    const bool had_anchor = !anchor.empty();
    add(members, trial, "");
    if (!has_own_rules(object)) return;
    census["grid"].add(object, trial.symbols);
    list.clear();
    if (!had_anchor) anchor = "grid";
  }

  void add(const Members& members, const Trial& trial, const std::string& stem) {
    for (const auto& [key, value] : members) {
      const std::string name = stem + json_value(key);
      if (!census.contains(name)) (stem.empty() ? names : paths).push_back(name);
      ColumnCensus& column = census[name];
      if (Members inner; split_object(value, inner) && !has_own_rules(value)) {
        add(inner, trial, name + '.');
        continue;
      }
      const bool is_chat = contains(value, "\"role\"") || contains(value, "\"from\"");
      const std::string_view word =
          value.starts_with('[') && !is_chat ? find_puzzle(value, trial.symbols).text : value;
      const bool is_list = word != value || (value.starts_with('[') && contains(value, '{') && !is_chat);
      if (word != value && !is_mostly_filled(word, trial.symbols)) list = name;
      column.add(trim(value, "\""), trial.symbols, is_list);
      if (is_list || !anchor.empty() || (!trial.fits(column) && column.prompts == 0)) continue;
      if (stem.empty() || name == trial.hints.column) anchor = name;
      inner_puzzles += !only(key, "\"0123456789") && column.grids == 0;
    }
    // The record is the inner object, unless it is the only one with a puzzle and has fields beside it.
    const bool is_outer = inner_puzzles == 1 && members.size() > 1 && list.empty();
    if (stem.empty() && anchor.empty() && is_outer) anchor = names[0];
  }
};

/// Surveys the objects from the first that holds a puzzle, and returns that one.
std::string_view survey_objects(const Trial& trial, Keys& keys) {
  std::string_view first;
  Members members;
  std::size_t open = trial.text.find('{');
  for (std::size_t tried = 0; open != npos && tried < objects_tried; ++tried) {
    const ObjectScan scan = scan_object(trial.text.substr(open), members);
    const std::string_view before = trial.text.substr(0, first.empty() ? open : 0);
    const std::string_view lead =
        trim(before.substr(std::max(before.rfind('\r') + 1, before.rfind('\n') + 1)));
    // An object in a comment, or in a field beside a puzzle, is no record.
    const bool may_begin =
        lead.empty() || contains("[{", lead[0]) || lead.ends_with(':') || lead.ends_with('[');
    if (first.empty()) keys = {};
    // A wrapper holds records, and a document may have other objects beside them.
    const bool is_wrapper = !first.empty() && member_content(members, keys.anchor).data() == nullptr &&
                            (trial.text.find('{') < offset_in(trial.text, first) ||
                             contains(trial.text.substr(open, scan.length).substr(1), '{'));
    const bool counts = first.empty() ? may_begin && !is_comment(lead, trial.symbols) : !is_wrapper;
    if (scan.result == ObjectScan::whole && counts) {
      keys.add(trial.text.substr(open, scan.length), members, trial);
    }
    if (first.empty() && !keys.anchor.empty()) first = trial.text.substr(open, scan.length);
    open = trial.text.find('{', open + (first.empty() || !counts ? 1 : scan.length));
  }
  return first;
}

/// Whether objects of f-puzzles have a line each, among lines of other kinds.
bool is_among_other_lines(std::string_view first, const Trial& trial) {
  if (trial.hints.syntax || !has_own_rules(first)) return false;
  const std::string_view before = trial.text.substr(0, offset_in(trial.text, first));
  if (!brackets_left_open(before, trial.symbols).empty()) return false;
  bool has_a_line = false;
  bool has_others = false;
  Lines lines(trial.text, trial.at_end);
  while (const std::optional<std::string_view> line = lines.next()) {
    has_a_line |= trim(*line) == first;
    has_others |= !trim(*line).empty() && !trim(*line).starts_with('{') && !is_comment(*line, trial.symbols);
  }
  return has_a_line && has_others;
}

}  // namespace

std::optional<Layout> try_objects(const Trial& trial) {
  Keys keys;
  const std::string_view first = survey_objects(trial, keys);
  if (first.empty()) return std::nullopt;
  if (is_among_other_lines(first, trial)) return try_lines(trial);
  Layout layout{
      .form = Form::json_document, .symbols = trial.symbols, .names = keys.names, .paths = keys.paths};
  layout.start = offset_in(trial.text, first);
  // pandas writes each column as an object whose keys number the rows. That is a list.
  const bool is_inner = brackets_left_open(trial.text.substr(0, layout.start), trial.symbols) == "{";
  const bool is_series =
      std::ranges::count_if(keys.census, [](auto& key) { return key.second.puzzles > 0; }) > 1;
  if ((is_inner || is_series) && only(layout.names[0], "0123456789") && trial.hints.column.empty()) {
    return std::nullopt;
  }
  std::vector<ColumnCensus> columns(keys.census.size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    columns[index] = keys.census[std::string(layout.name(index))];
  }
  if (!choose_columns(columns, trial.hints, layout)) return std::nullopt;

  if (!keys.list.empty() && keys.list != layout.name(layout.column)) {
    layout.notes.warnings.push_back({0, "the puzzles listed in \"" + folded(keys.list) + "\" are not read"});
  }

  // Damaged objects may come before the first sound one.
  const std::size_t key = trial.text.find(layout.title(layout.column) + ':');
  if (key < layout.start) layout.start = std::min(layout.start, trial.text.rfind('{', key));
  Lines lines(trial.text);
  std::size_t first_brace = npos;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (trim(*line).starts_with("{\"")) first_brace = std::min(first_brace, offset_in(trial.text, *line));
    if (line->data() == first.data() && trim(*line, " \t,") == first) {
      layout.form = Form::json_lines;
      layout.start = std::min({first_brace, first_record_line(trial), offset_in(trial.text, *line)});
    }
  }
  layout.brackets = brackets_left_open(trial.text.substr(0, layout.start), trial.symbols);
  if (contains(layout.brackets, '[')) layout.form = Form::json_document;
  if (layout.has_line_records()) layout.brackets.clear();
  return layout;
}

}  // namespace dlx::sudoku::text

// Recognises JSON objects, and their keys.
#include <algorithm>

#include "text/detect/columns.hpp"
#include "text/detect/trials.hpp"
#include "text/forms.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::size_t objects_tried = 256;

void add_members(const Members& members, const Symbols& symbols, Layout& layout,
                 std::vector<ColumnCensus>& columns) {
  for (const Member& member : members) {
    const std::string name = json_value(member.key);
    const auto index = static_cast<std::size_t>(std::find(layout.names.begin(), layout.names.end(), name) -
                                                layout.names.begin());
    if (index == layout.names.size()) {
      layout.names.push_back(name);
      columns.emplace_back();
    }
    // A list of puzzles, or an object around one, is not itself a puzzle.
    const bool is_container = member.value.starts_with('{') ||
                              (member.value.starts_with('[') &&
                               find_puzzle(member.value, symbols).text.size() < member.value.size());
    if (!is_container) columns[index].add(trim(member.value, "\""), symbols);
  }
}

/// Surveys the objects from the first that holds a puzzle, and returns that one.
std::string_view survey_objects(const Trial& trial, Layout& layout, std::vector<ColumnCensus>& columns) {
  std::string_view first;
  Members members;
  std::size_t open = trial.text.find('{');
  for (std::size_t tried = 0; open != npos && tried < objects_tried; ++tried) {
    const ObjectScan scan = scan_object(trial.text.substr(open), members);
    const std::string_view before = trial.text.substr(0, open);
    const std::string_view lead = trim(before.substr(before.find_last_of("\r\n") + 1));
    // An object in a comment, or in a field beside a puzzle, is no record.
    const bool may_begin =
        lead.empty() || contains("[{", lead[0]) || lead.ends_with(':') || lead.ends_with('[');
    if (scan.result == ObjectScan::whole && (!first.empty() || (may_begin && !is_comment(lead)))) {
      add_members(members, trial.symbols, layout, columns);
      if (first.empty() && trial.fits(columns)) first = trial.text.substr(open, scan.length);
    }
    if (first.empty()) {
      layout.names.clear();
      columns.clear();
    }
    open = trial.text.find('{', open + (first.empty() ? 1 : std::max<std::size_t>(scan.length, 1)));
  }
  return first;
}

}  // namespace

std::optional<Layout> try_objects(const Trial& trial) {
  Layout layout{Form::json_document, trial.symbols};
  std::vector<ColumnCensus> columns;
  const std::string_view first = survey_objects(trial, layout, columns);
  if (first.empty() || !choose_columns(columns, trial.hints, layout)) return std::nullopt;

  // Damaged objects may come before the first sound one.
  const std::size_t key = trial.text.find('"' + layout.names[layout.column] + '"');
  layout.start = std::min(offset_in(trial.text, first), trial.text.rfind('{', key));
  Lines lines(trial.text);
  std::size_t first_brace = npos;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (trim(*line).starts_with("{\"")) first_brace = std::min(first_brace, offset_in(trial.text, *line));
    if (trim(*line, " \t,").data() == first.data() && trim(*line, " \t,") == first && *line->data() == '{') {
      layout.form = Form::json_lines;
      layout.start = std::min({first_brace, first_record_line(trial), offset_in(trial.text, *line)});
    }
  }
  return layout;
}

}  // namespace dlx::sudoku::text

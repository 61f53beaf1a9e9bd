#include "text/detect/trials.hpp"

#include <algorithm>

#include "text/forms.hpp"
#include "text/resemblance.hpp"

namespace dlx::sudoku::text {

bool Trial::fits(const std::vector<ColumnCensus>& columns) const {
  return std::any_of(columns.begin(), columns.end(), [&](const ColumnCensus& column) {
    return damaged_will_do ? column.holds_grids() : column.sound() > 0;
  });
}

Reading::Reading(const Layout& layout, const Trial& trial) : text(trial.text.substr(layout.start)) {
  Cut cut;
  cut_records(layout, text, trial.at_end, cut);
  read_records(layout, text.substr(0, cut.size), cut, found);
  for (const Record& record : found.records) evidence.push_back(record.whole.in(text));
  if (!trial.damaged_will_do) return;
  for (const Malformed& bad : found.malformed) evidence.push_back(bad.record.whole.in(text));
}

std::size_t first_record_line(const Trial& trial) {
  Lines lines(trial.text, trial.at_end);
  Cells cells;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (is_comment(*line)) continue;
    if (line->size() > max_record_bytes ||
        resembles_puzzle(find_puzzle(*line, trial.symbols).text, trial.symbols) ||
        (!only(*line, ",;\t") && split_cells(*line, trial.symbols.width(), trial.symbols, cells))) {
      return offset_in(trial.text, *line);
    }
  }
  return npos;
}

}  // namespace dlx::sudoku::text

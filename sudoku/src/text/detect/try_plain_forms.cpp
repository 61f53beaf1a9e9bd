// Recognises the forms without columns, by reading the opening in each of them.
#include <algorithm>

#include "text/detect/trials.hpp"
#include "text/forms.hpp"
#include "text/resemblance.hpp"

namespace dlx::sudoku::text {

std::optional<Layout> try_arrays(const Trial& trial) {
  if (trial.text.find_first_of("[{(") == npos) return std::nullopt;
  const Layout layout{Form::arrays, trial.symbols};
  const Reading reading(layout, trial);
  const auto is_list = [&](std::string_view record) {
    return contains("[{(", record[0]) && tally_cells(record, trial.symbols).cells > trial.symbols.cells() / 8;
  };
  if (std::ranges::any_of(reading.evidence, is_list)) return layout;

  // One list of strings; several would be rows, each with its own fields.
  const std::size_t open = trial.text.find('[');
  if (reading.evidence.empty() || open == npos || open != trial.text.rfind('[')) return std::nullopt;
  // Whatever precedes the list becomes a title, so it must hold no puzzle.
  if (!opens_strings(trial.text.substr(open)) || offset_in(trial.text, reading.evidence[0]) < open) {
    return std::nullopt;
  }
  return Layout{Form::strings, trial.symbols, open + 1};
}

std::optional<Layout> try_drawn(const Trial& trial) {
  Layout layout{Form::drawn, trial.symbols};
  const Reading reading(layout, trial);
  std::size_t touching = 0;
  for (const Record& record : reading.found.records) {
    std::string_view above = reading.text.substr(0, record.whole.begin);
    above.remove_suffix(above.ends_with("\r\n") ? 2 : std::min<std::size_t>(above.size(), 1));
    touching += !only(above.substr(above.find_last_of("\r\n") + 1), " \t,;\"");
  }
  layout.packed = 2 * touching > reading.found.records.size();
  const auto is_grid = [](std::string_view record) { return count_line_ends(record) > 0; };
  return std::ranges::any_of(reading.evidence, is_grid) ? std::optional(layout) : std::nullopt;
}

std::optional<Layout> try_lines(const Trial& trial) {
  Layout layout{Form::lines, trial.symbols, first_record_line(trial)};
  if (layout.start == npos || Reading(layout, trial).evidence.empty()) return std::nullopt;
  if (const std::string_view first = trim(trial.text.substr(layout.start)); first.starts_with('<')) {
    layout.element = first.substr(0, first.find_first_of(" \t/>\r\n"));
  }
  return layout;
}

}  // namespace dlx::sudoku::text

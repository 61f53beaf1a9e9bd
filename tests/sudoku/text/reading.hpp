// Reads text as the pipeline does, into strings that are easy to compare.
#pragma once

#include <string>
#include <vector>

#include "text/records.hpp"

namespace dlx::test {

namespace text = sudoku::text;

/// Everything that was read from one text.
struct ReadResult {
  /// Each puzzle, with "=" and its stored solution if any; or "malformed".
  std::vector<std::string> records;
  std::vector<std::size_t> lines;     ///< Where each begins.
  std::vector<std::string> variants;  ///< The puzzles with their own rules, as written.
  std::string warnings;               ///< One a line, as "LINE: text".
  bool is_truncated = false;
};

inline std::string show_record(const text::Layout& layout, const text::Records& found, std::size_t index,
                               std::string_view part) {
  text::Buffer out;
  layout.symbols.write(found.puzzles.givens[index], out);
  if (const std::string_view beside = text::stored_solution(layout, found.records[index], part);
      !beside.empty()) {
    sudoku::Grid stored(layout.symbols.cells());
    text::read_grid(layout, beside, stored) ? layout.symbols.write(stored, out << '=')
                                            : void(out << "=malformed");
  }
  return std::string(out.view());
}

/// The text arrives in chunks that end at `ends`, and then the rest.
inline ReadResult read_all(const text::Layout& layout, std::string_view source,
                           std::vector<std::size_t> ends = {}) {
  ReadResult result;
  std::size_t line = 1;
  const auto add_warnings = [&](const text::Notes& notes) {
    for (const auto& each : notes.warnings) {
      result.warnings += std::to_string(line + each.line) + ": " + each.text + '\n';
    }
  };
  const auto add_record = [&](const text::Record& record, std::string shown) {
    result.records.push_back(std::move(shown));
    result.lines.push_back(line + record.line);
  };
  add_warnings(layout.notes);
  line += text::count_line_ends(source.substr(0, layout.start));
  std::size_t begin = layout.start;
  text::ScanState state{layout.brackets};
  text::Records found;
  ends.push_back(source.size());
  for (const std::size_t end : ends) {
    if (end < begin) continue;
    const text::RecordScan scan =
        text::scan_records(layout, source.substr(begin, end - begin), end == source.size(), state);
    // A copy of the exact size, so that a sanitiser sees any read beyond it.
    const std::vector<char> copy(source.begin() + begin, source.begin() + begin + scan.size);
    const std::string_view part(copy.data(), copy.size());
    text::read_records(layout, part, scan, found);
    auto bad = found.malformed.begin();
    for (std::size_t index = 0; index <= found.records.size(); ++index) {
      for (; bad != found.malformed.end() && bad->puzzles_before == index; ++bad) {
        add_record(bad->record, "malformed");
      }
      if (index < found.records.size()) {
        add_record(found.records[index], show_record(layout, found, index, part));
      }
    }
    for (const text::Record& record : found.variants) result.variants.emplace_back(record.puzzle.in(part));
    add_warnings(found.notes);
    begin += scan.size;
    line += found.lines;
  }
  result.is_truncated = state.is_within_list();
  return result;
}

inline bool have_same_records(const ReadResult& one, const ReadResult& other) {
  return one.records == other.records && one.lines == other.lines && one.variants == other.variants &&
         one.is_truncated == other.is_truncated;
}

}  // namespace dlx::test

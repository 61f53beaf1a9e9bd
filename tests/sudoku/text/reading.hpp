// Reads text as the pipeline does, into a form that is easy to compare.
#pragma once

#include <string>
#include <vector>

#include "text/records.hpp"

namespace dlx::test {

namespace text = sudoku::text;

/// For each record, "LINE:" and then its puzzle or "malformed". The text arrives in parts that end at `ends`.
inline std::vector<std::string> read_in_parts(const text::Layout& layout, std::string_view source,
                                              const std::vector<std::size_t>& ends) {
  std::vector<std::string> result;
  std::size_t line = 1 + text::count_line_ends(source.substr(0, layout.start));
  std::size_t begin = layout.start;
  text::Cut cut;
  text::Records found;
  for (const std::size_t end : ends) {
    if (end < begin) continue;
    text::cut_records(layout, source.substr(begin, end - begin), end == source.size(), cut);
    // A copy of the exact size, so that a sanitiser sees any read beyond it.
    const std::vector<char> part(source.begin() + begin, source.begin() + begin + cut.size);
    text::read_records(layout, {part.data(), part.size()}, cut, found);
    auto bad = found.malformed.begin();
    for (std::size_t index = 0; index <= found.records.size(); ++index) {
      for (; bad != found.malformed.end() && bad->puzzles_before == index; ++bad) {
        result.push_back(std::to_string(line + bad->record.line) + ":malformed");
      }
      if (index == found.records.size()) break;
      text::Buffer cells;
      layout.symbols.write(found.puzzles.givens[index], cells);
      result.push_back(std::to_string(line + found.records[index].line) + ':' + std::string(cells.view()));
    }
    begin += cut.size;
    line += found.lines;
  }
  return result;
}

}  // namespace dlx::test

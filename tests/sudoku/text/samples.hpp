// Many ways to write the same puzzles, and checks of what is read from them.
#pragma once

#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/text.hpp>
#include <numeric>
#include <sstream>

#include "puzzles.hpp"
#include "reading.hpp"

namespace dlx::test {

inline const std::string top_empty =
    "..........4....8..13.............27.6..35.4.1.7...2..536...81...821.43.6....3.5..";
inline const std::string both = puzzle + ' ' + top_empty + ' ';

inline std::string replaced(std::string source, const std::string& from, const std::string& to) {
  for (std::size_t at = source.find(from); at != std::string::npos; at = source.find(from, at + to.size())) {
    source.replace(at, from.size(), to);
  }
  return source;
}

/// In `pattern`, @ and % stand for the two puzzles and $ for a solution.
inline std::string expand(const std::string& pattern) {
  return replaced(replaced(replaced(pattern, "@", puzzle), "%", top_empty), "$", solution);
}

inline std::string drawn(const std::string& givens, const std::string& between, const std::string& blank,
                         const std::string& after_row = "\n", const std::string& after_band = "") {
  std::string result;
  for (std::size_t cell = 0; cell < givens.size(); ++cell) {
    result += givens[cell] == '.' ? blank : givens.substr(cell, 1);
    result += cell % 9 == 8 ? after_row : between;
    if (cell == 26 || cell == 53) result += after_band;
  }
  return result;
}

/// Puts each of `labels` in place of `?` in `before`, at the start of a row.
inline std::string labelled(const std::string& rows, const std::string& before, const std::string& labels) {
  std::istringstream lines(rows);
  std::string result;
  std::size_t row = 0;
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty() && line[0] != '+') result += replaced(before, "?", labels.substr(row++, 1));
    result += line + '\n';
  }
  return result;
}

/// Each cell, or each numbered name, with a comma before it.
inline std::string cell_fields(const std::string& givens, const std::string& blank = "0") {
  return ',' + drawn(givens, ",", blank, ",").substr(0, drawn(givens, ",", blank, ",").size() - 1);
}
inline std::string cell_names(const std::string& stem, int from = 0) {
  std::string names;
  for (int cell = from; cell < from + 81; ++cell) names += ',' + stem + std::to_string(cell);
  return names;
}

inline text::Layout layout_of(const std::string& source) {
  return text::detect_layout(source, text::SampleEnd::end_of_input, {}).value_or(text::Layout());
}

/// Also checks that the records and their line numbers do not depend on where chunks end.
inline std::string records_of(const std::string& source, bool with_solutions = false) {
  const text::Layout layout = layout_of(source);
  const ReadResult read = read_all(layout, source);
  std::vector<std::size_t> every_byte(source.size());
  std::iota(every_byte.begin(), every_byte.end(), 0);
  BOOST_TEST(have_same_records(read_all(layout, source, every_byte), read), "byte by byte:\n" << source);
  std::string result;
  for (const std::string& record : read.records) {
    result += record.substr(0, with_solutions ? record.size() : record.find('=')) + ' ';
  }
  return result;
}

inline void check_reads(const std::string& source, const std::string& expected, bool with_solutions = false) {
  for (const std::string line_end : {"\n", "\r\n", "\r"}) {
    const std::string records = records_of(replaced(source, "\n", line_end), with_solutions);
    BOOST_TEST(records == expected, "reading:\n" << source << "\ngave " << records);
  }
}

inline std::string first_error(const std::string& source) {
  try {
    sudoku::parse_grid(source);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "";
}

}  // namespace dlx::test

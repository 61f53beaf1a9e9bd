// Guesses what a file is, when it cannot be read as an exact-cover problem. A guess only improves the error
// message: it never changes how anything is read.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ops/problem.hpp"
#include "text/layout.hpp"
#include "text/views.hpp"

namespace dlx::batch::ops {

using sudoku::text::contains;
using sudoku::text::only;
using Words = std::vector<std::string>;

inline constexpr std::array<std::string_view, 7> comment_marks{"#", "//", "%", "--", "/*", ";", "|"};

inline bool contains_any(std::string_view text, std::string_view set) {
  return text.find_first_of(set) != text.npos;
}
inline bool is_count(std::string_view word) {
  return !word.empty() && word.size() < 10 && only(word, "0123456789");
}

/// Only the start of a long line, since words take many times the memory of their text.
inline Words words_of(const std::string& line) {
  std::istringstream in(line.substr(0, 1 << 16));
  return {std::istream_iterator<std::string>(in), {}};
}

/// The two lines that suggest what a text is: the first that the reader used, and the one where it failed.
struct Excerpt {
  Excerpt(std::string_view whole, std::size_t line_at_fault, char comment) : text(whole) {
    std::istringstream in{std::string(whole)};
    std::string line;
    for (std::size_t number = 1; (number <= line_at_fault || first.empty()) && getline(in, line); ++number) {
      if (number == 1 && line.starts_with(sudoku::text::byte_order_mark)) line.erase(0, 3);
      if (!first.empty() && number != line_at_fault) continue;
      Words words = words_of(line);
      if (first.empty() && !words.empty() && words[0][0] != comment) first = words;
      if (number == line_at_fault) at_fault = std::move(words);
    }
  }

  std::string_view text;
  Words first;
  Words at_fault;
};

/// Whether a mark other than `own` opens one of the lines, or any mark stands by itself further on.
inline bool shows_comment(const Excerpt& excerpt, std::string_view own) {
  const auto is_comment = [&](const Words& words) {
    return !words.empty() && std::ranges::any_of(comment_marks, [&](std::string_view mark) {
      const bool may_separate_items = mark == "|" || mark == ";";
      return (mark != own && words[0].starts_with(mark)) ||
             (!may_separate_items && std::ranges::find(words, mark) != words.end());
    });
  };
  return is_comment(excerpt.first) || is_comment(excerpt.at_fault);
}

/// Whether the first line has up to three numbers that are neither a row of bits nor consecutive item names.
inline bool shows_sizes(const Excerpt& excerpt) {
  std::string line;
  for (const std::string& word : excerpt.first) line += word + ' ';
  for (const char separator : {',', ';', 'x'}) std::ranges::replace(line, separator, ' ');
  const Words words = words_of(line);
  if (words.size() > 3 || !std::ranges::all_of(words, is_count) || only(line, "01 ")) return false;
  return words.size() == 1 || std::stoi(words[0]) > 1 || std::stoi(words[1]) != std::stoi(words[0]) + 1;
}

/// Whether `read` finds options in the text, and nothing to warn of unless `lenient`.
template <class Read>
bool is_read_by(Read read, std::string_view text, bool lenient) {
  std::istringstream in{std::string(text)};
  try {
    const ParsedProblem parsed = read(in);
    return parsed.problem.option_count() > 0 && (lenient || parsed.warnings.empty());
  } catch (const ParseError&) {
    return false;
  }
}

/// Recognises formats that neither the DLX reader nor the matrix reader takes.
inline std::optional<std::string> advice_for_other_format(const Excerpt& excerpt, const FormatFlags& flags) {
  const std::string_view text = excerpt.text;
  const std::string_view opening = text.substr(0, 200);
  if (text.starts_with("%%MatrixMarket")) {
    return "this seems to be Matrix Market; save it as a dense 0/1 matrix";
  }
  if (contains(text, "\nROWS") && contains(text, "\nCOLUMNS")) {
    return "this seems to be an MPS model; add " + flags.mps;
  }
  if (text.starts_with("p cnf ") || contains(text, "\np cnf ")) {
    return "this seems to be a SAT formula, not exact cover";
  }
  if (excerpt.first.empty()) return std::nullopt;
  if (excerpt.first[0].starts_with('{') && contains(opening, ":")) {
    return "this seems to be a JSON object or a dictionary; write a line of items, then one option a line";
  }
  if (std::ranges::any_of(std::array{"([", "= [", "=[", "= {", "={"},
                          [&](auto code) { return contains(opening, code); })) {
    return "this seems to be source code; keep only the list of rows, and read it with " + flags.matrix;
  }
  if (contains(opening, "[[") && contains(text, " ...")) {
    return "the '...' shows that entries were left out when the matrix was printed; save it whole, as with "
           "numpy.savetxt";
  }
  if (excerpt.first[0].size() == 81 && only(excerpt.first[0], ".0123456789") &&
      contains_any(excerpt.first[0], "23456789")) {
    return "this seems to be a Sudoku, which dlx solve reads and dlx export converts";
  }
  return std::nullopt;
}

inline std::optional<std::string> advice_for_dlx(const Excerpt& excerpt, const FormatFlags& flags) {
  if (only(excerpt.text, "01[], \t\r\n") ||
      is_read_by([](std::istream& in) { return read_matrix(in); }, excerpt.text, true)) {
    return "for a 0/1 matrix, add " + flags.matrix;
  }
  if (shows_comment(excerpt, "|")) return "a comment is a whole line that begins with |";
  if (shows_sizes(excerpt)) {
    return "the first line seems to give sizes, but must name the items; for an OR-Library file, add " +
           flags.orlib + ", or for set covering name scp or rail in its place";
  }
  if (excerpt.first.empty() || excerpt.at_fault.empty()) return std::nullopt;
  if (excerpt.at_fault[0].ends_with(':')) {
    return "lines take no labels: the first line names the items, and each later line is an option";
  }
  if (excerpt.first[0].starts_with('[')) {
    return "a list is read only as rows of 0 and 1, with " + flags.matrix;
  }
  const std::string& item = excerpt.first[0];
  if (contains_any(excerpt.first.size() == 1 ? item : item.substr(item.size() - 1), ",;")) {
    return "items are separated by spaces, not commas or semicolons";
  }
  return std::nullopt;
}

inline std::optional<std::string> advice_for_matrix(const Excerpt& excerpt, const FormatFlags& flags) {
  if (shows_sizes(excerpt)) return "if the first line gives the matrix's size, remove it or begin it with #";
  if (is_read_by(read_problem, excerpt.text, false)) {
    return "this seems to be the DLX format, which needs no " + flags.matrix;
  }
  if (shows_comment(excerpt, "#")) return "a comment is a whole line that begins with #";
  return std::nullopt;
}

/// Returns a whole message if this is another program's binary file.
inline std::optional<std::string> advice_for_binary_file(std::string_view bytes, const FormatFlags& flags) {
  if (bytes.find('\0') == bytes.npos) return std::nullopt;
  try {
    sudoku::text::refuse_other_file_types(bytes);
  } catch (const std::runtime_error& error) {
    return std::string(error.what()) + "; a 0/1 matrix in plain text is read with " + flags.matrix;
  }
  return std::nullopt;
}

/// The likely cause of an error on `line`, counted from 1, of a text that was read in `format`.
inline std::optional<std::string> advice_for(std::string_view text, ProblemFileFormat format,
                                             std::size_t line, const FormatFlags& flags) {
  const bool is_dlx = format == ProblemFileFormat::dlx;
  if (!is_dlx && format != ProblemFileFormat::matrix) return std::nullopt;
  const Excerpt excerpt(text, line, is_dlx ? '|' : '#');
  if (auto advice = advice_for_other_format(excerpt, flags)) return advice;
  return is_dlx ? advice_for_dlx(excerpt, flags) : advice_for_matrix(excerpt, flags);
}

/// Nearly any line parses as a list of item names. Returns whether this problem has no solution only because
/// some other text was taken for such a list.
inline bool was_parsed_by_accident(const Problem& problem) {
  if (problem.item_count() == 0 || !problem.is_primary(0) || problem.multiplicity(0).min == 0) return false;
  const std::string_view first = problem.name(0);
  if (problem.option_count() == 0) return !first.empty() && !is_count(first);
  if (std::ranges::find(comment_marks, first) == comment_marks.end()) return false;
  for (Option option = 0; option < problem.option_count(); ++option) {
    if (std::ranges::count(problem.uses(option), Item{0}, &Use::item) > 0) return false;
  }
  return true;
}

}  // namespace dlx::batch::ops

// Finds a model's answer within all that it wrote.
#include <algorithm>
#include <utility>

#include "cells/cells.hpp"
#include "text/lines.hpp"
#include "text/records.hpp"

namespace dlx::sudoku::text {
namespace {

bool is_capital(char character) { return character >= 'A' && character <= 'Z'; }
bool is_ascii_letter(char character) {
  return is_capital(character) || (character >= 'a' && character <= 'z');
}

std::string_view after_any(std::string_view line, std::string_view characters) {
  return line.substr(std::min(line.find_first_not_of(characters), line.size()));
}

/// Whether the point at `place` ends a sentence, and so is no blank.
bool is_full_stop(std::string_view line, std::size_t place) {
  if (place == 0 || contains(" .", line[place - 1])) return false;
  const std::string_view rest = line.substr(place + 1);
  return contains("])}>*$`\"'", line[place - 1]) ||
         (rest.size() > 1 && rest[0] == ' ' && is_capital(rest[1]));
}

/// Whether the star at `place` opens a word such as `*4*`.
bool is_emphasis(std::string_view line, std::size_t place) {
  const std::string_view word = line.substr(place, line.find_first_of(" |,", place) - place);
  return word.size() == 3 && is_digit(word[1]) && word[2] == '*' &&
         (place == 0 || contains(" |,", line[place - 1]));
}

/// The `Row 1:` of a phrase such as `__Row 1:__` that opens at `place`. Empty if there is none.
std::string_view bold_text(std::string_view line, std::size_t place) {
  const auto is_in_word = [&](std::size_t at) {
    return at < line.size() && (is_digit(line[at]) || is_ascii_letter(line[at]) || line[at] == '_');
  };
  const std::size_t close = line.find('_', place + 2);
  if (close == npos || !line.substr(close).starts_with("__")) return {};
  if ((place > 0 && is_in_word(place - 1)) || is_in_word(close + 2)) return {};
  const std::string_view text = line.substr(place + 2, close - place - 2);
  return text == trim(text) ? text : "";
}

/// Leaves `<td>` of `<td class="a">`, whose numbers and letters could pass for cells.
void erase_attributes(std::string& line) {
  for (std::size_t open = line.find('<'), close = 0; open != npos; open = line.find('<', close)) {
    close = std::min(line.find_first_of("<>", open + 1), line.size());
    const std::string_view tag = std::string_view(line).substr(open, close - open);
    const bool is_opening_tag = line[close] == '>' && is_ascii_letter(line[open + 1]);
    if (!is_opening_tag || !contains(tag, ' ') || !contains(tag, '=')) continue;
    const std::size_t name_end = open + tag.find(' ');
    std::fill(&line[name_end], &line[close + 1], ' ');
    line[name_end] = '>';
  }
}

/// `find_grids` takes a run of just the right number of cells for a grid. What models write around a grid
/// would often join its run: a bullet, a step's number, a full stop, another grid. This takes out such marks
/// in one pass, and begins a new passage wherever a line shows that a run must end.
class Tidier {
 public:
  Tidier(std::string_view written, const Symbols& symbols) : symbols_(symbols), size_(symbols.size()) {
    Lines lines(written);
    while (const std::optional<std::string_view> line = lines.next()) add_line(*line);
  }

  [[nodiscard]] const std::vector<std::string>& passages() const { return passages_; }

 private:
  void add_line(std::string_view line);
  void add_cells(std::string_view cells);
  void end_run();
  void erase_emphasis();
  void mark_sentence_ends();
  std::string_view without_markup(std::string_view line);
  std::string_view without_row_label(std::string_view line);
  [[nodiscard]] std::size_t stop_length(std::string_view part, std::size_t count) const;
  [[nodiscard]] bool is_row(std::string_view part) const;
  [[nodiscard]] std::size_t count_cells(std::string_view part) const;

  const Symbols& symbols_;
  std::size_t size_;  ///< Of a row.
  std::string line_;
  std::vector<std::string> passages_ = {""};
  std::size_t run_ = 0;          ///< How many cells end the last passage.
  std::size_t first_row_ = 0;    ///< Where they begin.
  std::size_t header_size_ = 0;  ///< The length of their first row, if a table's rule follows it.
  bool after_row_zero_ = false;
};

void Tidier::add_line(std::string_view line) {
  if (contains(line, "```") && count_cells(line) < size_) return end_run();
  line = without_row_label(without_markup(line));
  const auto is_prose = [&](char character) {
    return is_ascii_letter(character) && symbols_.digit(character) == not_a_cell;
  };
  const std::size_t first = std::find_if(line.begin(), line.end(), is_prose) - line.begin();
  if (first == line.size()) return add_cells(line);

  // Cells before or after the words belong with other lines only if they could be a row.
  const std::size_t end = line.rend() - std::find_if(line.rbegin(), line.rend(), is_prose);
  const std::size_t tail = count_cells(line.substr(end));
  if (count_cells(line.substr(0, first)) < size_) end_run();
  if (count_cells(line) >= size_) passages_.back() += line.substr(0, end);
  run_ = 0;
  tail < size_ ? end_run() : add_cells(line.substr(end));
}

void Tidier::add_cells(std::string_view cells) {
  std::size_t count = count_cells(cells);
  if (count == 0 || (count != size_ && only(cells, "-+|=:_* \t"))) {
    // An empty or ruled line is within a grid only between its rows.
    if (run_ % size_ != 0 || run_ >= size_ * size_) end_run();
    if (run_ == size_ && contains(cells, '|')) header_size_ = passages_.back().size() - first_row_;
    return;
  }
  const std::size_t stop = stop_length(cells, count);
  cells.remove_suffix(stop);
  count -= stop;
  if (run_ == 0) {
    first_row_ = passages_.back().size();
    header_size_ = 0;
  }
  (passages_.back() += cells) += '\n';
  run_ += count;
  // Only a row too many shows that a table's first row numbered its columns.
  if (run_ == size_ * (size_ + 1) && header_size_ > 0) {
    passages_.back().erase(first_row_, std::exchange(header_size_, 0));
    run_ -= size_;
  }
}

void Tidier::end_run() {
  if (!passages_.back().empty()) passages_.emplace_back();
  run_ = 0;
}

/// Stars and underscores are blanks too. So they go only from around a cell, label, row or grid, and stay
/// where they make up a row or grid.
void Tidier::erase_emphasis() {
  const auto is_row_or_grid = [&](std::size_t count) { return count == size_ || count == size_ * size_; };
  if (!(contains(line_, '*') || contains(line_, '_')) || is_row_or_grid(count_cells(line_))) return;
  for (std::size_t place = line_.find('*'); place != npos; place = line_.find('*', place + 1)) {
    if (is_emphasis(line_, place)) line_[place] = line_[place + 2] = ' ';
  }
  for (std::size_t place = line_.find("__"); place != npos; place = line_.find("__", place + 1)) {
    const std::string_view text = bold_text(line_, place);
    const std::size_t count = count_cells(text);
    if (text.empty() || (count > 1 && !is_row_or_grid(count)) || count + 4 == size_) continue;
    std::fill_n(&line_[place], 2, ' ');
    std::fill_n(&line_[place + 2 + text.size()], 2, ' ');
  }
}

/// Puts a colon, which no run crosses, for each full stop and ellipsis. Three points are blanks unless a
/// whole grid comes before them.
void Tidier::mark_sentence_ends() {
  const auto mark_ellipsis = [&](std::size_t place) { line_.replace(place, 3, ":  "); };
  for (std::size_t place = 0; (place = line_.find("\u2026", place)) != npos;) mark_ellipsis(place);
  for (std::size_t place = line_.find("... "); place != npos; place = line_.find("... ", place + 1)) {
    const std::size_t start = line_.rfind(' ', place) + 1;
    const std::string_view word = std::string_view(line_).substr(start, place - start);
    if (count_cells(word) == size_ * size_) mark_ellipsis(place);
  }
  for (std::size_t place = line_.find('.'); place != npos; place = line_.find('.', place + 1)) {
    if (is_full_stop(line_, place)) line_[place] = ':';
  }
}

/// Emphasis, the tables of LaTeX and HTML, ticks, and a comment after a row.
std::string_view Tidier::without_markup(std::string_view line) {
  const std::string_view code = line.substr(0, std::min(line.find(" #"), line.find(" //")));
  line_ = trim(count_cells(code) == size_ ? code : line);
  erase_attributes(line_);
  erase_emphasis();
  mark_sentence_ends();
  for (const std::string_view mark : {"**", "\\\\", "\\hline", "\\textbf", "\\mathbf", "&", "$", "<br>",
                                      "<td>", "</td>", "<tr>", "</tr>", "\u2713", "\u2714", "\u2705"}) {
    for (std::size_t place = 0; (place = line_.find(mark, place)) != npos;) {
      std::fill_n(&line_[place], mark.size(), ' ');
    }
  }
  return trim(line_);
}

/// A bullet, "3.", "C:" or "Row 3:", where a whole row follows it. The label of a first row ends the run
/// before it.
std::string_view Tidier::without_row_label(std::string_view line) {
  const std::string_view label = after_any(line, "-*| {\"");
  const std::size_t name = label.starts_with("Row") || label.starts_with("row") ? 3
                           : label.starts_with('R') || label.starts_with('r')   ? 1
                                                                                : 0;
  const std::string_view rest = after_any(label.substr(name), " _");
  const std::string_view mark =
      !rest.empty() && is_capital(rest[0]) ? rest.substr(1) : after_any(rest, "0123456789");
  const std::string_view place = rest.substr(0, rest.size() - mark.size());
  const std::string_view row = after_any(mark, " \"");
  const bool could_number_row = place.size() == 1 || place.size() == 2;
  if (could_number_row && row.find_first_of(":.)=|") == 0 && is_row(row.substr(1))) {
    const bool follows_zero = std::exchange(after_row_zero_, place == "0");
    if (place == "0" || place == "A" || (place == "1" && !follows_zero)) end_run();
    return row.substr(1);
  }
  const std::string_view item = after_any(line, "-*| ");
  return item.size() < line.size() && is_row(item) ? item : line;
}

/// How many of the points that end `part`, of `count` cells, are a full stop or an ellipsis after whole rows.
std::size_t Tidier::stop_length(std::string_view part, std::size_t count) const {
  if (count % size_ == 1 && part.ends_with('.')) return 1;
  return count % size_ == 3 && count > size_ && part.ends_with("...") ? 3 : 0;
}

bool Tidier::is_row(std::string_view part) const {
  const std::size_t count = count_cells(part);
  return count - stop_length(part, count) == size_;
}

std::size_t Tidier::count_cells(std::string_view part) const {
  const bool has_numbers = symbols_.are_numbers();
  std::size_t count = 0;
  char before = ' ';
  for (const char character : part) {
    const bool goes_on = has_numbers && is_digit(before) && is_digit(character);
    count += !goes_on && symbols_.digit(character) != not_a_cell;
    before = character;
  }
  return count;
}

}  // namespace

bool read_answer(const Layout& layout, std::string_view content, GridView givens, std::span<Digit> grid) {
  const auto is_answer = [&](std::string_view cells) {
    return read_grid(layout, cells, grid) &&
           (!std::ranges::equal(grid, givens) || std::ranges::count(givens, blank) == 0);
  };
  if (content.size() == givens.size() && is_answer(content)) return true;

  const std::string written = column_text(layout, content);
  // Gives the answer's text, which is empty if there is none.
  const auto read_last = [&](const Symbols& symbols) {
    const Tidier tidier(written, symbols);
    std::string answer;
    const auto holds_answer = [&](std::string_view passage) {
      const std::vector<std::string_view> grids = find_grids(passage, symbols);
      const auto found = std::find_if(grids.rbegin(), grids.rend(), is_answer);
      if (found != grids.rend()) answer = *found;
      return found != grids.rend();
    };
    return std::any_of(tidier.passages().rbegin(), tidier.passages().rend(), holds_answer) ? answer : "";
  };
  const Symbols& symbols = layout.symbols.for_grids();
  // In either case more words pass for cells, and may hide a grid. So only a grid that needs it counts.
  if (const std::optional<Symbols> lenient = symbols.in_either_case()) {
    const auto is_other_case = [&](char character) {
      return symbols.digit(character) == not_a_cell && lenient->digit(character) != not_a_cell;
    };
    if (std::ranges::any_of(read_last(*lenient), is_other_case)) return true;
  }
  // The blanks of a grid that is the whole content may be nulls or empty fields, which are no words.
  return !read_last(symbols).empty() || is_answer(content);
}

}  // namespace dlx::sudoku::text

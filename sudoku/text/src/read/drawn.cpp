// Reads the cells of drawn rows and grids, and tells rows from borders, column numbers and labels.
#include "fields/names.hpp"
#include "read/read.hpp"

namespace dlx::sudoku::text {
namespace {

/// The first bar of any kind, or a null view.
std::string_view find_bar(std::string_view text) {
  std::string_view first;
  for (const std::string_view bar : {"|", "\u2502", "\u2503", "\u2551"}) {
    const std::size_t place = text.find(bar);
    if (place == npos) continue;
    first = text.substr(place, bar.size());
    text = text.substr(0, place);
  }
  return first;
}

/// The text between each bar and the next. Empty if there is text outside the bars.
std::vector<std::string_view> split_boxes(std::string_view text) {
  std::vector<std::string_view> boxes;
  std::string_view bar = find_bar(text);
  if (bar.data() != text.data()) return {};
  for (text.remove_prefix(bar.size()); !text.empty(); text.remove_prefix(boxes.back().size() + bar.size())) {
    bar = find_bar(text);
    if (bar.empty()) return {};
    boxes.push_back(text.substr(0, offset_in(text, bar)));
  }
  return boxes;
}

/// Cells must be evenly spaced, with equal margins of at most one.
bool add_cells(std::string_view box, std::size_t count, Cells& cells) {
  if (count == 1) {
    cells.push_back(trim(box).empty() ? box.substr(box.size() / 2, 1) : trim(box));
    return true;
  }
  const std::size_t pitch = box.size() <= 2 * count + 1 ? 2 : (box.size() - 4) / (count - 1) + 1;
  const std::size_t span = pitch * (count - 1) + 1;
  if (box.size() != span && box.size() != span + 2) return false;
  for (std::size_t place = 0, next = (box.size() - span) / 2; place < box.size(); ++place) {
    if (place == next) {
      cells.push_back(box.substr(place, 1));
      next += pitch;
    } else if (box[place] != ' ') {
      return false;
    }
  }
  return true;
}

/// Whether `text` is a row whose blanks are spaces, so that only the bars show where each cell is:
///
///     | 5 3   |   7   |       |          | 5 | 3 |   |   | 7 |   |   |   |   |
bool split_at_bars(std::string_view text, const Symbols& symbols, Cells& cells) {
  const auto size = static_cast<std::size_t>(symbols.size());
  const std::vector<std::string_view> boxes = split_boxes(trim(text));
  if (boxes.size() < 2 || size % boxes.size() != 0) return false;
  cells.clear();
  for (const std::string_view box : boxes) {
    const bool is_aligned = boxes.size() == size || box.size() == boxes[0].size();
    if (!is_aligned || !add_cells(box, size / boxes.size(), cells)) return false;
  }
  return std::ranges::all_of(cells, [&](std::string_view cell) {
    return is_empty_field(cell) || (symbols.digit(cell) != blank && symbols.digit(cell) != not_a_cell);
  });
}

DrawnLine classify_row(std::string_view text, const Cells& cells, const Symbols& symbols) {
  DrawnLine line{.kind = DrawnLine::row, .text = text, .counts_up = counts_up(cells, symbols)};
  const std::optional<std::string_view> spelling = first_blank(cells, symbols);
  if (!spelling) return line;
  line.blank = spelling->empty() ? ',' : spelling->front();
  if (std::ranges::all_of(cells, is_empty_field)) line.kind = DrawnLine::all_blank;
  static constexpr CharacterSet drawing(" \t,;|!\"+:=*_.'-");
  const bool has_dashes = (contains(",-_*", line.blank) && !contains(text, " .")) || contains(text, "--");
  if (!only(text, drawing) || !has_dashes) return line;
  const bool uniform = std::count(cells.begin(), cells.end(), cells[0]) == symbols.size();
  line.kind = uniform && !contains(text, '+') ? DrawnLine::all_blank : DrawnLine::border;
  return line;
}

std::optional<int> label_number(std::string_view word) {
  if (word.size() == 1 && is_letter(word[0])) return word[0];
  word = trim(word, "RrOoWw.");
  return word.size() <= 4 && !word.starts_with('-') ? to_number<int>(word) : std::nullopt;
}

/// Whether the line would be a row if its one kind of stray character, such as `~`, were a blank.
bool has_unknown_blanks(std::string_view text, const CellCounts& counts, const Symbols& symbols) {
  Cells words;
  split_words(text, symbols, words);
  const bool is_border = counts.cells == 0 && words.size() < 2;
  if (counts.strays == 0 || is_border) return false;
  std::string strays;
  for (const std::string_view word : words) {
    for (const char byte : word) strays.append(symbols.digit(byte) == not_a_cell, byte);
  }
  return counts.cells + counts.strays == static_cast<std::size_t>(symbols.size()) && !strays.empty() &&
         strays.starts_with(strays.substr(first_character(strays).size()));
}

/// "2026-12-25" could pass for a row whose blanks are dashes.
bool is_date(std::string_view text) {
  return text.size() == 10 && text.find('-') == 4 && text.rfind('-') == 7 && only(text, "0123456789-");
}

}  // namespace

bool has_bars(std::string_view text) { return !find_bar(text).empty(); }

bool split_row(std::string_view text, const Symbols& symbols, Cells& cells) {
  return split_cells(text, static_cast<std::size_t>(symbols.size()), symbols, cells) ||
         split_at_bars(text, symbols, cells);
}

DrawnLine classify_line(std::string_view text, const Symbols& symbols, Cells& cells) {
  const auto size = static_cast<std::size_t>(symbols.size());
  if (trim(text, " ").empty() || is_comment(text, symbols)) return {DrawnLine::gap, text};
  static constexpr CharacterSet border_characters("+-| ");
  if (only(text, border_characters) && contains(text, '+') && symbols.digit('+') != blank) {
    return {DrawnLine::border, text};
  }
  if (split_row(text, symbols, cells)) return classify_row(text, cells, symbols);
  if (only(text, " \t,;\"")) return {DrawnLine::gap, text};
  if (is_date(trim(text))) return {DrawnLine::label, text};
  if (const auto label = find_row_label(text, symbols); label && split_row(label->rest, symbols, cells)) {
    return {.kind = DrawnLine::damaged, .text = text, .labelled = true};
  }
  const CellCounts counts = count_cells(text, symbols);
  const bool has_dashes_or_stars =
      contains(text, "--") || contains(text, "__") || contains(text, "- -") || contains(text, "**");
  const bool is_border =
      counts.strays == 0 && counts.cells == counts.blanks && (has_dashes_or_stars || counts.cells == 0);
  if (is_border) return {DrawnLine::border, text};
  const bool is_smallest_puzzle = size <= 9 && counts.cells == fewest_cells;
  if ((counts.cells > 2 * size || is_smallest_puzzle) && looks_like_puzzle(text, symbols)) {
    return {DrawnLine::puzzle, text};
  }
  const auto separators = static_cast<std::size_t>(
      std::count_if(text.begin(), text.end(), [](char character) { return contains(",;\t|", character); }));
  const bool has_few_strays = 2 * counts.strays <= counts.cells;
  if (has_few_strays && 2 * std::max(counts.cells, separators) > size) return {DrawnLine::damaged, text};
  if (has_unknown_blanks(text, counts, symbols)) return {DrawnLine::damaged, text};
  return {counts.strays == 0 ? DrawnLine::fragment : DrawnLine::label, text};
}

std::optional<RowLabel> find_row_label(std::string_view text, const Symbols& symbols) {
  Tokenizer tokens(text, symbols);
  Token token = tokens.next();
  if (token.kind == Token::open || token.text == "Row" || token.text == "row") token = tokens.next();
  // Part of a row, such as `.1.`, is not a label.
  if (token.kind != Token::word || token.text.starts_with('.') || token.text.ends_with("..")) {
    return std::nullopt;
  }
  const std::optional<int> number = label_number(token.text);
  if (!number) return std::nullopt;
  std::string_view rest = text.substr(tokens.position());
  rest.remove_prefix(std::min(rest.find_first_not_of("\":)] "), rest.size()));
  if (!rest.empty() && contains(",;\t", rest[0])) rest.remove_prefix(1);
  return RowLabel{*number, rest};
}

bool locate_labelled_cells(std::string_view grid, const Symbols& symbols, Cells& cells) {
  const auto size = static_cast<std::size_t>(symbols.size());
  std::vector<int> numbers;
  Cells row;
  cells.clear();
  // If so, the "labels" are really the first column, and each row ends in a separator.
  bool is_full_as_it_stands = true;
  Lines lines(grid);
  while (const std::optional<std::string_view> text = lines.next()) {
    const DrawnLine line = classify_line(*text, symbols, row);
    if (!line.is_row_like()) continue;
    const std::optional<RowLabel> label = find_row_label(*text, symbols);
    if (!label || !split_row(label->rest, symbols, row)) return false;
    is_full_as_it_stands &= line.kind == DrawnLine::row && line.blank == 0;
    numbers.push_back(label->number);
    cells.insert(cells.end(), row.begin(), row.end());
  }
  // Row letters often leave out I, which looks like 1.
  const auto breaks_order = [](int one, int next) { return next != one + 1 && (one != 'H' || next != 'J'); };
  if (numbers.size() != size || is_full_as_it_stands) return false;
  if (numbers[0] > numbers[1]) std::reverse(numbers.begin(), numbers.end());
  return std::adjacent_find(numbers.begin(), numbers.end(), breaks_order) == numbers.end();
}

bool locate_cells(FileFormat format, std::string_view grid, const Symbols& symbols, Cells& cells) {
  const bool has_rows = format == FileFormat::drawn && count_line_ends(grid) > 0;
  if (!has_rows) return split_cells(grid, symbols.width(), symbols, cells);
  if (locate_labelled_cells(grid, symbols, cells)) return true;
  Cells row;
  // All-blank lines count as rows only if the grid is too short without them.
  for (const bool with_blank_lines : {false, true}) {
    cells.clear();
    Lines lines(grid);
    while (const std::optional<std::string_view> text = lines.next()) {
      const DrawnLine::Kind kind = classify_line(*text, symbols, row).kind;
      if (kind == DrawnLine::row || (kind == DrawnLine::all_blank && with_blank_lines)) {
        cells.insert(cells.end(), row.begin(), row.end());
      }
    }
    if (cells.size() == symbols.cells()) return true;
  }
  return false;
}

std::optional<BoxShape> drawn_box(const Cells& cells, const Symbols& symbols) {
  const int size = symbols.size();
  if (size == 9) return std::nullopt;  // Its boxes can only be 3x3.
  const auto before = [&](int cell) { return between(cells[cell - 1], cells[cell]); };
  // The distance between the gaps that differ from the first gap, if they are evenly spaced; otherwise 0.
  const auto period = [&](auto gap) {
    int step = 2;
    while (step < size && gap(step) == gap(1)) ++step;
    for (int index = step; index < size; ++index) {
      if ((gap(index) != gap(1)) != (index % step == 0)) return 0;
    }
    return step < size && size % step == 0 ? step : 0;
  };
  const int rows = period([&](int row) { return count_line_ends(before(row * size)); });
  const int columns =
      period([&](int cell) { return symbols.are_numbers() ? trim(before(cell)) : before(cell); });
  // 16x16 grids nearly always have square boxes, so both directions must show another shape.
  if ((size == 16 && rows * columns != size) || rows + columns == 0) return std::nullopt;
  return BoxShape{rows > 0 ? rows : size / columns, columns > 0 ? columns : size / rows};
}

}  // namespace dlx::sudoku::text

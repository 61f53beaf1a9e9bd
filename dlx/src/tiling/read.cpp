// Reads a puzzle: headings that each start a board or some pieces, and the drawings below them.
#include <iterator>

#include "tiling/drawing.hpp"

namespace dlx::tiling {
namespace {

constexpr std::pair<std::string_view, std::string_view> piece_sets[]{{"dominoes", "DD"},
                                                                     {"trominoes", "III LL\n    L"},
                                                                     {"tetrominoes", R"(
IIII  L   OO   SS  TTT
      L   OO  SS    T
      LL)"},
                                                                     {"pentominoes", R"(
 FF  IIIII  L    N  PP  TTT  U U  V    W     X    Y  ZZ
FF          L    N  PP   T   UUU  V    WW   XXX  YY   Z
 F          L   NN  P    T        VVV   WW   X    Y   ZZ
            LL  N                                 Y)"},
                                                                     {"hexominoes", R"(
AAAAAA BBBBB CCCCC DDDDD EEEE  FFF   GGGG HHHH IIII JJJJ KKK  LLL  MMM NNNN OOOO PPP  QQQ
       B      C      D      EE   FFF GG   H H  I  I  JJ  K KK  LLL MMM N     O     PP   QQ
                                                                       N     O     P     Q

RRR  SS   TT   UU   VV   W    X    Y    Z     a    b   ccc ddd eee fff gg  hh  ii
  R   SSS  TTT  UUU  VV  WWWW XXXX YYYY ZZZZ aaaa bbbb cc  dd  e e  f  ggg hhh  ii
  RR  S     T     U   VV W     X     Y     Z  a     b  c    d  e   ff   g    h ii)"},
                                                                     {"soma", R"(
VV.LLL.TTT.ZZ..AA.BB.PP | ...................B.P.
V..L....T...ZZ.A..B..P. | ...............A.......)"}};

struct Section {
  Line heading;
  std::vector<std::vector<Line>> drawings{};  ///< Empty lines separate them.
};

/// "board", "piece" or "pieces" in any case, perhaps with a colon, and the words after it. Empty for other
/// lines.
std::vector<std::string_view> heading_words(std::string_view line) {
  std::vector<std::string_view> words;
  while (!line.empty()) {
    if (const std::string_view word = take_up_to(" \t\r\n,;", line); !word.empty()) words.push_back(word);
  }
  if (!words.empty() && words[0].ends_with(':')) words[0].remove_suffix(1);
  for (const std::string_view keyword : {"board", "piece", "pieces"}) {
    if (words.empty() || !equals_ignoring_case(words[0], keyword)) continue;
    words[0] = keyword;
    return words;
  }
  return {};
}

std::vector<Section> sections_of(std::string_view text) {
  std::vector<Section> sections;
  std::size_t previous = 0;
  for (Line line : content_lines(text, '\0')) {
    const bool is_comment = trim(line.text).starts_with("//");
    line.text = line.text.substr(0, line.text.find("//"));
    if (is_comment && line.number == previous + 1) ++previous;
    if (line.text.find_first_not_of(" \t\r\n,;") == npos) continue;
    const std::string_view content = trim(line.text);
    if (content.find('\x1B') != npos) {
      throw ParseError(line.number, "this line has a terminal's codes: save it as plain text");
    }
    if (!heading_words(content).empty()) {
      // A bare heading may stand above others.
      if (!sections.empty() && sections.back().drawings.empty() &&
          heading_words(sections.back().heading.text).size() == 1) {
        sections.pop_back();
      }
      sections.push_back({line});
    } else if (sections.empty()) {
      throw ParseError(line.number, quote(content) +
                                        " is no heading: put a line 'board' or 'pieces' above each drawing, "
                                        "and start a comment with //");
    } else {
      auto& drawings = sections.back().drawings;
      if (drawings.empty() || line.number > previous + 1) drawings.emplace_back();
      drawings.back().push_back(line);
    }
    previous = line.number;
  }
  return sections;
}

const std::vector<Line>& only_drawing(const Section& section) {
  if (section.drawings.empty()) refuse("a drawing must follow this heading");
  if (section.drawings.size() == 1) return section.drawings.front();
  throw ParseError(section.drawings[1].front().number,
                   "this drawing has no heading, such as 'piece A'; if it is another layer, put it beside "
                   "the first, with | between them");
}

/// "6x10" is rows and columns, and "3x4x5" is layers, rows and columns.
Shape read_box(std::span<const std::string_view> words) {
  std::string size;
  for (const std::string_view word : words) (size += size.empty() ? "" : " ") += word;
  std::vector<int> sides;
  for (std::string_view rest = size; !rest.empty();) {
    sides.push_back(parse_whole<int>(take_up_to("xX", rest)).value_or(0));
  }
  if (sides.size() < 2 || sides.size() > 3 || std::ranges::min(sides) < 1) {
    refuse(quote(size), " is not the size of a board, such as 6x10 or 3x4x5");
  }
  if (const auto flat = std::ranges::find(sides, 1); sides.size() == 3 && flat != sides.end()) {
    sides.erase(flat);
  }
  return sides.size() == 2 ? box(sides[0], sides[1]) : box(sides[1], sides[2], sides[0]);
}

void read_board(const Section& section, std::span<const std::string_view> words, Puzzle& puzzle) {
  if (!puzzle.board.empty()) refuse("this is a second board, but a puzzle has only one");
  if (!words.empty()) {
    if (!section.drawings.empty()) refuse("give a board either a size or a drawing, not both");
    puzzle.board = read_box(words);
    return;
  }
  const std::vector<Line>& rows = only_drawing(section);
  const Marks marks = read_picture(rows);
  const auto other = find_other_mark(marks);
  const Marks names = other == marks.end() ? Marks() : read_names(rows);
  if (other != marks.end() && names.empty()) refuse_mark(rows, *other, ", or give each cell its own name");
  for (const auto& [cell, mark] : names.empty() ? marks : names) {
    puzzle.board.push_back(cell);
    if (!names.empty() && mark != "*") puzzle.cell_names[cell] = mark;
  }
}

/// Removes the first cell and those that it touches, step by step, with the same mark.
Shape take_group(Marks& marks) {
  const auto first = marks.extract(marks.begin());
  Shape cells{first.key()};
  for (std::size_t next = 0; next < cells.size(); ++next) {
    for (const Cell beside : neighbours(cells[next])) {
      const auto found = marks.find(beside);
      if (found != marks.end() && found->second == first.mapped()) {
        cells.push_back(marks.extract(found).key());
      }
    }
  }
  return cells;
}

/// A letter or digit that marks only one piece is its name.
std::vector<Piece> pieces_in(const Section& section) {
  std::vector<Piece> pieces;
  std::map<std::string, int> uses_of_mark;
  for (const std::vector<Line>& rows : section.drawings) {
    Marks marks = read_picture(rows);
    const bool has_one_mark = find_other_mark(marks) == marks.end();
    while (!marks.empty()) {
      const Marks::value_type first = *marks.begin();
      const bool is_letter = first.second.size() == 1 && alphabet.find(first.second) != npos;
      const Piece& piece =
          pieces.emplace_back(Piece{std::string(is_letter ? first.second : ""), take_group(marks)});
      const bool is_own_letter = ++uses_of_mark[piece.name] == 1 && is_letter;
      // A letter that stands alone is more likely a label.
      if (!(has_one_mark || is_own_letter) || (is_letter && piece.cells.size() == 1)) {
        refuse_mark(rows, first,
                    ", or draw each piece with its own letter. Put a name or a number in a heading, such as "
                    "'piece L x2'");
      }
    }
  }
  for (Piece& piece : pieces) {
    if (uses_of_mark[piece.name] > 1) piece.name.clear();
  }
  std::ranges::stable_sort(pieces, {}, &Piece::name);
  return pieces;
}

void read_pieces(const Section& section, std::span<const std::string_view> words, Puzzle& puzzle) {
  Multiplicity times;
  const std::string_view last = words.empty() ? "" : words.back();
  if (last == "any" || (last.size() > 1 && last[0] == 'x' && last.find_first_of("0123456789:") == 1)) {
    times = read_multiplicity(last == "any" ? ":" : last.substr(1), last);
    words = words.first(words.size() - 1);
  }
  std::vector<Piece> pieces;
  if (words.empty()) {
    if (section.drawings.empty()) refuse("a drawing must follow this heading");
    pieces = pieces_in(section);
  } else if (section.drawings.empty()) {
    for (const std::string_view name : words) std::ranges::move(piece_set(name), std::back_inserter(pieces));
  } else {
    if (words.size() > 1) {
      refuse(quote(words[1]),
             ": a piece's name is one word, and its number is written as x2, x0:1, x1: or any");
    }
    const Marks marks = read_picture(only_drawing(section));
    if (const auto other = find_other_mark(marks); other != marks.end()) {
      refuse_mark(section.drawings[0], *other, "");
    }
    Piece& piece = pieces.emplace_back(Piece{std::string(words[0]), {}});
    for (const auto& [cell, mark] : marks) piece.cells.push_back(cell);
  }
  for (Piece& piece : pieces) puzzle.pieces.emplace_back(std::move(piece)).times = times;
}

}  // namespace

std::vector<Piece> piece_set(std::string_view name) {
  std::string names;
  for (const auto& [known, drawing] : piece_sets) {
    if (equals_ignoring_case(name, known)) {
      return pieces_in(sections_of("pieces\n" + std::string(drawing)).front());
    }
    (names += names.empty() ? "" : ", ") += known;
  }
  refuse(quote(name), " has no drawing, and is not one of the sets ", names);
}

Puzzle read_puzzle(std::istream& in) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  std::string text;
  for (const char byte : read_text(in)) {
    if (!(text += byte).ends_with(no_break_space)) continue;
    text.pop_back();
    text.back() = ' ';
  }
  Puzzle puzzle;
  for (const Section& section : sections_of(text)) {
    const std::vector<std::string_view> words = heading_words(section.heading.text);
    const auto read = words[0] == "board" ? read_board : read_pieces;
    on_line(section.heading, [&] { read(section, std::span(words).subspan(1), puzzle); });
  }
  return puzzle;
}

}  // namespace dlx::tiling

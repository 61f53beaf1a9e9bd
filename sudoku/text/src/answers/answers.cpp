// Extracts a language model's answer from its reply, which may have chat messages, reasoning and markup.
#include "cells/cells.hpp"
#include "fields/names.hpp"
#include "text/json.hpp"
#include "text/records.hpp"

namespace dlx::sudoku::text {
namespace {

std::string lower_case(std::string text) {
  for (char& character : text) character += character >= 'A' && character <= 'Z' ? 'a' - 'A' : 0;
  return text;
}

struct TagPair {
  std::string_view open;
  std::string_view close;
};

constexpr std::array<TagPair, 6> reasoning_tags{{{"<think>", "</think>"},
                                                 {"<thinking>", "</thinking>"},
                                                 {"<reasoning>", "</reasoning>"},
                                                 {"[think]", "[/think]"},
                                                 {"<|begin_of_thought|>", "<|end_of_thought|>"},
                                                 {"<|channel|>analysis", "<|channel|>final"}}};
constexpr std::array<TagPair, 3> answer_tags{
    {{"<answer>", "</answer>"}, {"<final_answer>", "</final_answer>"}, {"<solution>", "</solution>"}}};

/// The content of a chat message, or of a part of one; a null view for any other object.
std::string_view content_of_message(const Members& members) {
  const bool is_text = members.size() == 1 || member_content(members, "type") == "text";
  const bool has_speaker = !member_content(members, "from").empty();
  for (const char* key :
       {"content", "parts", "response", is_text ? "text" : "", has_speaker ? "value" : ""}) {
    const std::string_view content = member_content(members, key);
    if (content.data() != nullptr) return content;
  }
  return {};
}

/// If `json` holds chat messages, the content of the last one. That is empty unless the model wrote it.
std::optional<std::string_view> last_message(std::string_view json) {
  std::optional<std::string_view> last;
  Members members;
  const auto is_prompt = [&](const char* key) {
    return is_one_of(member_content(members, key), {"user", "human", "system", "tool"});
  };
  if (json.find_first_of("[{") != 0) return last;
  for (std::size_t open = json.find('{'); open != npos; open = json.find('{', open + 1)) {
    const ObjectScan scan = scan_object(json.substr(open), members);
    if (scan.result != ObjectScan::whole) break;
    const std::string_view content = content_of_message(members);
    if (content.data() == nullptr) continue;
    last = is_prompt("role") || is_prompt("from") || is_prompt("type")
               ? ""
               : last_message(content).value_or(content);
    open += scan.text.size() - 1;
  }
  return last;
}

/// A field may hold messages as JSON, or as a string that contains JSON.
std::string reply_in(const Layout& layout, std::string_view content) {
  std::string text = column_text(layout, content);
  for (const std::string_view json : {content, std::string_view(text)}) {
    if (const auto message = last_message(json)) return json_unescape(*message);
  }
  if (!text.starts_with("[{'role': ")) return text;
  const std::string last = text.substr(text.rfind("{'role': "));  // As pandas writes a chat to a table.
  return last.starts_with("{'role': 'assistant'") ? last : "";
}

/// A closing tag without an opening one ends reasoning that began in the prompt.
std::string without_reasoning(std::string reply) {
  std::string lower = lower_case(reply);
  for (const TagPair tags : reasoning_tags) {
    if (!contains(lower, tags.open) && !contains(lower, tags.close)) continue;
    std::string kept;
    for (std::size_t position = 0, close = 0; close != npos; position = close + tags.close.size()) {
      close = lower.find(tags.close, position);
      const std::size_t open = std::string_view(lower).substr(0, close).find(tags.open, position);
      if (open == npos && close != npos) {
        kept.clear();
      } else {
        kept.append(reply, position, open - position) += '\n';
      }
    }
    lower = lower_case(reply = std::move(kept));
  }
  return reply;
}

/// The content of the last answer tag or `\boxed{}`, or else the whole reply. A tag may be unclosed.
std::string marked_answer(const std::string& reply) {
  constexpr std::string_view box = "\\boxed";
  const std::string lower = lower_case(reply);
  const TagPair tags =
      std::ranges::max(answer_tags, {}, [&](TagPair each) { return lower.rfind(each.open) + 1; });
  const std::size_t open = lower.rfind(tags.open);
  std::size_t begin = open == npos ? 0 : open + tags.open.size();
  std::size_t end = lower.find(tags.close, begin);
  for (std::size_t next = open == npos && end == npos ? 0 : end; (next = lower.find(box, next)) != npos;) {
    next = lower.find_first_not_of(' ', next + box.size());
    if (next == npos || lower[next] != '{') continue;
    begin = end = next + 1;
    for (int depth = 1; end < lower.size(); ++end) {
      if ((depth += (lower[end] == '{') - (lower[end] == '}')) == 0) break;
    }
    next = end;
  }
  return reply.substr(begin, end - begin);
}

/// Whether the text begins with a line end, and then a line of one cell, as in indented JSON.
bool breaks_before_lone_cell(std::string_view text) {
  if (text[0] != '\n') return false;
  const std::string_view cell = trim(text.substr(1, text.find('\n', 1) - 1), " \t\r,\"");
  return !cell.empty() && cell.size() <= 2 && only(cell, "0123456789");
}

/// Replaces each arrow, HTML tag and LaTeX command with a space, or with a line end if it ends a row.
std::string without_markup(std::string_view text) {
  std::string plain;
  for (std::size_t length = 1; !text.empty(); text.remove_prefix(length)) {
    length = 1;
    // Stars around a bold cell would pass for blanks.
    if (text.size() >= 5 && text.starts_with("**") && text[2] != '*' && text.substr(3).starts_with("**")) {
      length = 5;
      plain += text[2];
      continue;
    }
    if (text.size() > 1 && text[0] == '<' && (is_letter(text[1]) || text[1] == '/')) {
      const std::size_t close = text.find_first_of("<>\n", 1);
      if (close != npos && text[close] == '>') length = close + 1;
    }
    while (text[0] == '\\' && length < text.size() && is_letter(text[length])) ++length;
    // The columns of a table, as in {ccc|ccc}, could pass for cells.
    if (const std::string_view table = "\\begin{array}{"; text.starts_with(table)) {
      length = std::min(text.find_first_not_of("clr| ", table.size()), text.size());
    }
    if (text.starts_with("\\textcolor{") || text.starts_with("\\color{")) {
      length = std::min(text.find('}'), text.size());
    }
    if (text.starts_with("\\\\") || text.starts_with("->")) length = 2;
    const std::string_view markup = text.substr(0, length);
    const bool ends_row = markup == "\\\\" || markup == "</tr>" || markup.starts_with("<br");
    const bool joins_lines = plain.ends_with(',') && breaks_before_lone_cell(text);
    plain += length == 1 && !joins_lines ? text[0] : ends_row ? '\n' : ' ';
  }
  return plain;
}

/// Collects the grids of a text, in order. A sequence is the cells that stand together on a line. If it is a
/// whole number of rows, it joins the current block. A block that ends in just enough rows gives a grid.
class GridFinder {
 public:
  GridFinder(std::string_view text, const Symbols& symbols) : symbols_(symbols), size_(symbols.size()) {
    Lines lines(text);
    while (const std::optional<std::string_view> line = lines.next()) add_line(*line);
    end_block();
  }

  std::vector<Cells> grids;

 private:
  void add_line(std::string_view line) {
    const auto is_in_word = [&](char byte) {
      return is_letter(byte) || is_digit(byte) || symbols_.digit(byte) != not_a_cell;
    };
    has_row_ = has_prose_ = has_loose_cells_ = false;
    last_word_ = {};
    while (!line.empty()) {
      const std::string_view word(line.begin(), std::ranges::find_if_not(line, is_in_word));
      if (word.empty() && contains(":=#", line[0])) end_sequence();
      line.remove_prefix(std::max<std::size_t>(word.size(), 1));
      if (!word.empty()) add_word(word, line);
    }
    end_sequence();
    if (has_row_ || (has_prose_ && labels_row(last_word_))) return;
    has_prose_ ? add_heading() : has_loose_cells_ ? end_block() : add_gap();
  }

  void add_word(std::string_view word, std::string_view rest) {
    const bool is_cell = word.size() != size_ && symbols_.digit(word) != not_a_cell;
    if (!is_cell && (symbols_.are_numbers() || CellCounts().add_word(word, symbols_).strays > 0)) {
      if (only(word, "-_*.")) return;
      if (const std::string_view bare = trim(word, "_*."); symbols_.are_numbers() && bare != word) {
        return add_word(bare, rest);
      }
      end_sequence();
      last_word_ = word;
      has_prose_ = true;
      return;
    }
    const bool stands_alone = word.size() >= symbols_.cells();
    if (stands_alone) end_sequence();
    const bool may_be_label =
        only(word, "-*") || word.ends_with('.') || trim(rest.substr(0, 4)).find_first_of("|)") == 0;
    const std::size_t count = is_cell ? 1 : word.size();
    if (sequence_.empty()) label_cells_ = may_be_label && word.size() <= 3 ? count : 0;
    if (sequence_.size() == 1 && word == "-") label_cells_ = 2;
    for (std::size_t cell = 0; cell < count; ++cell) {
      sequence_.push_back(word.substr(cell, is_cell ? npos : 1));
    }
    if (stands_alone) end_sequence();
  }

  /// Emphasis, a full stop, an ellipsis, a bullet and a row number all look like cells. They are removed only
  /// if that leaves exactly a row or a grid.
  [[nodiscard]] Cells without_decoration(const Cells& sequence) const {
    for (const std::string_view emphasis : {"", "*", "_", "*_"}) {
      for (const std::size_t label : {std::size_t{0}, label_cells_}) {
        Cells cells(sequence.begin() + static_cast<std::ptrdiff_t>(label), sequence.end());
        std::erase_if(cells, [&](std::string_view cell) { return contains(emphasis, cell); });
        for (int stops = 0; stops <= 3 && !cells.empty(); ++stops, cells.pop_back()) {
          if (stops != 2 && (cells.size() == size_ || cells.size() == symbols_.cells())) return cells;
          if (cells.back() != ".") break;
        }
      }
    }
    return sequence;
  }

  void end_sequence() {
    const Cells sequence = std::exchange(sequence_, {});
    const bool is_border = std::ranges::all_of(sequence, [](auto cell) { return only(cell, "-_*"); });
    if (is_border) return;
    const Cells cells = without_decoration(sequence);
    has_loose_cells_ = true;
    if (cells.size() % size_ != 0) return;
    if (!last_word_.empty() && !labels_row(std::exchange(last_word_, {}))) add_heading();
    if (cells.size() == symbols_.cells()) end_block();
    block_.insert(block_.end(), cells.begin(), cells.end());
    rows_since_heading_ += cells.size() / size_;
    if (cells.size() == symbols_.cells()) end_block();
    has_row_ = true;
  }

  /// Whether the word is a row label such as "Row", "r3" or a letter. "C3" labels a column.
  static bool labels_row(std::string_view word) {
    word = trim(word, "*_.");
    return word.size() == 1 || (word.size() == 2 && only(word, "0123456789")) ||
           is_one_of(trim(word, "0123456789"), {"r", "row", "line"});
  }

  /// One heading may stand between the bands of a grid.
  void add_heading() {
    const std::size_t band = std::exchange(rows_since_heading_, 0);
    band > 1 && size_ % band == 0 && block_.size() < symbols_.cells() ? add_gap() : end_block();
  }

  void add_gap() {
    gap_ends_.push_back(block_.size());
    if (rows_since_heading_ == size_ && !numbers_columns(block_.size() - symbols_.cells())) end_block();
  }

  [[nodiscard]] bool numbers_columns(std::size_t first) const {
    return counts_up(std::span(block_).subspan(first, size_), symbols_);
  }

  void end_block() {
    const std::size_t extra = block_.size() % symbols_.cells();
    for (std::size_t first = extra; first < block_.size(); first += symbols_.cells()) {
      const bool follows_gap = extra == 0 || std::ranges::binary_search(gap_ends_, first);
      if (!follows_gap && !numbers_columns(first - size_)) continue;
      const auto grid = std::span(block_).subspan(first, symbols_.cells());
      grids.emplace_back(grid.begin(), grid.end());
    }
    block_.clear();
    gap_ends_.clear();
    rows_since_heading_ = 0;
  }

  const Symbols& symbols_;
  std::size_t size_;
  Cells sequence_;
  std::size_t label_cells_ = 0;  ///< How many cells at the start of the sequence could be a label.
  std::string_view last_word_;   ///< The last word of prose on this line.
  bool has_row_ = false;         ///< These three also describe this line.
  bool has_prose_ = false;
  bool has_loose_cells_ = false;
  Cells block_;
  std::vector<std::size_t> gap_ends_;  ///< The places in the block that follow a gap.
  std::size_t rows_since_heading_ = 0;
};

/// Whether `grid` only lists the columns of the grid `before`, as models do to check an answer. Such a list
/// contradicts the givens.
bool lists_columns_of(GridView before, GridView grid, GridView givens, std::size_t size) {
  bool contradicts = false;
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    if (grid[cell] != before[cell % size * size + cell / size]) return false;
    contradicts |= givens[cell] != blank && givens[cell] != grid[cell];
  }
  return contradicts;
}

}  // namespace

bool read_answer(const Layout& layout, std::string_view content, GridView givens, std::span<Digit> grid) {
  const auto is_attempt = [&](GridView answer) {
    return !std::ranges::equal(answer, givens) || std::ranges::count(givens, blank) == 0;
  };
  const Symbols& symbols = layout.symbols.for_grids();
  if (symbols.read_word(content, grid.data())) return is_attempt(grid);

  const std::string marked = marked_answer(without_reasoning(reply_in(layout, content)));
  const std::string plain = without_markup(marked);
  // Reads the last answer into `grid`, and returns its cells; none if there is no answer.
  const auto read_last = [&](const Symbols& alphabet) {
    Cells last;
    Grid digits(grid.size());
    for (Cells& cells : GridFinder(plain, alphabet).grids) {
      store_digits(cells, alphabet, digits.data());
      const bool lists_columns = !last.empty() && lists_columns_of(grid, digits, givens, symbols.size());
      if (lists_columns || !is_attempt(digits) || std::ranges::max(digits) == blank) continue;
      std::ranges::copy(digits, grid.begin());
      last = std::move(cells);
    }
    return last;
  };
  // Accepting both letter cases makes more words look like cells, which may hide a grid. So that result
  // counts only if the grid really uses the other case.
  if (const std::optional<Symbols> lenient = symbols.in_either_case()) {
    const auto is_other_case = [&](std::string_view cell) { return symbols.digit(cell) == not_a_cell; };
    if (std::ranges::any_of(read_last(*lenient), is_other_case)) return true;
  }
  // A grid that stands alone may have empty fields for blanks, or a line for each cell.
  return !read_last(symbols).empty() || (read_grid(layout, trim(marked), grid) && is_attempt(grid));
}

}  // namespace dlx::sudoku::text

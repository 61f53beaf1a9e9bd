// Finds the records in JSON documents and in the literals of programs: objects, arrays, strings or pairs.
#include "read/read.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

// `ScanState::brackets` has a character for each open bracket: `[` for a list, `{` for an object, `(` for any
// other, which a fragment of a program may leave open, or one of these two.
/// A list in which every item is a record, so that results line up with it.
constexpr char record_list = 'L';
/// A `{` that opens a list or a block of code. Its first item decides.
constexpr char undecided_brace = 'B';

bool is_list(char bracket) { return bracket == '[' || bracket == record_list || bracket == undecided_brace; }

/// pandas writes a list as an object whose keys number the rows.
char bracket_kind(const Token& open, std::string_view text) {
  if (open.text != "{") return open.text[0];
  const std::string_view rest = trim(text.substr(offset_in(text, open.text) + 1));
  if (rest.find_first_of("\"'") != 0) return undecided_brace;
  const std::string_view key = rest.substr(1, rest.find(rest[0], 1) - 1);
  return key.size() > 40 ? undecided_brace : only(key, "0123456789") ? '[' : '{';
}

void track_brackets(const Token& token, std::string_view text, std::string& brackets) {
  if (token.kind == Token::close && !brackets.empty()) brackets.pop_back();
  if (token.kind == Token::word && brackets.ends_with(undecided_brace)) brackets.back() = '(';
  if (token.kind == Token::open) brackets += bracket_kind(token, text);
  if (brackets.size() > 1000) {
    refuse_input("brackets are nested more than 1,000 deep: check for missing closing brackets");
  }
}

class ListScanner {
 public:
  ListScanner(const Layout& layout, std::string_view text, bool at_end, ScanState& state)
      : layout_(layout), text_(text), at_end_(at_end), state_(state) {}

  RecordScan scan() {
    RecordScan scan;
    for (Token token = next(); token.kind != Token::end; token = next()) {
      std::string brackets = state_.brackets;
      std::vector<ScannedRecord> records = take(token, brackets);
      if (needs_more_text_) return scan;
      if (!records.empty() && !brackets.empty() && is_list(brackets.back())) brackets.back() = record_list;
      for (ScannedRecord& record : records) {
        record.resume = scan.size;
        record.brackets = state_.brackets;
        scan.records.push_back(std::move(record));
      }
      state_.brackets = std::move(brackets);
      scan.size = tokens_.position();
    }
    if (at_end_) scan.size = text_.size();
    return scan;
  }

 private:
  /// A list with no list inside it.
  struct FlatList {
    std::string_view text;
    CellCounts counts{};
  };

  /// The next token other than a separator or comment. One at the end of the text may be incomplete.
  Token next() {
    Token token = tokens_.next();
    while (token.kind == Token::separator || token.kind == Token::comment) token = tokens_.next();
    const bool is_bracket = token.kind == Token::open || token.kind == Token::close;
    needs_more_text_ |= !at_end_ && !is_bracket && tokens_.position() == text_.size();
    return token;
  }

  [[nodiscard]] ScannedRecord record_at(std::string_view whole) const { return {Extent::of(whole, text_)}; }
  [[nodiscard]] bool is_filled(const ScannedRecord& grid) const {
    return is_mostly_filled(grid.whole.in(text_), symbols_);
  }
  [[nodiscard]] bool is_full(const ScannedRecord& grid) const {
    return is_filled(grid) && count_cells(grid.whole.in(text_), symbols_).blanks == 0;
  }

  /// The records that begin with `token`.
  std::vector<ScannedRecord> take(const Token& token, std::string& brackets) {
    const bool opens_brace = token.kind == Token::open && token.text == "{";  // A string may hold one too.
    if (layout_.is_json() && opens_brace) return take_object(token, brackets);
    if (std::optional<ScannedRecord> grid = take_grid(token)) return {std::move(*grid)};
    if (token.kind == Token::open) return take_group(token, brackets);
    if (token.kind != Token::close && brackets.ends_with(record_list)) return take_scalar(token);
    track_brackets(token, text_, brackets);
    return {};
  }

  /// An item that is not a grid extends to its comma, and is a malformed record. A key is not an item.
  std::vector<ScannedRecord> take_scalar(const Token& token) {
    const std::size_t end = text_.find_first_of(",:]}\r\n", tokens_.position());
    needs_more_text_ |= end == npos && !at_end_;
    const std::string_view rest = text_.substr(tokens_.position(), end - tokens_.position());
    if (rest.find_first_of("\"'[{(") == npos) tokens_.move_to(tokens_.position() + rest.size());
    if (end != npos && text_[end] == ':') return {};
    return {record_at(has_exponent(spanning(token.text, rest)) ? spanning(token.text, rest) : token.text)};
  }

  /// Whether the object in `members_`, which has no puzzle, is another part of the document, such as a
  /// summary. It is instead a damaged record if it is in a list of records, or is nested as they are and
  /// begins with one of their keys.
  [[nodiscard]] bool is_beside_records(std::string_view brackets) const {
    if (brackets.empty() || brackets.back() == record_list) return false;
    const auto is_known = [&](const Member& member) {
      return std::ranges::count(layout_.names, json_value(member.key)) > 0;
    };
    const bool is_nested_alike = layout_.brackets.ends_with('{') == brackets.ends_with('{');
    return !is_nested_alike || (!members_.empty() && !is_known(members_[0]));
  }

  std::vector<ScannedRecord> take_object(const Token& open, std::string& brackets) {
    const auto [result, object] = scan_object(text_.substr(offset_in(text_, open.text)), members_);
    needs_more_text_ |= result == ObjectScan::unfinished && !at_end_;
    if (member_content(members_, layout_.name(layout_.column)).data() == nullptr &&
        (contains(object.substr(1), '{') || (result == ObjectScan::whole && is_beside_records(brackets)))) {
      track_brackets(open, text_, brackets);
      brackets.back() = '{';  // It is not a list of records, whatever its keys.
      return {};
    }
    if (result != ObjectScan::whole) brackets.clear();  // The nesting is lost with a broken object.
    tokens_.move_to(offset_in(text_, object) + object.size());
    return {record_at(object)};
  }

  /// Reads a little way into brackets, and collects the grids that are their direct items. Returns the
  /// closing bracket, if it was reached.
  std::string_view peek_grids(std::vector<ScannedRecord>& grids) {
    constexpr int most_tokens = 100;
    constexpr std::size_t most_grids = 4;
    for (int count = 0, depth = 0; count < most_tokens && grids.size() <= most_grids; ++count) {
      const Token token = next();
      if (std::optional<ScannedRecord> grid = take_grid(token)) {
        if (depth > 0) break;
        grids.push_back(std::move(*grid));
      } else if ((depth += (token.kind == Token::open) - (token.kind == Token::close)) < 0) {
        return token.text;
      }
    }
    return {};
  }

  /// Handles brackets that are not a grid. A row of a list, such as a pair, is taken whole; others are
  /// entered.
  std::vector<ScannedRecord> take_group(const Token& open, std::string& brackets) {
    const std::size_t inside = tokens_.position();
    std::vector<ScannedRecord> grids;
    const std::string_view close = peek_grids(grids);
    if (needs_more_text_) return {};
    const auto full =
        static_cast<std::size_t>(std::ranges::count_if(grids, [&](auto& grid) { return is_full(grid); }));
    const bool is_item = !brackets.empty() && is_list(brackets.back());
    const bool is_row = !close.empty() && (is_item || !is_list(bracket_kind(open, text_)) ||
                                           (grids.size() == 1 && !layout_.has_one_word_puzzles));
    ScannedRecord row = record_at(close.empty() ? open.text : spanning(open.text, close));
    // The solution of a puzzle with its own rules may have any size, and so need not look full.
    const auto has_rules = [&](const ScannedRecord& grid) { return has_own_rules(grid.whole.in(text_)); };
    if (is_row && grids.size() == 2 && has_rules(grids[0]) && !has_rules(grids[1]) &&
        !holds_plain_puzzle(grids[1].whole.in(text_))) {
      return {{row.whole, {}, grids[0].whole, grids[1].whole}};
    }
    if (!close.empty() && grids.size() == 2 && (full == 1 || (is_row && layout_.paired))) {
      if (full == 1 ? is_full(grids[0]) : is_filled(grids[0]) && !is_filled(grids[1])) {
        std::swap(grids[0], grids[1]);
      }
      return {{row.whole, grids[0].error, grids[0].whole, grids[1].whole}};
    }
    const bool lacks_puzzle =
        grids.empty() ? brackets.ends_with(record_list) : layout_.paired && full == grids.size();
    if (is_row && is_item && lacks_puzzle) return {{row.whole, "this item of the list holds no puzzle"}};
    if (grids.size() > (is_row ? 1 : 0)) {
      refuse_unpaired_lists(is_row && full > 1 && full + 1 == grids.size(), is_full(grids[0]));
    }
    if (is_row && !grids.empty()) return grids;
    tokens_.move_to(inside);
    track_brackets(open, text_, brackets);
    if (!grids.empty() && brackets.back() == '[') brackets.back() = record_list;
    return {};
  }

  /// Lists of full grids beside lists of puzzles are probably their solutions.
  void refuse_unpaired_lists(bool has_several_solutions, bool is_full) {
    const bool differs = std::exchange(state_.lists_are_full, is_full) == !is_full;
    if (layout_.takes_every_grid || (!differs && !has_several_solutions)) return;
    refuse_input(
        "cannot tell which solution belongs to which puzzle: write one JSON object for each puzzle (in "
        "pandas, orient=\"records\"), or add --from grid to read every grid as a puzzle");
  }

  [[nodiscard]] bool is_puzzle(const Token& token) const {
    if (token.kind == Token::word && has_own_rules(token.text)) return true;
    return token.kind == Token::word && token.text.size() > 2 * size_ && !has_exponent(token.text) &&
           looks_like_puzzle(token.text, symbols_);
  }

  /// Returns nothing, and consumes nothing, unless `token` is a grid or begins one.
  std::optional<ScannedRecord> take_grid(const Token& token) {
    if (layout_.is_json()) return std::nullopt;
    if (is_puzzle(token)) return record_at(token.text);
    if (token.kind != Token::open) return std::nullopt;
    const std::size_t inside = tokens_.position();
    const Token first = next();
    const bool is_nested = first.kind == Token::open;
    if (!is_nested) tokens_.move_to(inside);
    const FlatList list = read_flat_list(is_nested ? first : token);
    const auto [cells, blank_cells, strays] = list.counts;
    // A smaller grid is a record too, though a malformed one. Beside strings, a list of numbers is an index.
    const bool is_row =
        cells <= 2 * size_ && (2 * cells > size_ || (cells >= Rules::min_size && strays == 0));
    const bool is_index = layout_.has_one_word_puzzles && cells != size_ && cells != symbols_.cells();
    if (strays <= cells && !is_index && is_nested && is_row) return take_rows(token, list);
    if (strays <= cells && !is_index && !is_nested && cells > 2 * size_) return record_at(list.text);
    tokens_.move_to(inside);
    return std::nullopt;
  }

  /// Reads from `open` to its closing bracket, or stops before a token that shows that the list is not flat.
  FlatList read_flat_list(const Token& open) {
    for (FlatList list{open.text};;) {
      const std::size_t before = tokens_.position();
      const Token token = next();
      if (token.kind == Token::open || token.kind == Token::end || is_puzzle(token)) {
        tokens_.move_to(before);
        return list;
      }
      list.text = spanning(open.text, token.text);
      if (token.kind == Token::close) return list;
      token.kind == Token::word ? list.counts.add_text(token.text, symbols_)
                                : list.counts.add_word("", symbols_);
    }
  }

  ScannedRecord take_rows(const Token& open, FlatList row) {
    std::string_view whole;
    std::string error;
    std::size_t rows = 0;
    Token token = open;
    for (;;) {
      whole = spanning(open.text, row.text);
      if (++rows; error.empty() && (row.counts.cells != size_ || row.counts.strays > 0)) {
        error = explain_cells("row " + std::to_string(rows), row.text, size_, symbols_);
      }
      token = next();
      if (token.kind != Token::open || (row = read_flat_list(token)).text.size() == 1) break;
    }
    if (token.kind == Token::close) whole = spanning(whole, token.text);
    tokens_.move_to(offset_in(text_, whole) + whole.size());
    if (rows != size_) error = "the array has " + counted(rows, "row") + ", not " + std::to_string(size_);
    return {Extent::of(whole, text_), std::move(error)};
  }

  const Layout& layout_;
  std::string_view text_;
  bool at_end_;
  ScanState& state_;
  const Symbols& symbols_ = layout_.symbols;
  std::size_t size_ = static_cast<std::size_t>(symbols_.size());
  Tokenizer tokens_{text_, symbols_, Tokenizer::code};
  Members members_;
  bool needs_more_text_ = false;
};

}  // namespace

RecordScan scan_lists(const Layout& layout, std::string_view text, bool at_end, ScanState& state) {
  return ListScanner(layout, text, at_end, state).scan();
}

std::string brackets_left_open(std::string_view text, const Symbols& symbols) {
  std::string brackets;
  Tokenizer tokens(text, symbols, Tokenizer::code);
  for (Token token = tokens.next(); token.kind != Token::end; token = tokens.next()) {
    track_brackets(token, text, brackets);
  }
  return brackets;
}

}  // namespace dlx::sudoku::text

// JSON documents and the literals of any language, whose records are objects, arrays, strings or pairs.
#include <stdexcept>

#include "forms/forms.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

// Open brackets are kept as what they turn out to be. `(` is any that a scrap of a program may leave open.
constexpr char record_list = 'L';  ///< Its every item is a record, so that results line up with it.
constexpr char fresh_brace = 'B';  ///< A list or a block of code, as its first item will show.

bool is_list(char bracket) { return bracket == '[' || bracket == record_list || bracket == fresh_brace; }

/// pandas writes a list as an object whose keys number the rows.
char kind_of(const Token& open, std::string_view text) {
  if (open.text != "{") return open.text[0];
  const std::string_view rest = trim(text.substr(offset_in(text, open.text) + 1));
  if (rest.find_first_of("\"'") != 0) return fresh_brace;
  const std::string_view key = rest.substr(1, rest.find(rest[0], 1) - 1);
  return key.size() > 40 ? fresh_brace : only(key, "0123456789") ? '[' : '{';
}

void track(const Token& token, std::string_view text, std::string& brackets) {
  if (token.kind == Token::close && !brackets.empty()) brackets.pop_back();
  if (token.kind == Token::word && brackets.ends_with(fresh_brace)) brackets.back() = '(';
  if (token.kind == Token::open) brackets += kind_of(token, text);
  if (brackets.size() > 1000) throw std::runtime_error("its brackets are nested more than 1,000 deep");
}

class ListCutter {
 public:
  ListCutter(const Layout& layout, std::string_view text, bool at_end, Context& context)
      : layout_(layout), text_(text), at_end_(at_end), context_(context) {}

  void cut(Cut& cut) {
    for (Token token = next(); token.kind != Token::end; token = next()) {
      std::string brackets = context_.brackets;
      std::vector<Piece> pieces = take(token, brackets);
      if (starved_) return;
      if (!pieces.empty() && !brackets.empty() && is_list(brackets.back())) brackets.back() = record_list;
      for (Piece& piece : pieces) {
        piece.resume = cut.size;
        piece.brackets = context_.brackets;
        cut.pieces.push_back(std::move(piece));
      }
      context_.brackets = std::move(brackets);
      cut.size = tokens_.position();
    }
    if (at_end_) cut.size = text_.size();
  }

 private:
  /// A list with no list inside it.
  struct Leaf {
    std::string_view text;
    Tally tally{};
  };

  /// The next token that matters. One that touches the end of the text may be unfinished.
  Token next() {
    Token token = tokens_.next();
    while (token.kind == Token::separator || token.kind == Token::comment) token = tokens_.next();
    const bool is_bracket = token.kind == Token::open || token.kind == Token::close;
    starved_ |= !at_end_ && !is_bracket && tokens_.position() == text_.size();
    return token;
  }

  [[nodiscard]] Piece piece_of(std::string_view whole) const { return {Extent::of(whole, text_)}; }
  [[nodiscard]] bool is_filled(const Piece& grid) const {
    return is_mostly_filled(grid.whole.in(text_), symbols_);
  }
  [[nodiscard]] bool is_full(const Piece& grid) const {
    return is_filled(grid) && tally_cells(grid.whole.in(text_), symbols_).blanks == 0;
  }

  /// The records that begin with `token`.
  std::vector<Piece> take(const Token& token, std::string& brackets) {
    if (layout_.is_json() && token.text == "{") return take_object(token, brackets);
    if (std::optional<Piece> grid = take_grid(token)) return {std::move(*grid)};
    if (token.kind == Token::open) return take_group(token, brackets);
    if (token.kind != Token::close && brackets.ends_with(record_list)) return take_scalar(token);
    track(token, text_, brackets);
    return {};
  }

  /// An item that is no grid runs to its comma. A key is no item.
  std::vector<Piece> take_scalar(const Token& token) {
    const std::size_t end = text_.find_first_of(",:]}\r\n", tokens_.position());
    starved_ |= end == npos && !at_end_;
    const std::string_view rest = text_.substr(tokens_.position(), end - tokens_.position());
    if (rest.find_first_of("\"'[{(") == npos) tokens_.move_to(tokens_.position() + rest.size());
    if (end != npos && text_[end] == ':') return {};
    return {piece_of(has_exponent(spanning(token.text, rest)) ? spanning(token.text, rest) : token.text)};
  }

  /// Whether the object in hand, which has no puzzle, is another part of the document, such as a summary. It
  /// is a damaged record if it stands among records, or stands as they do and begins with one of their keys.
  [[nodiscard]] bool is_beside_records(std::string_view brackets) const {
    if (brackets.empty() || brackets.back() == record_list) return false;
    const auto is_known = [&](const Member& member) {
      return std::ranges::count(layout_.names, json_value(member.key)) > 0;
    };
    const bool stands_alike = layout_.brackets.ends_with('{') == brackets.ends_with('{');
    return !stands_alike || (!members_.empty() && !is_known(members_[0]));
  }

  std::vector<Piece> take_object(const Token& open, std::string& brackets) {
    const std::string_view rest = text_.substr(offset_in(text_, open.text));
    const ObjectScan scan = scan_object(rest, members_);
    starved_ |= scan.result == ObjectScan::unfinished && !at_end_;
    const std::string_view object = rest.substr(0, scan.length);
    if (member_content(members_, layout_.name(layout_.column)).data() == nullptr &&
        (contains(object.substr(1), '{') ||
         (scan.result == ObjectScan::whole && is_beside_records(brackets)))) {
      track(open, text_, brackets);
      brackets.back() = '{';  // It is no list of records, whatever its keys.
      return {};
    }
    if (scan.result != ObjectScan::whole) brackets.clear();  // It is reported, and the nesting is lost.
    tokens_.move_to(offset_in(text_, object) + scan.length);
    return {piece_of(object)};
  }

  /// Reads a little way into brackets, for the grids among their own items. Gives the closing one, if it
  /// came.
  std::string_view peek(std::vector<Piece>& grids) {
    constexpr int most_tokens = 100;
    constexpr std::size_t most_grids = 4;
    for (int count = 0, depth = 0; count < most_tokens && grids.size() <= most_grids; ++count) {
      const Token token = next();
      if (std::optional<Piece> grid = take_grid(token)) {
        if (depth > 0) break;
        grids.push_back(std::move(*grid));
      } else if ((depth += (token.kind == Token::open) - (token.kind == Token::close)) < 0) {
        return token.text;
      }
    }
    return {};
  }

  /// Brackets that are no grid: a row of a list is taken whole, and anything else is entered.
  std::vector<Piece> take_group(const Token& open, std::string& brackets) {
    const std::size_t inside = tokens_.position();
    std::vector<Piece> grids;
    const std::string_view close = peek(grids);
    if (starved_) return {};
    const auto full =
        static_cast<std::size_t>(std::ranges::count_if(grids, [&](auto& grid) { return is_full(grid); }));
    const bool is_item = !brackets.empty() && is_list(brackets.back());
    const bool is_row = !close.empty() && (is_item || !is_list(kind_of(open, text_)) ||
                                           (grids.size() == 1 && !layout_.in_words));
    Piece row = piece_of(close.empty() ? open.text : spanning(open.text, close));
    // The solution of a puzzle with its own rules may have any size, and so need not look full.
    const auto has_rules = [&](const Piece& grid) { return has_own_rules(grid.whole.in(text_)); };
    if (is_row && grids.size() == 2 && has_rules(grids[0]) && !has_rules(grids[1]) &&
        !holds_plain_puzzle(grids[1].whole.in(text_))) {
      return {{row.whole, {}, grids[0].whole, grids[1].whole}};
    }
    if (!close.empty() && grids.size() == 2 && (full == 1 || (is_row && layout_.paired))) {
      if (full == 1 ? is_full(grids[0]) : is_filled(grids[0]) && !is_filled(grids[1])) {
        std::swap(grids[0], grids[1]);
      }
      return {{row.whole, grids[0].fault, grids[0].whole, grids[1].whole}};
    }
    const bool lacks_puzzle =
        grids.empty() ? brackets.ends_with(record_list) : layout_.paired && full == grids.size();
    if (is_row && is_item && lacks_puzzle) return {{row.whole, "the item holds no puzzle"}};
    if (grids.size() > (is_row ? 1 : 0)) {
      refuse_doubt(is_row && full > 1 && full + 1 == grids.size(), is_full(grids[0]));
    }
    if (is_row && !grids.empty()) return grids;
    tokens_.move_to(inside);
    track(open, text_, brackets);
    if (!grids.empty() && brackets.back() == '[') brackets.back() = record_list;
    return {};
  }

  /// Lists of full grids beside lists of puzzles are probably their solutions.
  void refuse_doubt(bool has_several_solutions, bool is_full) {
    const bool differs = std::exchange(context_.lists_are_full, is_full) == !is_full;
    if (layout_.takes_every_grid || (!differs && !has_several_solutions)) return;
    throw std::runtime_error(
        "its lists do not pair each puzzle with one solution: write an object for each, as pandas does with "
        "orient=\"records\", or take every grid for a puzzle with --from grid");
  }

  [[nodiscard]] bool is_puzzle(const Token& token) const {
    if (token.kind == Token::word && has_own_rules(token.text)) return true;
    return token.kind == Token::word && token.text.size() > 2 * size_ && !has_exponent(token.text) &&
           resembles_puzzle(token.text, symbols_);
  }

  /// Gives nothing, and reads nothing, unless `token` is a grid or begins one.
  std::optional<Piece> take_grid(const Token& token) {
    if (layout_.is_json()) return std::nullopt;
    if (is_puzzle(token)) return piece_of(token.text);
    if (token.kind != Token::open) return std::nullopt;
    const std::size_t inside = tokens_.position();
    const Token first = next();
    const bool is_nested = first.kind == Token::open;
    if (!is_nested) tokens_.move_to(inside);
    const Leaf leaf = read_leaf(is_nested ? first : token);
    const auto [cells, blank_cells, strays] = leaf.tally;
    // A smaller grid is a record too, though a malformed one. Beside strings, a list of numbers is an index.
    const bool is_row =
        cells <= 2 * size_ && (2 * cells > size_ || (cells >= Rules::min_size && strays == 0));
    const bool is_index = layout_.in_words && cells != size_ && cells != symbols_.cells();
    if (strays <= cells && !is_index && is_nested && is_row) return take_rows(token, leaf);
    if (strays <= cells && !is_index && !is_nested && cells > 2 * size_) return piece_of(leaf.text);
    tokens_.move_to(inside);
    return std::nullopt;
  }

  /// Reads on from `open` to its partner, or stops before whatever shows that it has none.
  Leaf read_leaf(const Token& open) {
    for (Leaf leaf{open.text};;) {
      const std::size_t before = tokens_.position();
      const Token token = next();
      if (token.kind == Token::open || token.kind == Token::end || is_puzzle(token)) {
        tokens_.move_to(before);
        return leaf;
      }
      leaf.text = spanning(open.text, token.text);
      if (token.kind == Token::close) return leaf;
      token.kind == Token::word ? leaf.tally.add_text(token.text, symbols_)
                                : leaf.tally.add_word("", symbols_);
    }
  }

  Piece take_rows(const Token& open, Leaf row) {
    std::string_view whole;
    std::string fault;
    std::size_t rows = 0;
    Token token = open;
    for (;;) {
      whole = spanning(open.text, row.text);
      if (++rows; fault.empty() && (row.tally.cells != size_ || row.tally.strays > 0)) {
        fault = explain_cells("row " + std::to_string(rows), row.text, size_, symbols_);
      }
      token = next();
      if (token.kind != Token::open || (row = read_leaf(token)).text.size() == 1) break;
    }
    if (token.kind == Token::close) whole = spanning(whole, token.text);
    tokens_.move_to(offset_in(text_, whole) + whole.size());
    if (rows != size_) fault = "the array has " + counted(rows, "row") + ", not " + std::to_string(size_);
    return {Extent::of(whole, text_), std::move(fault)};
  }

  const Layout& layout_;
  std::string_view text_;
  bool at_end_;
  Context& context_;
  const Symbols& symbols_ = layout_.symbols;
  std::size_t size_ = static_cast<std::size_t>(symbols_.size());
  Tokens tokens_{text_, symbols_, Tokens::code};
  Members members_;
  bool starved_ = false;
};

}  // namespace

void cut_lists(const Layout& layout, std::string_view text, bool at_end, Context& context, Cut& cut) {
  ListCutter(layout, text, at_end, context).cut(cut);
}

bool has_outer_keys(std::string_view text) {
  const std::size_t first = text.find("\":");
  return first != npos && (!trim(text).starts_with('{') || first != text.rfind("\":"));
}

std::string brackets_left_open(std::string_view text, const Symbols& symbols) {
  std::string brackets;
  Tokens tokens(text, symbols, Tokens::code);
  for (Token token = tokens.next(); token.kind != Token::end; token = tokens.next()) {
    track(token, text, brackets);
  }
  return brackets;
}

}  // namespace dlx::sudoku::text

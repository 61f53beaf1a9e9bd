// Reads matrices of zeros and ones.
#include <deque>
#include <optional>
#include <unordered_set>

#include "formats/decimal.hpp"
#include "formats/lines.hpp"
#include "util/message.hpp"

namespace dlx {
namespace {

constexpr std::string_view openers = "[{(";
constexpr std::string_view closers = "]})";
constexpr std::string_view between_rows = ",; \t\r\n\v\f";

bool is_opener(char character) { return openers.find(character) != npos; }
bool is_closer(char character) { return closers.find(character) != npos; }
bool opens_list(const Line& line) { return is_opener(trim(line.text).front()); }

/// `text` without the brackets at its ends, and the space within them.
std::string_view unbracket(std::string_view text) {
  text = trim(text);
  if (!text.empty() && is_opener(text.front())) text.remove_prefix(1);
  if (!text.empty() && is_closer(text.back())) text.remove_suffix(1);
  return trim(text);
}

/// Whether the first line is a row of names such as `[a] [b]` above a plain row, and not one list or nested
/// lists.
bool begins_with_names(std::span<const Line> lines) {
  if (lines.size() < 2 || opens_list(lines[1])) return false;
  const std::string_view first = trim(lines[0].text);
  const bool is_one_list = first.find_first_of(closers) == first.size() - 1 || first.starts_with("[[");
  return !is_one_list && std::ranges::count_if(first, is_opener) == std::ranges::count_if(first, is_closer);
}

struct MatrixRow {
  Line written;  ///< The whole line if the row has one to itself, and otherwise the row alone.
  std::string_view entries;
};

/// Finds the rows of a matrix. Where there are brackets, they say where a row ends; otherwise lines do.
class MatrixRows {
 public:
  /// The text of `lines` must outlive the rows. Throws ParseError for brackets that make no matrix.
  explicit MatrixRows(std::span<const Line> lines) : lines_(lines) {
    for (const Line& line : lines) {
      const bool is_names = &line == lines.data() && begins_with_names(lines);
      if (!open_.empty() || (opens_list(line) && !is_names)) {
        scan(line);
      } else if (lines.size() == 1) {
        add_flat(line);
      } else {
        rows_.push_back({line, line.text});
      }
    }
    if (!open_.empty()) {
      throw ParseError(lines.back().number, "the input ends before " + quote({&open_.back(), 1}) +
                                                " is closed, so it may be cut off");
    }
  }

  MatrixRows(const MatrixRows&) = delete;
  MatrixRows& operator=(const MatrixRows&) = delete;

  [[nodiscard]] std::span<const MatrixRow> all() const { return rows_; }

 private:
  static ParseError outside_brackets(std::size_t line, std::string_view text) {
    return {line, quote(text) + " is outside the brackets of a row: put each row in brackets of its own"};
  }

  void scan(const Line& line) {
    const std::string_view text = line.text;
    const std::size_t rows_before = rows_.size();
    if (!fragments_.empty()) fragments_.push_back({line.number, text.substr(0, 0)});
    bool is_quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char character = text[at];
      if (!is_quoted && is_opener(character)) {
        open_list(line.number, character);
        fragments_.push_back({line.number, text.substr(at, 0)});
      }
      if (!fragments_.empty()) {
        std::string_view& fragment = fragments_.back().text;
        fragment = {fragment.data(), fragment.size() + 1};
        if (character == '"') is_quoted = !is_quoted;
      } else if (character == '#') {
        break;
      } else if (!is_closer(character) && between_rows.find(character) == npos) {
        throw outside_brackets(line.number, trim(text.substr(at)));
      }
      if (!is_quoted && is_closer(character)) {
        close_list(line.number, character,
                   &line == &lines_.back() && text.find_first_of(openers, at) == npos);
      }
    }
    const bool holds_one_row = rows_.size() == rows_before + 1 && rows_.back().written.number == line.number;
    if (holds_one_row && fragments_.empty()) rows_.back().written = line;
  }

  void open_list(std::size_t line, char bracket) {
    for (const Line& fragment : fragments_) {
      const std::string_view entries = unbracket(fragment.text);
      if (!entries.empty()) throw outside_brackets(fragment.number, entries);
    }
    if (open_.size() == 2) {
      throw ParseError(
          line, "the lists are nested three deep, but a matrix is a list of rows, such as [[1, 0], [0, 1]]");
    }
    open_ += bracket;
    fragments_.clear();
  }

  void close_list(std::size_t line, char bracket, bool ends_input) {
    if (open_.empty() || openers.find(open_.back()) != closers.find(bracket)) {
      throw ParseError(line, quote({&bracket, 1}) + " has no matching opening bracket");
    }
    open_.pop_back();
    // One pair of brackets around everything holds the matrix, not a row.
    if (open_.empty() && lists_closed_ == 0 && ends_input) {
      for (const Line& fragment : fragments_) add_flat(fragment);
    } else if (!fragments_.empty()) {
      add_bracketed();
    }
    ++lists_closed_;
    fragments_.clear();
  }

  /// Semicolons end rows if something else separates the entries, as in `[1 0; 0 1]`.
  void add_flat(const Line& line) {
    const std::string_view entries = fragments_.empty() ? line.text : unbracket(line.text);
    std::vector<std::string_view> parts;
    for (std::string_view rest = entries; !rest.empty();) parts.push_back(take_up_to(";", rest));
    std::erase(parts, std::string_view());
    const auto has_several = [](std::string_view part) { return part.find_first_of(", \t") != npos; };
    if (entries.find(';') == npos || !std::ranges::all_of(parts, has_several)) {
      if (!entries.empty()) rows_.push_back({line, entries});
      return;
    }
    for (const std::string_view part : parts) rows_.push_back({{line.number, part}, part});
  }

  void add_bracketed() {
    Line row = fragments_.front();
    if (fragments_.size() > 1) {
      std::string& text = joined_.emplace_back();
      for (const Line& fragment : fragments_) text.append(trim(fragment.text)).push_back(' ');
      row.text = text;
    }
    const std::string_view entries = unbracket(row.text);
    if (entries.find_first_not_of(between_rows) == npos) {
      throw ParseError(row.number, "this row is empty: give it a 0 or 1 for each column, or remove it");
    }
    rows_.push_back({row, entries});
  }

  std::span<const Line> lines_;
  std::string open_;             ///< The brackets that are not yet closed, outermost first.
  std::vector<Line> fragments_;  ///< Line by line, the innermost open list, if no list has closed within it.
  std::size_t lists_closed_ = 0;
  std::deque<std::string> joined_;  ///< The text of rows that span lines.
  std::vector<MatrixRow> rows_;
};

/// A label may hold any separator but the one between the entries.
void split_fields(std::string_view untrimmed, std::vector<std::string_view>& fields, bool has_label = false) {
  fields.clear();
  // Where only tabs separate the fields, as in a spreadsheet, each tab ends a field.
  const bool is_tabbed = untrimmed.find('\t') != npos && untrimmed.find_first_of(" ,;[") == npos;
  const std::size_t last = has_label ? untrimmed.find_last_of("\t,;") : npos;
  const std::string_view separators = last != npos ? untrimmed.substr(last, 1) : is_tabbed ? "\t" : ",;";
  std::string_view line = is_tabbed ? untrimmed.substr(0, untrimmed.find_first_of("\r\n")) : trim(untrimmed);
  if (line.find_first_not_of("01") == npos) {
    for (std::size_t i = 0; i < line.size(); ++i) fields.push_back(line.substr(i, 1));
  } else if (line.find_first_of(separators) == npos) {
    while (!line.empty()) fields.push_back(unquote(take_token(line)));
  } else {
    while (!line.empty()) fields.push_back(unquote(take_up_to(separators, line)));
  }
}

/// Takes `1.0` and `1.0e+00` too, which is how numerical programs save a matrix.
std::optional<Decimal> to_number(std::string_view field) {
  if (field == "0" || field == "1") return Decimal{field[0] - '0'};
  return field.starts_with('+') ? std::nullopt : Decimal::read(field, "eE");
}

/// In any letter case.
std::optional<bool> to_boolean(std::string_view field) {
  if (equals_ignoring_case(field, "true")) return true;
  return equals_ignoring_case(field, "false") ? std::optional(false) : std::nullopt;
}

/// Names, or the numbers from 0 that pandas gives its columns, perhaps after the empty name of its index.
/// `True` is a name only above a row of numbers.
bool is_header(std::span<const std::string_view> fields, std::span<const std::string_view> next_row) {
  const auto is_number = [](std::string_view field) {
    return to_number(field) || equals_ignoring_case(field, "nan");
  };
  const auto is_boolean = [](std::string_view field) { return to_boolean(field).has_value(); };
  if (std::ranges::none_of(fields, is_number)) {
    return std::ranges::none_of(fields, is_boolean) || std::ranges::any_of(next_row, is_number);
  }
  std::size_t expected = 0;
  const auto counts_on = [&](std::string_view field) { return field == std::to_string(expected++); };
  return std::ranges::all_of(fields.subspan(fields[0].empty() ? 1 : 0), counts_on) && expected > 2;
}

std::optional<bool> to_bit(std::string_view field) {
  const std::optional<Decimal> number = to_number(field);
  const bool digits_run_together = field.size() > 1 && field.find_first_not_of("01") == npos;
  if (!number || digits_run_together) return to_boolean(field);
  return number == Decimal{0} || number == Decimal{1} ? std::optional(number->digits == 1) : std::nullopt;
}

void add_matrix_items(std::span<const std::string_view> fields, bool named, std::size_t secondary,
                      ProblemBuilder& builder) {
  if (secondary > fields.size()) {
    refuse(secondary, " secondary columns were asked for, but the matrix has only ", fields.size());
  }
  const std::size_t primary = fields.size() - secondary;
  for (std::size_t column = 0; column < fields.size(); ++column) {
    const std::string_view name = named ? fields[column] : std::string_view();
    if (named && name.empty()) {
      refuse("the header leaves item ", column + 1, " without a name; name its column, or remove it");
    }
    column < primary ? builder.add_primary(name) : builder.add_secondary(name);
  }
}

void find_ones(std::span<const std::string_view> fields, Item first, std::vector<Use>& ones) {
  ones.clear();
  for (Item column = first; column < fields.size(); ++column) {
    const std::string_view field = fields[column];
    const std::optional<bool> bit = to_bit(field);
    if (!bit) refuse(quote(field), " in column ", column + 1, " is not 0 or 1");
    if (*bit) ones.emplace_back(column - first);
  }
}

}  // namespace

ParsedProblem read_matrix(std::istream& in, std::size_t secondary) {
  const std::string text = read_text(in);
  const std::vector<Line> lines = content_lines(text, '#');
  const MatrixRows matrix(lines);
  ProblemBuilder builder;
  std::vector<Line> sources;  // Of the items, and then of each option.
  std::size_t columns = 0;
  Item labels = 0;        // 1 if the first column names the options.
  bool is_index = false;  // That column has no heading, as when pandas saves its index.
  std::vector<std::string_view> fields;
  std::vector<Use> ones;
  std::unordered_set<std::string_view> names;
  for (std::span<const MatrixRow> rows = matrix.all(); !rows.empty(); rows = rows.subspan(1)) {
    split_fields(rows[0].entries, fields, labels != 0);
    on_line(rows[0].written, [&] {
      if (std::ranges::all_of(fields, &std::string_view::empty)) return;  // A spreadsheet's empty row.
      if (columns == 0) {
        columns = fields.size();
        std::vector<std::string_view> next_row;
        if (rows.size() > 1) split_fields(rows[1].entries, next_row);
        const bool header = is_header(fields, next_row);
        is_index = fields[0].empty();
        labels = header && next_row.size() > 1 && (is_index || !to_bit(next_row[0])) ? 1 : 0;
        add_matrix_items(std::span(fields).subspan(labels), header, secondary, builder);
        sources.push_back(rows[0].written);
        if (header) return;
      }
      find_ones(fields, labels, ones);
      if (fields.size() != columns) {
        refuse("this row has ", fields.size(), " columns, but the first has ", columns);
      }
      if (labels != 0 &&
          (fields[0].empty() || (!is_index && to_bit(fields[0])) || !names.insert(fields[0]).second)) {
        refuse("the first column names the options, so each row needs a name of its own, and not ",
               quote(fields[0]));
      }
      builder.add_option(std::span<const Use>(ones));
      sources.push_back({rows[0].written.number, labels != 0 ? fields[0] : trim(rows[0].written.text)});
    });
  }
  for (const Line& line : labels != 0 ? content_lines(text, '\0') : std::vector<Line>()) {
    if (line.text[0] != '#' || line.number < lines[0].number || line.text.find_first_of("0123456789") != 1) {
      continue;
    }
    throw ParseError(line.number,
                     "# starts a comment: if this is a row, put its name in quotes; if not, add a space");
  }
  ParsedProblem parsed = with_lines(builder.build(), sources);
  parsed.has_labels = labels != 0;
  return parsed;
}

}  // namespace dlx

// Reads matrices of zeros and ones.
#include <charconv>
#include <optional>

#include "util/quote.hpp"
#include "formats/matrix_rows.hpp"
#include "formats/lines.hpp"

namespace dlx {
namespace {

std::string_view unquote(std::string_view field) {
  const bool is_quoted =
      field.size() >= 2 && field.front() == field.back() && (field[0] == '"' || field[0] == '\'');
  return is_quoted ? field.substr(1, field.size() - 2) : field;
}

void split_fields(std::string_view untrimmed, std::vector<std::string_view>& fields) {
  fields.clear();
  // Where tabs alone part the fields, as in a spreadsheet, each one counts.
  const bool is_tabbed = untrimmed.find('\t') != npos && untrimmed.find_first_of(" ,;[") == npos;
  const std::string_view separators = is_tabbed ? "\t" : ",;";
  std::string_view line = is_tabbed ? untrimmed.substr(0, untrimmed.find_first_of("\r\n")) : trim(untrimmed);
  if (line.find_first_not_of("01") == npos) {
    for (std::size_t i = 0; i < line.size(); ++i) fields.push_back(line.substr(i, 1));
  } else if (line.find_first_of(separators) == npos) {
    while (!line.empty()) fields.push_back(unquote(take_token(line)));
  } else {
    while (!line.empty()) {
      const std::size_t length = std::min(line.find_first_of(separators), line.size());
      fields.push_back(unquote(trim(line.substr(0, length))));
      line.remove_prefix(std::min(length + 1, line.size()));
    }
  }
}

/// Takes `1.0` and `1.0e+00` too, which is how numerical programs save a matrix.
std::optional<double> to_number(std::string_view field) {
  if (field == "0" || field == "1") return field[0] - '0';
  double number = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
  if (error != std::errc() || end != field.data() + field.size()) return std::nullopt;
  return number;
}

/// In any letter case.
std::optional<bool> to_boolean(std::string_view field) {
  const auto is = [&](std::string_view word) {
    return std::ranges::equal(field, word, {}, [](char letter) { return letter | ('a' - 'A'); });
  };
  return is("true") || is("false") ? std::optional(is("true")) : std::nullopt;
}

bool has_number(std::span<const std::string_view> fields) {
  return std::ranges::any_of(fields, [](auto field) { return to_number(field).has_value(); });
}

bool has_boolean(std::span<const std::string_view> fields) {
  return std::ranges::any_of(fields, [](auto field) { return to_boolean(field).has_value(); });
}

/// Names, or the numbers from 0 that pandas gives its columns, perhaps after the empty name of its index.
/// `True` is a name only above a row of numbers.
bool is_header(std::span<const std::string_view> fields, std::span<const std::string_view> next_row) {
  if (!has_number(fields)) return !has_boolean(fields) || has_number(next_row);
  std::size_t expected = 0;
  const auto counts_on = [&](std::string_view field) { return field == std::to_string(expected++); };
  return std::ranges::all_of(fields.subspan(fields[0].empty() ? 1 : 0), counts_on) && expected > 2;
}

class MatrixReader {
 public:
  explicit MatrixReader(std::size_t secondary) : secondary_(secondary) {}

  ParsedProblem read(std::istream& in) {
    const std::string text = read_text(in);
    const std::vector<Line> lines = content_lines(text, '#');
    const MatrixRows rows(lines);
    for (std::span<const MatrixRow> rest = rows.all(); !rest.empty(); rest = rest.subspan(1)) {
      reading_.read(rest.front().written, [&] { read_first_of(rest); });
    }
    return reading_.finish();
  }

 private:
  void read_first_of(std::span<const MatrixRow> rows) {
    split_fields(rows[0].entries, fields_);
    if (std::ranges::all_of(fields_, &std::string_view::empty)) return;  // A spreadsheet's empty row.
    if (!reading_.has_items()) {
      std::vector<std::string_view> next_row;
      if (rows.size() > 1) split_fields(rows[1].entries, next_row);
      const bool header = is_header(fields_, next_row);
      add_items(header);
      if (header) return;
    }
    add_row();
  }

  void add_items(bool named) {
    columns_ = fields_.size();
    if (secondary_ > columns_) {
      throw std::invalid_argument(std::to_string(secondary_) +
                                  " columns are to be secondary, but there are only " +
                                  std::to_string(columns_));
    }
    for (std::size_t column = 0; column < columns_; ++column) {
      const std::string_view name = named ? fields_[column] : std::string_view();
      if (named && name.empty()) {
        throw std::invalid_argument("column " + std::to_string(column + 1) +
                                    " has no name; if it numbers the rows, save the matrix without it");
      }
      column < columns_ - secondary_ ? reading_.builder.add_primary(name)
                                     : reading_.builder.add_secondary(name);
    }
    reading_.end_items(columns_ - secondary_);
  }

  void add_row() {
    uses_.clear();
    for (Item column = 0; column < fields_.size(); ++column) {
      const std::string_view field = fields_[column];
      std::optional<double> number = to_number(field);
      if (!number) number = to_boolean(field);
      const bool digits_run_together = field.size() > 1 && field.find_first_not_of("01") == npos;
      const bool is_bit = number && (*number == 0 || *number == 1);
      if (!is_bit || digits_run_together) {
        throw std::invalid_argument(quote(field) + " in column " + std::to_string(column + 1) +
                                    " is not 0 or 1");
      }
      if (number == 1) uses_.emplace_back(column);
    }
    if (fields_.size() != columns_) {
      throw std::invalid_argument("this row has " + std::to_string(fields_.size()) +
                                  " columns, but the first has " + std::to_string(columns_));
    }
    reading_.add_option(uses_, 0);
  }

  std::size_t secondary_;
  std::size_t columns_ = 0;
  Reading reading_;
  std::vector<std::string_view> fields_;
  std::vector<Use> uses_;
};

}  // namespace

ParsedProblem read_matrix(std::istream& in, std::size_t secondary) {
  return MatrixReader(secondary).read(in);
}

}  // namespace dlx

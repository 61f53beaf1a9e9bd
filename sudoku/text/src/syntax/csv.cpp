// Splits and quotes delimited fields, keeping views of the bytes as they were written.
#include "text/csv.hpp"

#include "text/views.hpp"

namespace dlx::sudoku::text {

std::size_t after_quoted(std::string_view row, std::size_t open) {
  std::size_t quote = row.find('"', open + 1);
  while (quote != npos && row.substr(quote).starts_with("\"\"")) quote = row.find('"', quote + 2);
  return quote == npos ? npos : quote + 1;
}

bool split_fields(std::string_view row, char separator, Fields& fields) {
  fields.clear();
  if (separator == ' ') row = trim(row);
  for (std::size_t begin = 0;;) {
    std::size_t content = begin;
    while (content < row.size() && row[content] == ' ') ++content;
    if (separator == ' ') begin = content;
    if (content < row.size() && row[content] == '"') content = after_quoted(row, content);
    const std::size_t end = row.find(separator, content);
    fields.push_back(row.substr(begin, end - begin));
    if (end == npos) return content != npos;
    begin = end + 1;
  }
}

std::string_view field_content(std::string_view field) {
  const auto quoted = [&] { return field.size() >= 2 && field.front() == '"' && field.back() == '"'; };
  if (!quoted()) field = trim(field);
  return quoted() ? field.substr(1, field.size() - 2) : field;
}

std::size_t filled_width(const Fields& fields) {
  std::size_t width = fields.size();
  while (width > 0 && field_content(fields[width - 1]).empty()) --width;
  return width;
}

std::string field_value(std::string_view field) {
  const std::string_view content = field_content(field);
  if (content.size() == trim(field).size()) return std::string(field);
  std::string value;
  for (std::size_t index = 0; index < content.size(); ++index) {
    value += content[index];
    index += content.substr(index).starts_with("\"\"");
  }
  return value;
}

void write_field(std::string_view value, char separator, Buffer& out) {
  const auto special = [&](char byte) {
    return byte == separator || byte == '"' || byte == '\n' || byte == '\r';
  };
  if (std::none_of(value.begin(), value.end(), special)) {
    out << value;
    return;
  }
  out << '"';
  for (const char character : value) {
    if (character == '"') out << '"';
    out << character;
  }
  out << '"';
}

void write_text_field(std::string_view value, char separator, Buffer& out) {
  const bool is_formula = value.size() > 1 && contains("=+-@\t\r", value[0]) &&
                          !to_number<double>(value.substr(value[0] == '+' ? 1 : 0));
  is_formula ? write_field('\'' + std::string(value), separator, out) : write_field(value, separator, out);
}

}  // namespace dlx::sudoku::text

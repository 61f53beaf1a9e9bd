// Rows of delimited fields, quoted as in RFC 4180.
#pragma once

#include <string>
#include <vector>

#include "text/buffer.hpp"

namespace dlx::sudoku::text {

/// Each field as it was written, quotes and all.
using Fields = std::vector<std::string_view>;

/// The place after the quote that closes the one at `open`, or npos.
std::size_t after_quoted(std::string_view row, std::size_t open);

/// Returns false if the row ends inside quotes. With a space as separator, a run of spaces is one.
bool split_fields(std::string_view row, char separator, Fields& fields);

/// A field without the spaces and quotes around it; doubled quotes inside it stay doubled.
std::string_view field_content(std::string_view field);

/// How many fields there are, not counting empty ones at the end.
std::size_t filled_width(const Fields& fields);

/// The text that a field stands for.
std::string field_value(std::string_view field);

/// Appends `value` as one field, in quotes if it needs them.
void write_field(std::string_view value, char separator, Buffer& out);

/// The same for text that did not come from a table. A `'` goes before anything that a spreadsheet would run
/// as a formula.
void write_text_field(std::string_view value, char separator, Buffer& out);

}  // namespace dlx::sudoku::text

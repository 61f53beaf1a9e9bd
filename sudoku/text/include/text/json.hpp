// JSON objects as views of their members' bytes, which pass through to the output unchanged.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/buffer.hpp"

namespace dlx::sudoku::text {

struct Member {
  std::string_view key;    ///< With its quotes.
  std::string_view value;  ///< As it was written.
};

/// A value as it was written, but without its quotes if it is a string.
inline std::string_view json_content(std::string_view written) {
  return written.starts_with('"') ? written.substr(1, written.size() - 2) : written;
}

using Members = std::vector<Member>;

struct ObjectScan {
  enum Result { whole, unfinished, broken };

  Result result;
  std::string_view text;  ///< The object, or its part before the error.
};

/// Reads the object that begins `text`.
ObjectScan scan_object(std::string_view text, Members& members);

/// Whether `text` is one object, with at most spaces and a comma around it.
bool split_object(std::string_view text, Members& members);

/// Whether the member's key is `name`.
bool has_name(const Member& member, std::string_view name);

/// The value of the member `name`, without its quotes if it is a string; a null view if there is none.
/// Where no key is `name`, its dots lead into inner objects.
std::string_view member_content(const Members& members, std::string_view name);

/// The text that a string stands for; nothing for null; any other value as it was written.
std::string json_value(std::string_view written);

/// The text that the inside of a string stands for. Text with an invalid escape is returned as it is.
std::string json_unescape(std::string_view content);

/// Appends `value` as a string. Returns false if it has bytes that are not UTF-8, which become U+FFFD.
bool write_json_string(std::string_view value, Buffer& out);

}  // namespace dlx::sudoku::text

// Users' text within SVG and HTML. This is not part of the interface.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <string_view>

namespace dlx::detail {

/// The length of the well-formed UTF-8 character that begins `words`, if XML may hold it; otherwise 0.
inline std::size_t xml_character_length(std::string_view words) {
  const auto lead = static_cast<unsigned char>(words[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return lead >= ' ' || lead == '\t' || lead == '\n' ? 1 : 0;
  if (length == 1 || length > std::min<std::size_t>(words.size(), 4)) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const unsigned char next : words.substr(1, length - 1)) {
    if (next >> 6 != 2) return 0;
    code = code << 6 | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const bool is_forbidden = (code >= 0xD800 && code < 0xE000) || (code | 1) == 0xFFFF || code > 0x10FFFF;
  return code >= least[length] && !is_forbidden ? length : 0;
}

/// With the characters that mean something in XML escaped, and U+FFFD for those that it cannot hold.
inline std::string xml_text(std::string_view words) {
  std::string out;
  while (!words.empty()) {
    const std::size_t length = xml_character_length(words);
    const std::string_view character = words.substr(0, length);
    out += length == 0        ? "\xEF\xBF\xBD"
           : character == "&" ? "&amp;"
           : character == "<" ? "&lt;"
           : character == ">" ? "&gt;"
                              : character;
    words.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return out;
}

}  // namespace dlx::detail

// Users' text inside messages.
#pragma once

#include <string>
#include <string_view>

namespace dlx {

/// Control characters become `?`, and a long text is cut short between two UTF-8 characters.
inline std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string quoted = "'";
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (quoted.size() > longest + 3 || (quoted.size() > longest && (byte & 0xC0) != 0x80)) {
      return quoted + "...'";
    }
    quoted += byte < ' ' ? '?' : character;
  }
  return quoted + "'";
}

}  // namespace dlx

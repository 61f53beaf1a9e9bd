// Error messages, and users' text inside them.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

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

/// Throws std::invalid_argument. Its message is the `parts`, which are strings or whole numbers, in order.
template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  std::string message;
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::is_integral_v<Part>) {
      message += std::to_string(part);
    } else {
      message += part;
    }
  };
  (append(parts), ...);
  throw std::invalid_argument(message);
}

}  // namespace dlx

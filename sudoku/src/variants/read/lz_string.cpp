// Pieroxy's lz-string is LZW in which each character is spelled out when it first occurs. A code takes as
// many bits as the next free one has, lowest bit first, and each letter of Base64 holds six, highest first.
#include <bit>
#include <map>

#include "core/validate.hpp"
#include "variants/read/formats.hpp"

namespace dlx::sudoku {
namespace {

constexpr std::string_view base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::size_t max_unpacked = 1 << 20;
constexpr const char* damaged_link = "the link is cut off or damaged: copy all of it again";

enum LzCode : std::size_t { narrow_character, wide_character, end_of_text, first_phrase };

/// Beyond ASCII, JSON has characters only in strings, where an escape does as well as UTF-8.
std::string with_escapes(std::u16string_view json) {
  std::string ascii;
  for (const char16_t unit : json) {
    ascii += unit < 0x80 ? std::string(1, static_cast<char>(unit)) : "\\u";
    for (int shift = 12; shift >= 0 && unit >= 0x80; shift -= 4) {
      ascii += "0123456789abcdef"[unit >> shift & 15];
    }
  }
  return ascii;
}

}  // namespace

std::string unpack_lz(std::string_view packed) {
  struct Phrase {
    std::size_t start = 0;
    std::size_t size = 0;
  };
  std::vector<Phrase> phrases(first_phrase);
  std::u16string text;
  std::size_t position = 0;  // In bits.
  std::size_t letter = 0;
  const auto take = [&](std::size_t bits) {
    std::size_t value = 0;
    for (std::size_t bit = 0; bit < bits; ++bit, ++position) {
      if (position % 6 == 0) letter = base64.find(position / 6 < packed.size() ? packed[position / 6] : '=');
      require(letter != std::string_view::npos, damaged_link);
      value |= (letter >> (5 - position % 6) & 1) << bit;
    }
    return value;
  };
  for (Phrase last;;) {
    const std::size_t code = take(std::bit_width(phrases.size()));
    if (code == end_of_text) return with_escapes(text);
    const std::size_t start = text.size();
    if (code < end_of_text) {
      text += static_cast<char16_t>(take(code == narrow_character ? 8 : 16));
      phrases.push_back({start, 1});
    }
    // The last phrase and this one's first character make a new one, which this very code may name.
    if (last.size > 0) phrases.push_back({last.start, last.size + 1});
    require(code < phrases.size(), damaged_link);
    for (std::size_t index = 0; index < phrases[code].size; ++index) {
      text += text[phrases[code].start + index];
    }
    require(text.size() <= max_unpacked, "the link unpacks to more than 1 MiB");
    last = {start, text.size() - start};
  }
}

std::string pack_lz(std::string_view ascii) {
  std::vector<bool> bits;
  const auto put = [&](std::size_t value, std::size_t count) {
    for (std::size_t bit = 0; bit < count; ++bit) bits.push_back((value >> bit & 1) != 0);
  };
  constexpr std::size_t nothing = 0;
  std::map<std::pair<std::size_t, char>, std::size_t> longer;  // By a phrase and the character after it.
  std::size_t phrases = first_phrase;
  for (std::size_t place = 0, last = nothing; place < ascii.size();) {
    const std::size_t width = std::bit_width(phrases);
    const char first = ascii[place++];
    const auto [single, is_new] = longer.try_emplace({nothing, first}, phrases);
    phrases += is_new ? 1 : 0;
    if (last != nothing) longer.try_emplace({last, first}, phrases++);
    last = single->second;
    for (; place < ascii.size() && longer.contains({last, ascii[place]}) && !is_new; ++place) {
      last = longer[{last, ascii[place]}];
    }
    put(is_new ? narrow_character : last, width);
    if (is_new) put(static_cast<unsigned char>(first), 8);
  }
  put(end_of_text, std::bit_width(phrases));

  std::string packed;
  bits.resize((bits.size() / 24 + 1) * 24);
  for (std::size_t start = 0; start < bits.size(); start += 6) {
    std::size_t letter = 0;
    for (std::size_t bit = start; bit < start + 6; ++bit) letter = 2 * letter + (bits[bit] ? 1 : 0);
    packed += base64[letter];
  }
  return packed;
}

}  // namespace dlx::sudoku

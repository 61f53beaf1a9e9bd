#include "cli/region_map.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>

#include "cli/command.hpp"
#include "io/file.hpp"
#include "text/lines.hpp"

namespace dlx::batch {
namespace {

/// Any character may name a region, even a space.
bool is_whole_map(std::string_view map) {
  const auto fills_region = [&](char name) {
    const std::ptrdiff_t cells = std::ranges::count(map, name);
    return cells * cells == std::ssize(map);
  };
  return std::ranges::all_of(map, fills_region);
}

std::string read_small_file(const std::string& path) {
  std::string bytes(1 << 16, '\0');
  File file(path);
  std::size_t size = 0;
  while (const std::size_t more = file.read(std::span(bytes).subspan(size))) {
    if ((size += more) == bytes.size()) throw UsageError(path + " is too long to be a map of regions");
  }
  bytes.resize(size);
  return bytes.substr(bytes.starts_with(sudoku::text::byte_order_mark) ? sudoku::text::byte_order_mark.size()
                                                                       : 0);
}

/// Short words are cells, since a large grid numbers its regions past 9. Otherwise characters are.
std::string without_layout(std::string map) {
  std::ranges::replace(map, ',', ' ');
  std::istringstream words(map);
  std::map<std::string, char> names;
  std::string by_word;
  std::string by_character;
  for (std::string word; words >> word; by_character += word) {
    by_word += names.try_emplace(word, static_cast<char>('A' + names.size())).first->second;
  }
  const bool has_short_words =
      by_character.size() > by_word.size() && by_character.size() <= 2 * by_word.size();
  return has_short_words && !is_whole_map(by_character) ? by_word : by_character;
}

}  // namespace

std::string read_region_map(const std::string& value) {
  constexpr std::size_t fewest_cells = 16;
  if (value.empty() || (value.size() >= fewest_cells && is_whole_map(value))) return value;
  std::error_code unknown;
  const bool is_file =
      std::filesystem::exists(value, unknown) ||
      (std::filesystem::path(value).has_extension() && value.find_first_of(" ,\n") == std::string::npos);
  std::string map = without_layout(is_file ? read_small_file(value) : value);
  if (map.empty()) throw UsageError("the map of regions is empty");
  return map;
}

}  // namespace dlx::batch

#include "formats/mps_fields.hpp"

namespace dlx {
namespace {

/// A line of the fixed form, with a letter in each column of each field.
constexpr std::string_view fixed_layout = " aa bbbbbbbb  cccccccc  dddddddddddd   eeeeeeee  ffffffffffff";

}  // namespace

void cut_mps_fields(std::string_view line, MpsForm form, std::vector<std::string_view>& fields) {
  fields.clear();
  if (form == MpsForm::free) {
    for (std::string_view token; !(token = take_token(line)).empty();) fields.push_back(token);
    return;
  }
  for (const char letter : std::string_view("abcdef")) {
    const std::size_t start = fixed_layout.find(letter);
    if (start >= line.size()) break;
    const std::string_view field = trim(line.substr(start, fixed_layout.rfind(letter) + 1 - start));
    if (!field.empty()) fields.push_back(field);
  }
}

bool fits_fixed_mps(std::span<const Line> lines) {
  return std::ranges::all_of(lines, [](const Line& line) {
    if (line.text.starts_with('\t')) return false;
    if (!line.text.starts_with(' ') || trim(line.text).starts_with('*')) return true;
    for (std::size_t at = 0; at < line.text.size(); ++at) {
      if (line.text[at] == '$' && at >= fixed_layout.find('c') && line.text[at - 1] == ' ') break;
      const bool in_field = at < fixed_layout.size() && fixed_layout[at] != ' ';
      if (!in_field && white_space.find(line.text[at]) == npos) return false;
    }
    return true;
  });
}

}  // namespace dlx

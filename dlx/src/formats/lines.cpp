#include "formats/lines.hpp"

#include <istream>

#include "model/model.hpp"
#include "util/message.hpp"

namespace dlx {

std::string read_text(std::istream& in) {
  constexpr std::size_t block = 1 << 14;
  if (!in) throw ParseError(1, "the input cannot be read");
  std::string text;
  while (in) {
    const std::size_t start = text.size();
    text.resize(start + block);
    in.read(text.data() + start, block);
    text.resize(start + static_cast<std::size_t>(in.gcount()));
    const std::size_t zero = text.find('\0', start);
    if (zero == std::string::npos && !in.bad()) continue;
    const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, zero), '\n');
    throw ParseError(
        static_cast<std::size_t>(line),
        in.bad() ? "the input cannot be read"
                 : "this line has a zero byte, so the input is binary or UTF-16; save it as UTF-8 text");
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

Multiplicity read_multiplicity(std::string_view bounds, std::string_view token) {
  const auto bound = [&](std::string_view digits) {
    if (const auto number = parse_whole<std::uint32_t>(digits)) return *number;
    refuse(quote(token), ": a multiplicity must be a whole number from 0 to ", Multiplicity::unlimited);
  };
  const std::size_t colon = bounds.find(':');
  if (colon == npos) return {bound(bounds)};
  const std::uint32_t min = colon == 0 ? 0 : bound(bounds.substr(0, colon));
  const std::uint32_t max =
      colon + 1 == bounds.size() ? Multiplicity::unlimited : bound(bounds.substr(colon + 1));
  if (min > max) refuse(quote(token), ": the upper bound must not be below the lower bound, as in 2:3");
  return {min, max};
}

std::string_view take_token(std::string_view& text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  const auto start = std::find_if_not(text.begin(), text.end(), is_space);
  const auto end = std::find_if(start, text.end(), is_space);
  text = {end, text.end()};
  return {start, end};
}

std::string_view take_up_to(std::string_view separators, std::string_view& text) {
  const std::size_t end_of_quotes = text.starts_with('"') ? text.find('"', 1) : 0;
  const std::string_view part = text.substr(0, text.find_first_of(separators, end_of_quotes));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return trim(part);
}

std::vector<Line> content_lines(std::string_view text, char comment) {
  const char line_end = text.find('\n') == npos ? '\r' : '\n';
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, std::min(text.find(line_end), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    const std::string_view content = trim(line);
    if (!content.empty() && content.front() != comment) lines.push_back({number, line});
  }
  return lines;
}

ParsedProblem with_lines(const Problem& problem, std::span<const Line> lines) {
  if (lines.empty()) throw ParseError(1, "the input holds no problem: it is empty, or has only comments");
  const Model& model = Model::of(problem);
  ParsedProblem parsed{problem, {}, {}};
  std::vector<bool> is_used(model.items.size());
  for (Option option = 0; option < model.uses.size(); ++option) {
    for (const Use use : model.uses[option]) is_used[use.item] = true;
  }
  for (Item item = 0; item < model.items.size(); ++item) {
    const auto& [primary, times, name] = model.items[item];
    if (is_used[item] || !primary || times.max == 0) continue;
    const std::string label = name.empty() ? "of column " + std::to_string(item + 1) : quote(name);
    parsed.warnings.push_back({lines[0].number, "item " + label + " is in no option"});
  }
  for (Option option = 0; option < model.uses.size(); ++option) {
    const Line& line = lines[option + 1];
    parsed.option_lines.emplace_back(line.text);
    const auto is_primary = [&](Use use) { return model.items[use.item].primary; };
    if (std::ranges::any_of(model.uses[option], is_primary)) continue;
    parsed.warnings.push_back(
        {line.number, "option " + std::to_string(option) + " has no primary item, so it is in no solution"});
  }
  return parsed;
}

}  // namespace dlx

#include "formats/lines.hpp"

#include <istream>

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

void LineBuilder::read(Line line, const std::function<void()>& step) {
  line_ = trim(line.text);
  line_number_ = line.number;
  try {
    step();
  } catch (const std::invalid_argument& fault) {
    throw ParseError(line.number, fault.what());
  }
}

void LineBuilder::end_items(std::size_t primary) {
  item_line_ = line_number_;
  primary_used_.resize(primary);
}

void LineBuilder::add_option(std::span<const Use> uses, Cost cost, std::string_view label) {
  const Option option = builder.add_option(uses, cost);
  option_lines_.emplace_back(label.empty() ? line_ : label);
  bool usable = false;
  for (const Use use : uses) {
    if (use.item < primary_used_.size()) usable = primary_used_[use.item] = true;
  }
  if (usable) return;
  warnings_.push_back(
      {line_number_, "option " + std::to_string(option) + " has no primary item, so it is in no solution"});
}

ParsedProblem LineBuilder::finish() {
  if (!has_items()) throw ParseError(1, "the input holds no problem: it is empty, or has only comments");
  ParsedProblem parsed{builder.build(), std::move(option_lines_), {}};
  for (Item item = 0; item < primary_used_.size(); ++item) {
    if (primary_used_[item] || parsed.problem.multiplicity(item).max == 0) continue;
    const std::string_view name = parsed.problem.name(item);
    const std::string label = name.empty() ? "of column " + std::to_string(item + 1) : quote(name);
    parsed.warnings.push_back({item_line_, "item " + label + " is in no option"});
  }
  parsed.warnings.insert(parsed.warnings.end(), warnings_.begin(), warnings_.end());
  return parsed;
}

}  // namespace dlx

#include "text/reading.hpp"

#include <istream>

#include "quote.hpp"

namespace dlx {
namespace {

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
    throw ParseError(static_cast<std::size_t>(line),
                     in.bad() ? "the input cannot be read"
                              : "a zero byte: the input is binary or UTF-16; save it as UTF-8");
  }
  return text;
}

}  // namespace

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::string_view take_token(std::string_view& text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  const auto start = std::find_if_not(text.begin(), text.end(), is_space);
  const auto end = std::find_if(start, text.end(), is_space);
  text = {end, text.end()};
  return {start, end};
}

ParsedProblem Reading::run(std::istream& in, char comment,
                           const std::function<void(std::string_view)>& read_line) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const std::string text = read_text(in);
  std::string_view rest = text;
  if (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
  const char line_end = rest.find('\n') == std::string_view::npos ? '\r' : '\n';
  try {
    while (!rest.empty()) {
      const std::size_t length = std::min(rest.find(line_end), rest.size() - 1) + 1;
      const std::string_view untrimmed = rest.substr(0, length);
      line_ = trim(untrimmed);
      rest.remove_prefix(length);
      ++line_number_;
      if (!line_.empty() && line_.front() != comment) read_line(untrimmed);
    }
  } catch (const std::invalid_argument& fault) {
    throw ParseError(line_number_, fault.what());
  }
  if (!has_items()) throw ParseError(std::max<std::size_t>(line_number_, 1), "the input holds no problem");
  return finish();
}

void Reading::end_items(std::size_t primary) {
  item_line_ = line_number_;
  primary_used_.resize(primary);
}

void Reading::add_option(std::span<const Use> uses, Cost cost) {
  const Option option = builder.add_option(uses, cost);
  option_lines_.emplace_back(line_);
  bool usable = false;
  for (const Use use : uses) {
    if (use.item < primary_used_.size()) usable = primary_used_[use.item] = true;
  }
  if (usable) return;
  warnings_.push_back(
      {line_number_, "option " + std::to_string(option) + " has no primary item, so it is in no solution"});
}

ParsedProblem Reading::finish() {
  ParsedProblem parsed{builder.build(), std::move(option_lines_), {}};
  for (Item item = 0; item < primary_used_.size(); ++item) {
    if (primary_used_[item]) continue;
    const std::string_view name = parsed.problem.name(item);
    const std::string label = name.empty() ? "of column " + std::to_string(item + 1) : quote(name);
    parsed.warnings.push_back({item_line_, "item " + label + " is in no option"});
  }
  parsed.warnings.insert(parsed.warnings.end(), warnings_.begin(), warnings_.end());
  return parsed;
}

}  // namespace dlx

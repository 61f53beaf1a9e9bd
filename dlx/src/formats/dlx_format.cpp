// Reads Knuth's DLX format.
#include <charconv>
#include <limits>

#include "util/quote.hpp"
#include "formats/lines.hpp"

namespace dlx {
namespace {

[[noreturn]] void refuse(std::string_view token, const std::string& cause) {
  throw std::invalid_argument(quote(token) + ": " + cause);
}

template <class Number>
Number read_number(std::string_view digits, std::string_view token, const char* role) {
  Number number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size()) {
    refuse(token, std::string(role) + " must be a whole number from 0 to " +
                      std::to_string(std::numeric_limits<Number>::max()));
  }
  return number;
}

/// `bounds` is `a:b`, `:b` or `b`.
Multiplicity read_multiplicity(std::string_view bounds, std::string_view token) {
  const auto bound = [&](std::string_view digits) {
    return read_number<std::uint32_t>(digits, token, "a multiplicity");
  };
  const std::size_t colon = bounds.find(':');
  const std::uint32_t max = bound(colon == npos ? bounds : bounds.substr(colon + 1));
  const std::uint32_t min = colon == 0 ? 0 : bound(bounds.substr(0, colon));
  if (max == 0 || min > max) refuse(token, "the upper bound must be at least 1, and at least the lower");
  return {min, max};
}

void read_item(ProblemBuilder& builder, std::string_view token, bool primary) {
  const std::size_t bar = token.find('|');
  const std::string_view name = bar == npos ? token : token.substr(bar + 1);
  if (name.empty()) refuse(token, "a name must follow this bar, or a space must come before it");
  if (name.find_first_of(":|") != npos) refuse(token, "a name cannot contain ':' or '|'");
  if (primary) {
    builder.add_primary(name, bar == npos ? Multiplicity{} : read_multiplicity(token.substr(0, bar), token));
  } else {
    if (bar != npos) refuse(token, "a secondary item cannot have a multiplicity");
    builder.add_secondary(name);
  }
}

void read_items(Reading& reading, std::string_view line) {
  std::size_t primary_count = 0;
  bool primary = true;
  for (std::string_view token; !(token = take_token(line)).empty();) {
    if (token.front() == '|') {
      if (!primary) refuse(token, "the item line has a second bar");
      primary = false;
      token.remove_prefix(1);
      if (token.empty()) continue;
    }
    read_item(reading.builder, token, primary);
    primary_count += primary ? 1 : 0;
  }
  reading.end_items(primary_count);
}

Use read_use(ProblemBuilder& builder, std::string_view token) {
  const std::size_t colon = token.find(':');
  if (colon == npos) return builder.item(token);
  if (colon == 0 || colon + 1 == token.size()) {
    refuse(token, "a colon needs an item before it and a colour after");
  }
  return {builder.item(token.substr(0, colon)), builder.colour(token.substr(colon + 1))};
}

void read_option(Reading& reading, std::string_view line, std::vector<Use>& uses) {
  uses.clear();
  Cost total = 0;
  for (std::string_view token; !(token = take_token(line)).empty();) {
    if (token.front() != '|') {
      uses.push_back(read_use(reading.builder, token));
      continue;
    }
    const auto cost = read_number<Cost>(token.substr(1), token, "a cost");
    if (cost > std::numeric_limits<Cost>::max() - total) refuse(token, "the option's cost passes 64 bits");
    total += cost;
  }
  reading.add_option(uses, total);
}

}  // namespace

ParsedProblem read_problem(std::istream& in) {
  Reading reading;
  std::vector<Use> uses;
  return reading.run(in, '|', [&](std::string_view line) {
    reading.has_items() ? read_option(reading, line, uses) : read_items(reading, line);
  });
}

}  // namespace dlx

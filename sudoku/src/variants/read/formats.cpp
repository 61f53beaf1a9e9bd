// Tells the formats apart by how they begin, and takes puzzles out of links.
#include "variants/read/formats.hpp"

#include <algorithm>

#include "core/validate.hpp"
#include "variants/read/errors.hpp"

namespace dlx::sudoku {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view json_spaces = " \t\r\n";

bool is_upper(char character) { return character >= 'A' && character <= 'Z'; }
bool is_lower(char character) { return character >= 'a' && character <= 'z'; }

/// A plain grid may begin with a dot and letters too, but those are in one case and have no tilde after them.
bool begins_notation(std::string_view text) {
  if (!text.starts_with('.')) return false;
  if (text.find("~R") != nowhere || text.starts_with(".~r")) return true;
  text.remove_prefix(std::min(text.find_first_not_of('.'), text.size()));
  const auto is_letter = [](char character) { return is_upper(character) || is_lower(character); };
  const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_letter));
  if (name.empty()) return false;
  constexpr std::size_t shortest_lone_name = 4;
  return text.substr(name.size()).starts_with('~') ||
         (name.size() >= shortest_lone_name && is_upper(name[0]) && is_lower(name[1]));
}

/// How many objects are open at the end of `json`, whose strings stand between two of `quote`.
int depth_after(std::string_view json, std::string_view quote) {
  int depth = 0;
  for (bool in_string = false; !json.empty();) {
    const bool is_quote = json.starts_with(quote);
    in_string ^= is_quote;
    if (!in_string) depth += (json[0] == '{') - (json[0] == '}');
    json.remove_prefix(std::min<std::size_t>(is_quote ? quote.size() : json[0] == '\\' ? 2 : 1, json.size()));
  }
  return depth;
}

/// Whether the object has a `size`, and its own `grid` is a list of lists of objects. Its quotes may be
/// escaped or doubled, as within a field.
bool is_fpuzzles(std::string_view text) {
  if (!text.starts_with('{') || text.find("\"size") == nowhere) return false;
  for (std::size_t key = text.find("\"grid"); key != nowhere; key = text.find("\"grid", key + 1)) {
    std::size_t place = text.find_first_not_of("\\\"", key + 5);
    const std::string_view quote = text.substr(key + 5, place - (key + 5));
    const auto comes = [&](char mark) {
      place = text.find_first_not_of(" \t\r\n\\nt", place);
      return place != nowhere && text[place++] == mark;
    };
    if (quote.empty() || !comes(':') || !comes('[') || !comes('[') || !comes('{')) continue;
    return depth_after(text.substr(0, key), quote) == 1;
  }
  return false;
}

/// The part of a text that is the puzzle.
struct Payload {
  enum Format { none, notation, json, linked_notation, packed_json };

  Format format = none;
  std::string_view text{};
};

Payload find_payload(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(json_spaces), text.size()));
  text = text.substr(0, text.find_last_not_of(json_spaces) + 1);
  if (begins_notation(text)) return {Payload::notation, text};
  if (is_fpuzzles(text)) return {Payload::json, text};
  if (text.starts_with("N4Ig")) return {Payload::packed_json, text};

  constexpr std::size_t longest_address = 200;
  const std::string_view address =
      text.substr(0, std::min(text.find_first_of(" \t\r\n,;|\"'<["), longest_address));
  const auto after = [&](std::string_view mark) {
    const std::size_t start = address.find(mark);
    const std::string_view rest = start == nowhere ? "" : text.substr(start + mark.size());
    return rest.substr(0, rest.find_first_of("&?#"));
  };
  for (const std::string_view mark : {"load=", "fpuzzles", "fpuz"}) {
    if (after(mark).starts_with("N4")) return {Payload::packed_json, after(mark)};
  }
  const std::string_view query = after(address.find("?q=") != nowhere ? "?q=" : "&q=");
  return query.starts_with('.') ? Payload{Payload::linked_notation, query} : Payload{};
}

/// Undoes a link's escapes: percent codes, a space or hyphen for a plus, and a backslash before a slash.
std::string decoded(Payload payload) {
  const bool is_packed = payload.format == Payload::packed_json;
  if (!is_packed && payload.format != Payload::linked_notation) return std::string(payload.text);
  std::string plain;
  for (std::string_view rest = payload.text; !rest.empty();) {
    const std::optional<int> code =
        rest[0] == '%' && rest.size() > 2 ? whole_number(rest.substr(1, 2), 16) : std::nullopt;
    const char character = code ? static_cast<char>(*code) : rest[0];
    if (character != '\\') plain += is_packed && (character == ' ' || character == '-') ? '+' : character;
    rest.remove_prefix(code ? 3 : 1);
  }
  return is_packed ? unpack_lz(plain) : plain;
}

bool is_notation(Payload payload) {
  return payload.format == Payload::notation || payload.format == Payload::linked_notation;
}

}  // namespace

bool is_variant(std::string_view text) { return find_payload(text).format != Payload::none; }

VariantPuzzle read_variant(std::string_view text, Variant more) {
  const Payload payload = find_payload(text);
  require(payload.format != Payload::none,
          "this is not a variant puzzle: expected Interactive Sudoku Solver notation, f-puzzles JSON, or a "
          "link to either");
  return (is_notation(payload) ? read_notation : read_fpuzzles)(decoded(payload), more);
}

std::string with_givens(std::string_view text, GridView givens) {
  const VariantPuzzle puzzle = read_variant(text);
  validate(givens, puzzle.rules.size());
  const Payload payload = find_payload(text);
  const auto rewrite = is_notation(payload) ? rewrite_notation : rewrite_fpuzzles;
  const std::string changed = rewrite(decoded(payload), puzzle.clues.givens[0], givens);
  return std::string(text).replace(payload.text.data() - text.data(), payload.text.size(),
                                   payload.format == Payload::packed_json ? pack_lz(changed) : changed);
}

std::string embedded_solution(std::string_view text) {
  const Payload payload = find_payload(text);
  if (payload.format == Payload::none || is_notation(payload)) return {};
  try {
    return fpuzzles_solution(decoded(payload));
  } catch (const std::invalid_argument&) {
    return {};
  }
}

}  // namespace dlx::sudoku

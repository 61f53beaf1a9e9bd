// Tells the formats apart by how they begin, and takes puzzles out of links.
#include "variants/read/formats.hpp"

#include <algorithm>
#include <cctype>

#include "core/validate.hpp"
#include "variants/read/words.hpp"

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

/// Whether the object's own member of this name is a list of lists of objects. Its quotes may be escaped or
/// doubled, as within a field.
bool has_cell_objects(std::string_view text, std::string_view quote_and_name) {
  for (std::size_t key = text.find(quote_and_name); key != nowhere;
       key = text.find(quote_and_name, key + 1)) {
    const std::size_t end = key + quote_and_name.size();
    std::size_t place = text.find_first_not_of("\\\"", end);
    const std::string_view quote = text.substr(end, place - end);
    const auto comes = [&](char mark) {
      place = text.find_first_not_of(" \t\r\n\\nt", place);
      return place != nowhere && text[place++] == mark;
    };
    if (quote.empty() || !comes(':') || !comes('[') || !comes('[') || !comes('{')) continue;
    return depth_after(text.substr(0, key), quote) == 1;
  }
  return false;
}

/// Whether it is the JSON of f-puzzles or of SudokuPad.
bool is_puzzle_object(std::string_view text) {
  return text.starts_with('{') && ((text.find("\"size") != nowhere && has_cell_objects(text, "\"grid")) ||
                                   has_cell_objects(text, "\"cells"));
}

/// The part of a text that is the puzzle.
struct Payload {
  enum Format { none, notation, killer_line, json, linked_notation, packed_json };

  Format format = none;
  std::string_view text{};
};

Payload find_payload(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(json_spaces), text.size()));
  text = text.substr(0, text.find_last_not_of(json_spaces) + 1);
  if (begins_notation(text)) return {Payload::notation, text};
  if (text.starts_with("3x3::k:") || text.starts_with("3x3:d:k:")) return {Payload::killer_line, text};
  if (is_puzzle_object(text)) return {Payload::json, text};
  if (text.starts_with("N4Ig")) return {Payload::packed_json, text};

  constexpr std::size_t longest_address = 200;
  const std::string_view address =
      text.substr(0, std::min(text.find_first_of(" \t\r\n,;|\"'<["), longest_address));
  const auto after = [&](std::string_view mark) {
    const std::size_t start = address.find(mark);
    const std::string_view rest = start == nowhere ? "" : text.substr(start + mark.size());
    return rest.substr(0, rest.find_first_of("&?#"));
  };
  for (const std::string_view mark : {"load=", "fpuzzles", "fpuz", "scl", "ctc"}) {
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
  return is_packed ? expand_sudokupad(unpack_lz(plain)) : plain;
}

bool is_notation(Payload payload) {
  return payload.format == Payload::notation || payload.format == Payload::linked_notation;
}

VariantPuzzle read_decoded(Payload payload, std::string_view text, Variant more = Variant::none) {
  if (payload.format == Payload::killer_line) return read_killer_line(text, more);
  return (is_notation(payload) ? read_notation : read_fpuzzles)(text, more);
}

/// The text with `changed`, which is decoded, in the place of its payload.
std::string with_payload(std::string_view text, Payload payload, const std::string& changed) {
  return std::string(text).replace(payload.text.data() - text.data(), payload.text.size(),
                                   payload.format == Payload::packed_json ? pack_lz(changed) : changed);
}

/// The places where `number` stands in the text, other than within a word.
std::vector<std::size_t> places_of(std::string_view number, std::string_view text) {
  const auto is_in_word = [&](std::size_t place) {
    return place < text.size() && std::isalnum(static_cast<unsigned char>(text[place])) != 0;
  };
  std::vector<std::size_t> places;
  for (std::size_t place = text.find(number); place != nowhere; place = text.find(number, place + 1)) {
    if (!is_in_word(place - 1) && !is_in_word(place + number.size())) places.push_back(place);
  }
  return places;
}

}  // namespace

bool is_variant(std::string_view text) { return find_payload(text).format != Payload::none; }

VariantPuzzle read_variant(std::string_view text, Variant more) {
  const Payload payload = find_payload(text);
  require(
      payload.format != Payload::none,
      "this is not a variant puzzle: expected Interactive Sudoku Solver notation, a killer in one line, the "
      "JSON of f-puzzles or SudokuPad, or a link to one");
  return read_decoded(payload, decoded(payload), more);
}

std::string with_givens(std::string_view text, GridView givens) {
  const VariantPuzzle puzzle = read_variant(text);
  validate(givens, puzzle.rules.size());
  const Payload payload = find_payload(text);
  if (payload.format == Payload::killer_line) {
    const bool has_none = std::ranges::equal(givens, puzzle.clues.givens[0]);
    return has_none ? std::string(text) : with_payload(text, payload, to_notation(puzzle.rules, givens));
  }
  const auto rewrite = is_notation(payload) ? rewrite_notation : rewrite_fpuzzles;
  return with_payload(text, payload, rewrite(decoded(payload), puzzle.clues.givens[0], givens));
}

/// The readers keep no places, so each place where the old number stands is tried, until the text reads as it
/// should. SudokuPad writes a cage's sum twice, each time as the value of a key.
std::optional<std::string> with_rule_change(std::string_view text, const RuleChange& change) {
  const VariantPuzzle puzzle = read_variant(text);
  std::vector<Constraint> wanted = puzzle.rules.constraints();
  const auto changed = std::ranges::find(wanted, change.before);
  if (changed == wanted.end() || change.after.cells != change.before.cells) return std::nullopt;
  *changed = puzzle.rules.with({change.after}).constraints().back();  // That call checks it.
  const Payload payload = find_payload(text);
  const std::string plain = decoded(payload);
  if (payload.format == Payload::killer_line) {
    return with_payload(text, payload, rewrite_killer_line(plain, change.after));
  }

  const auto reads_as_wanted = [&](std::string_view trial) {
    try {
      const VariantPuzzle read = read_decoded(payload, trial);
      return read.rules.constraints() == wanted &&
             std::ranges::equal(read.clues.givens[0], puzzle.clues.givens[0]);
    } catch (const std::invalid_argument&) {
      return false;
    }
  };
  const std::string from = std::to_string(change.from);
  const std::string to = std::to_string(change.to);
  constexpr std::size_t most_bytes_read = 20'000'000;
  std::vector<std::size_t> places = places_of(from, plain);
  for (const std::size_t at_once : {1, 2}) {
    for (std::size_t first = 0; first + at_once <= places.size() && first * plain.size() < most_bytes_read;
         ++first) {
      std::string trial = plain;
      for (std::size_t index = first + at_once; index-- > first;) {
        trial.replace(places[index], from.size(), to);
      }
      if (reads_as_wanted(trial)) return with_payload(text, payload, trial);
    }
    std::erase_if(places,
                  [&](std::size_t place) { return plain[plain.find_last_not_of("\" ", place - 1)] != ':'; });
  }
  return std::nullopt;
}

std::string embedded_solution(std::string_view text) {
  const Payload payload = find_payload(text);
  if (payload.format != Payload::json && payload.format != Payload::packed_json) return {};
  try {
    return fpuzzles_solution(decoded(payload));
  } catch (const std::invalid_argument&) {
    return {};
  }
}

}  // namespace dlx::sudoku

// Settles a file's layout: syntax first, then each size and form in order of likelihood, until one reads a
// puzzle.
#include <stdexcept>

#include "detect/detect.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::size_t first_window = 4096;
constexpr std::size_t last_window = 65536;

/// Whether the text opens as JSON objects do, with one and then another, a list's end or nothing.
bool opens_objects(std::string_view text) {
  text = trim(text, "[ \t\r\n");
  Members members;
  const ObjectScan scan = scan_object(text, members);
  return !members.empty() && scan.result == ObjectScan::whole &&
         only(trim(text.substr(scan.length)).substr(0, 1), "{,]");
}

std::optional<Layout> try_forms(const Trial& trial) {
  const auto first_to_fit = [&](std::initializer_list<std::optional<Layout> (*)(const Trial&)> forms) {
    std::optional<Layout> layout;
    for (const auto* form = forms.begin(); form != forms.end() && !layout; ++form) layout = (*form)(trial);
    return layout;
  };
  const std::optional<Syntax> syntax = trial.hints.syntax;
  if (trial.symbols.are_candidates() && !trial.symbols.are_marks()) {
    return syntax.value_or(Syntax::grid) == Syntax::grid ? try_drawn(trial) : std::nullopt;
  }
  if (syntax == Syntax::lines) return try_lines(trial);
  if (syntax == Syntax::csv) return first_to_fit({try_spread_table, try_table});
  if (syntax == Syntax::grid) return first_to_fit({try_drawn, try_lists});
  if (syntax == Syntax::json || opens_objects(trial.text)) return first_to_fit({try_objects, try_lists});
  if (trial.symbols.are_marks()) return first_to_fit({try_objects, try_table, try_lines});
  // The commas of a literal are not a table's.
  const std::size_t mark = trial.text.find_first_of("[{,");
  const std::string_view lead = trim(trial.text.substr(0, mark));
  const bool is_literal = mark != npos && trial.text[mark] != ',' &&
                          (lead.empty() || lead.ends_with('=') || trial.text.substr(mark).starts_with("[]"));
  return is_literal
             ? first_to_fit({try_objects, try_lists, try_spread_table, try_table, try_drawn, try_lines})
             : first_to_fit({try_objects, try_spread_table, try_table, try_lists, try_drawn, try_lines});
}

/// The symbols to try, best first. Larger grids go before smaller: a 16x16 row is as long as a 4x4 puzzle.
std::vector<Symbols> symbols_to_try(const Hints& hints) {
  const bool numbers = hints.symbols == "numbers";
  if (!hints.symbols.empty() && !numbers) return {Symbols::of(hints.symbols).with_blanks(hints.blanks)};
  const auto for_size = [&](int size) {
    return (numbers || size <= 9 ? Symbols::numbers(size) : Symbols::any(size)).with_blanks(hints.blanks);
  };
  std::vector<Symbols> list{for_size(hints.size.value_or(9))};
  if (list[0].size() == 9) {
    list = {Symbols::pencil_marks(), list[0], Symbols::marks().with_blanks(hints.blanks)};
  }
  for (int size = Rules::max_size; size >= Rules::min_size && !hints.size; --size) {
    if (size != 9) list.push_back(for_size(size));
  }
  return list;
}

std::optional<Layout> find_sound_layout(std::string_view text, bool at_end, const Hints& hints) {
  std::optional<Layout> of_variants;
  for (const Symbols& symbols : symbols_to_try(hints)) {
    if (text.size() + 1 < symbols.width() && (!symbols.are_classic() || find_variant(text).empty())) continue;
    const Trial trial{text, at_end, symbols, hints, false};
    std::optional<Layout> layout = try_forms(trial);
    if (!layout || (of_variants && of_variants->form != layout->form)) continue;
    // Puzzles with their own rules fit every size, so the others decide.
    if (const Records found = Reading(*layout, trial).found;
        found.records.empty() && !found.variants.empty()) {
      const bool has_titles =
          layout->start > layout->header.size() + 2;  // They may be puzzles of another size.
      if (found.malformed.empty() && !has_titles) return layout;
      if (!of_variants) of_variants = layout;
      continue;
    }
    if (symbols.size() <= 9 || !hints.symbols.empty()) return layout;
    if (const std::optional<Symbols> inferred = infer_symbols(*layout, trial)) {
      // Titles are told from puzzles afresh, now that not every letter is a digit.
      if ((layout = try_forms({text, at_end, *inferred, hints, false}))) return layout;
    }
  }
  return of_variants;
}

std::optional<Layout> find_layout(std::string_view text, Opening extent, const Hints& hints) {
  const bool at_end = extent == Opening::whole;
  // Part of an object or quoted field could pass for some other form, so those are seen at length.
  const std::string_view head = text.substr(0, first_window);
  std::size_t window = contains(head, '"') ? last_window : first_window;
  for (;; window *= 4) {
    const std::size_t line_end = text.find('\n', window);
    const std::string_view seen = text.substr(0, line_end == npos ? window : line_end + 1);
    const bool sees_all = seen.size() == text.size();
    if (auto layout = find_sound_layout(seen, at_end && sees_all, hints)) return layout;
    if (sees_all || window >= last_window) break;
  }
  if (contains(text.substr(0, window), '\0')) throw std::runtime_error("this is binary data, not text");
  refuse_large_grids(text);
  const Symbols symbols = hints.symbols.empty() ? Symbols(hints.size.value_or(9)).with_blanks(hints.blanks)
                                                : symbols_to_try(hints)[0].for_grids();
  if (auto layout = try_forms({text, at_end, symbols, hints, true})) return layout;
  return extent == Opening::ample ? std::optional(Layout{Form::lines, symbols}) : std::nullopt;
}

/// The length of the byte-order mark, comments and empty lines that open the text.
std::size_t preface_length(std::string_view text, const Symbols& symbols) {
  const std::size_t mark = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  Lines lines(text.substr(mark), false);
  std::size_t last = 0;  // The last of them stays, since a header may begin with `#`.
  for (auto line = lines.next(); line && (line->empty() || is_comment(*line, symbols)); line = lines.next()) {
    last = offset_in(text, *line) - mark;
  }
  return mark + last;
}

}  // namespace

std::optional<Layout> detect_layout(std::string_view opening, Opening extent, const Hints& hints) {
  refuse_foreign_forms(opening);
  const std::size_t preface = preface_length(opening, Symbols::any(9).with_blanks(hints.blanks));
  std::optional<Layout> layout = find_layout(opening.substr(preface), extent, hints);
  if (!layout) return std::nullopt;
  layout->start += preface;
  const std::string_view seen = opening.substr(0, layout->start + last_window / 4);
  review_opening({seen, extent == Opening::whole && seen == opening, layout->symbols, hints, false}, *layout);
  const bool names_companion = hints.other_column == "solution" && (layout->paired || layout->has_variants);
  const bool names_other = !hints.other_column.empty() && !names_companion;
  const bool names_columns = names_other || !(hints.column.empty() || hints.column == "1");
  if (names_columns && layout->form != Form::table && !layout->is_json()) {
    throw std::runtime_error(
        "there is no column in this form: flags that name one need a table or JSON objects");
  }
  return layout;
}

}  // namespace dlx::sudoku::text

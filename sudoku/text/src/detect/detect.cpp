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

/// Whether the puzzles are in no column, or in one that more than its looks speaks for.
bool is_sure(const Layout& layout, const Hints& hints) {
  const std::string_view name = layout.name(layout.column);
  return layout.names.empty() || !hints.column.empty() || layout.solution_column || layout.has_variants ||
         suggests_puzzle(name);
}

/// The symbols to try, best first. Larger grids go before smaller: a 16x16 row is as long as a 4x4 puzzle.
/// Up to 9x9, other symbols than digits come last, since words would pass for such grids.
std::vector<Symbols> symbols_to_try(std::string_view text, const Hints& hints) {
  const bool numbers = hints.symbols == "numbers";
  if (!hints.symbols.empty() && !numbers) return {Symbols::of(hints.symbols).with_blanks(hints.blanks)};
  std::vector<int> sizes{hints.size.value_or(9)};
  for (int size = hints.size ? 0 : Rules::max_size; size >= Rules::min_size; --size) {
    if (size != 9) sizes.push_back(size);
  }
  std::vector<Symbols> list;
  const std::optional<Symbols> shown =
      numbers || !hints.blanks.empty() ? std::nullopt : symbols_of_solution(text);
  if (shown && shown->size() == hints.size.value_or(shown->size())) list.push_back(*shown);
  for (const int size : sizes) {
    if (size == 9) list.push_back(Symbols::pencil_marks());
    list.push_back(
        (numbers || size <= 9 ? Symbols::numbers(size) : Symbols::any(size)).with_blanks(hints.blanks));
    if (size == 9) list.push_back(Symbols::marks().with_blanks(hints.blanks));
  }
  for (const int size : sizes) {
    if (size <= 9 && !numbers) list.push_back(Symbols::any(size).with_blanks(hints.blanks));
  }
  return list;
}

struct Fit {
  Layout layout;
  bool has_several;  ///< The sound records are well ahead of the malformed ones.
  bool is_final;     ///< Otherwise another size could still prove better.
};

std::optional<Fit> try_symbols(const Trial& trial) {
  std::optional<Layout> layout = try_forms(trial);
  if (!layout) return std::nullopt;
  const Reading reading(*layout, trial);
  const Records& found = reading.found;
  const bool has_several = found.records.size() + found.variants.size() >= found.malformed.size() + 4;
  // Puzzles with their own rules fit every size, so the others decide. Titles may be such puzzles.
  if (found.records.empty() && !found.variants.empty()) {
    layout->has_variants = true;
    return Fit{*layout, has_several, found.malformed.empty() && layout->start <= layout->header.size() + 2};
  }
  if (trial.hints.symbols.empty() && !trial.symbols.are_candidates()) {
    const std::optional<Symbols> inferred = infer_symbols(*layout, reading, trial.hints);
    if (!inferred) return std::nullopt;
    // Titles are told from puzzles afresh, now that the digits are known. Every puzzle may have a typo.
    for (const bool damaged_will_do : {false, true}) {
      if (*inferred == trial.symbols || (damaged_will_do && layout)) break;
      layout = try_forms({trial.text, trial.at_end, *inferred, trial.hints, damaged_will_do});
    }
  }
  if (!layout) return std::nullopt;
  const bool is_outnumbered = layout->symbols.size() != 9 && found.records.size() < found.malformed.size();
  return Fit{*layout, has_several,
             !found.records.empty() && !is_outnumbered && is_sure(*layout, trial.hints)};
}

bool have_same_syntax(const Layout& one, const Layout& other) {
  return one.form == other.form || (one.is_json() && other.is_json());
}

std::optional<Fit> find_sound_layout(std::string_view text, bool at_end, const Hints& hints) {
  std::optional<Fit> reserve;
  for (const Symbols& symbols : symbols_to_try(text, hints)) {
    if (text.size() + 1 < symbols.width() && (!symbols.are_classic() || find_variant(text).empty())) continue;
    try {
      std::optional<Fit> fit = try_symbols({text, at_end, symbols, hints, false});
      if (!fit || (reserve && !have_same_syntax(reserve->layout, fit->layout))) continue;
      if (fit->is_final) return fit;
      if (!reserve) reserve = std::move(fit);
    } catch (const std::runtime_error&) {
      if (!reserve) throw;  // A doubt about a less likely size does not unsettle it.
    }
  }
  return reserve;
}

/// Looks at a little of the text, and at more only where that shows too few puzzles.
std::optional<Fit> search_opening(std::string_view text, bool at_end, Hints hints) {
  // Records may be long, so the longest look goes on to a line end, and past a header.
  std::size_t end = std::min(text.find('\n', std::max(last_window, text.find('\n') + 1)), text.size());
  for (std::size_t window = first_window; window < last_window && 2 * window < text.size(); window *= 4) {
    const std::string_view head = text.substr(0, std::min(text.find('\n', window), 2 * window) + 1);
    try {
      std::optional<Fit> fit = find_sound_layout(head, false, hints);
      if (!fit || !fit->has_several) continue;
      // Part of an object or quoted field could pass for some other form, so then only the size is settled.
      if (!contains(head, '"') && head.ends_with('\n')) return fit;
      if (!fit->layout.has_variants) hints.size = fit->layout.symbols.size();
      end = std::min(end, 2 * last_window);
      break;
    } catch (const std::runtime_error&) {
      continue;  // More text may settle the doubt.
    }
  }
  return find_sound_layout(text.substr(0, end + 1), at_end && end + 1 >= text.size(), hints);
}

std::optional<Layout> find_layout(std::string_view text, Opening extent, const Hints& hints) {
  const bool at_end = extent == Opening::whole;
  const std::optional<Fit> fit = search_opening(text, at_end, hints);
  if (!fit || !is_sure(fit->layout, hints)) refuse_cell_objects(text, true);
  if (fit) return fit->layout;
  if (contains(text.substr(0, last_window), '\0')) throw std::runtime_error("this is binary data, not text");
  refuse_large_grids(text);
  const Symbols symbols = hints.symbols.empty() ? Symbols(hints.size.value_or(9)).with_blanks(hints.blanks)
                                                : symbols_to_try(text, hints)[0].for_grids();
  if (symbols.are_classic()) {
    if (auto layout = try_forms({text, at_end, Symbols::pencil_marks(), hints, true})) return layout;
  }
  if (auto layout = try_forms({text, at_end, symbols, hints, true})) return layout;
  if (extent != Opening::paused) refuse_cell_objects(text, false);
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

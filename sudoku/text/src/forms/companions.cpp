// Believes the labels between grids: a solution or a saved game beside its puzzle is not a second puzzle.
#include "forms/forms.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::size_t longest_title = 80;

bool names_solution(std::string_view label) {
  return is_solution_name(label) || mentions(label, {"expected"});
}
bool names_saved_game(std::string_view label) {
  return is_among(label, {"state", "progress", "savedstate", "currentstate"});
}

bool names_puzzle(std::string_view label) { return mentions(label, {"puzzle", "problem", "quiz"}); }

/// "Puzzle 7" is better than any other line with a word. A ruler or a fence is no title.
int title_rank(std::string_view line) {
  if (!has_word(line) || contains(line, "```")) return 0;
  return std::ranges::any_of(line, is_digit) && names_puzzle(line) ? 2 : 1;
}

/// The label is the last line of `text` that names a role. Fences, rulers and the like may follow it.
void update_label(std::string_view text, Context& context) {
  Lines lines(text);
  while (const std::optional<std::string_view> line = lines.next()) {
    if (names_solution(*line) || names_saved_game(*line) || names_puzzle(*line)) context.label = *line;
    const int rank = title_rank(*line);
    if (line->size() <= longest_title && rank >= std::max(1, title_rank(context.title))) {
      context.title = *line;
    }
    // Borders, fences and rulers belong to the drawing.
    const bool is_text = rank > 0 || line->find_first_of(":#") != npos;
    if (is_text && context.heading.size() < max_record_bytes) (context.heading += *line) += '\n';
  }
}

}  // namespace

bool is_mostly_filled(std::string_view grid, const Symbols& symbols) {
  const Tally tally = tally_cells(grid, symbols);
  return 3 * (tally.cells - tally.blanks) > 2 * symbols.cells() && !has_own_rules(grid);
}

void attach_companions(const Layout& layout, std::string_view text, bool at_end, Context& context, Cut& cut) {
  std::vector<Piece> records;
  std::size_t seen = 0;
  bool awaits_solution = false;
  constexpr std::string_view unsolved = "no solution follows this puzzle, though one follows the others";
  for (Piece& piece : cut.pieces) {
    update_label(text.substr(seen, piece.puzzle.begin - seen), context);
    piece.title = std::exchange(context.title, {});
    piece.heading = std::exchange(context.heading, {});
    const std::string label = std::exchange(context.label, {});
    const std::string_view grid = piece.puzzle.in(text);
    seen = piece.whole.begin + piece.whole.size;
    if (context.has_puzzles && layout.form == Form::drawn && names_saved_game(label)) continue;
    // Statistics such as "Solutions: 1" stand above puzzles too.
    const bool is_solution =
        piece.solution.size == 0 && names_solution(label) && is_mostly_filled(grid, layout.symbols);
    if (std::exchange(awaits_solution, false)) {
      if (is_solution) {
        records.back().solution = piece.puzzle;
        records.back().whole.size = static_cast<std::uint32_t>(seen) - records.back().whole.begin;
        continue;
      }
      records.back().warning = unsolved;
    }
    if (is_solution && layout.paired) {
      piece.fault = "this solution follows no puzzle";
    } else if (is_solution && context.has_puzzles) {
      piece.warning = "this solution is read as a puzzle, and not compared: put it right after its own";
    } else if (piece.solution.size > 0 && !is_mostly_filled(piece.solution.in(text), layout.symbols)) {
      piece.warning = "one grid of this pair is taken for the other's solution, though it is not filled in";
    }
    context.has_puzzles = context.has_puzzles || !is_mostly_filled(grid, layout.symbols);
    awaits_solution = layout.paired && !is_solution && piece.solution.size == 0;
    records.push_back(std::move(piece));
  }
  if (awaits_solution && !at_end) {  // It may be in the text to come.
    cut.size = records.back().resume;
    context.brackets = records.back().brackets;
    context.title = records.back().title;
    context.heading = records.back().heading;
    std::erase_if(records, [&](const Piece& piece) { return piece.resume == cut.size; });
  } else {
    if (awaits_solution) records.back().warning = unsolved;
    update_label(text.substr(seen, cut.size - seen), context);
  }
  cut.pieces = std::move(records);
}

}  // namespace dlx::sudoku::text

// Tells puzzles from solutions, ids and ratings.
#include <bitset>
#include <stdexcept>

#include "detect/detect.hpp"
#include "text/fields.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

bool is_result_name(std::string_view name) { return name.starts_with("dlx_"); }
bool is_answer_name(std::string_view name) { return is_solution_name(name) || is_prediction_name(name); }

/// In quotes, and escaped so that it cannot steer a terminal.
std::string quoted_name(std::string_view name) {
  Buffer out;
  write_json_string(name, out);
  return std::string(out.view());
}

/// A hash or an encoding: one word with more kinds of character than a damaged grid would have.
bool is_code(std::string_view content, const Symbols& symbols) {
  std::bitset<256> kinds;
  for (const unsigned char byte : content) {
    kinds[byte] = kinds[byte] || symbols.digit(char(byte)) == not_a_cell;
  }
  return kinds.count() > 16 && !contains(content, ' ');
}

/// The higher, the likelier to be the puzzle; 0 for a column that cannot be.
int puzzle_rank(std::string_view name, const ColumnCensus& column) {
  if (!column.holds_grids()) return is_puzzle_name(name) || column.prompts > 0 ? 3 : 0;
  if (is_result_name(name)) return 1;
  if (is_answer_name(name)) return 2;
  const int content = column.puzzles > column.grids ? 2 : column.sound() == 0 ? 1 : 0;
  // A word within the name, as in "puzzle_hash", counts only for a column that has some sound grid.
  const int by_name = is_puzzle_name(name) ? 7 : column.sound() > 0 && suggests_puzzle(name) ? 6 : 0;
  return 4 + 2 * content + by_name;
}

/// The same, for a column beside one of full grids: 1 for a doubt, and more where it surely holds puzzles.
int rival_rank(std::string_view name, const ColumnCensus& column) {
  if (is_result_name(name)) return 0;
  if (is_answer_name(name)) return column.puzzles > column.grids ? 1 : 0;
  if (column.puzzles > column.grids) return 3;
  return column.prompts > 0 ? 2 : column.sound() == 0 && column.damaged + column.suspects > 0 ? 1 : 0;
}

int solution_rank(std::string_view name, const ColumnCensus& column) {
  if (name == "dlx_solution") return column.holds_grids() ? 1 : 0;  // It serves where the user has none.
  if (is_result_name(name) || is_prediction_name(name)) return 0;
  if (is_among(name, {"solution", "solutions"})) {
    return column.holds_grids() ? 4 : column.others == 0 || column.suspects > 0 ? 1 : 0;
  }
  if (is_solution_name(name)) return column.holds_grids() ? 3 : 0;
  return column.grids > column.puzzles ? 2 : 0;
}

/// Puzzles with their own rules may have any size, and so may their solutions. Only the name can tell.
int sizeless_solution_rank(std::string_view name, const ColumnCensus& column) {
  if (column.variants > 0) return 0;
  return is_among(name, {"solution", "solutions", "expected"}) ? 2 : name == "dlx_solution" ? 1 : 0;
}

}  // namespace

std::size_t find_column(const Layout& layout, std::string_view wanted) {
  const std::size_t count = layout.names.size() + layout.paths.size();
  for (const bool exactly : {true, false}) {
    for (std::size_t index = 0; index < count; ++index) {
      const std::string_view name = layout.name(index);
      if (exactly ? name == wanted : !folded(name).empty() && folded(name) == folded(wanted)) return index;
    }
  }
  const std::size_t number = to_number<std::size_t>(wanted).value_or(0);
  if (number > 0 && (count == 0 || number <= layout.names.size())) return number - 1;
  std::string message = "there is no column " + quoted_name(wanted);
  if (count == 0) message += ": without a header, give a number from 1";
  for (std::size_t index = 0; index < count; ++index) {
    (message += index == 0 ? "; the columns are " : ", ") += trim(quoted_name(layout.name(index)), "\"");
  }
  throw std::runtime_error(message);
}

bool ColumnCensus::add(std::string_view content, const Symbols& symbols, bool is_list) {
  if (content.empty() || is_mask(content, symbols)) return false;
  if (has_own_rules(content)) {
    ++puzzles;
    ++variants;
    return true;
  }
  const Symbols& plain = content.size() == symbols.cells() ? symbols.for_grids() : symbols;
  Cells cells;
  if (!is_list && content.size() + 1 >= plain.cells() && split_cells(content, plain.width(), plain, cells)) {
    ++(first_blank(cells, plain) ? puzzles : grids);
    return true;
  }
  const bool is_prompt = content.size() > symbols.cells() && !find_puzzle_in_prose(content, symbols).empty();
  const bool is_damaged =
      !is_list && !is_prompt && !is_code(content, symbols) && resembles_puzzle(content, symbols);
  ++(is_damaged ? damaged : others);
  prompts += is_prompt;
  const Tally tally = tally_cells(content, symbols);
  suspects += 5 * (tally.cells - tally.blanks) >= symbols.cells() &&
              (tally.strays == 0 || content.size() >= symbols.cells());
  return is_damaged;
}

bool choose_columns(const std::vector<ColumnCensus>& columns, const Hints& hints, Layout& layout) {
  const bool names_role = layout.names.empty() && hints.other_column == "solution";
  if (!hints.other_column.empty() && !names_role) {
    layout.other_column = find_column(layout, hints.other_column);
  }
  std::vector<std::string> other_name;
  if (layout.other_column) other_name.emplace_back(layout.name(*layout.other_column));
  const auto rank_of = [&](auto rank, std::size_t index) {
    const std::string_view name = layout.name(index);
    return rank(index < layout.names.size() ? name : name.substr(name.rfind('.') + 1), columns[index]);
  };
  // The columns that share the highest rank above 0. An object's own keys go before inner ones.
  const auto best_by = [&](auto rank, std::size_t taken) {
    std::vector<std::size_t> best;
    int highest = 1;
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const bool is_inner = index >= layout.names.size() && !layout.paths.empty();
      if (is_inner && !best.empty() && best[0] < layout.names.size() && columns[best[0]].sound() > 0) break;
      const bool is_other =
          index == layout.other_column || (is_inner && is_named_by(other_name, layout.name(index)));
      const int own = is_other || index == taken ? 0 : rank_of(rank, index);
      if (own > highest) best.clear();
      if (own >= highest) best.push_back(index);
      highest = std::max(highest, own);
    }
    return best;
  };

  std::vector<std::size_t> puzzles =
      hints.column.empty() ? best_by(puzzle_rank, npos) : std::vector{find_column(layout, hints.column)};
  if (puzzles.empty()) return false;
  if (puzzles[0] >= columns.size()) {
    throw std::runtime_error("there is no column " + hints.column + " among " +
                             counted(columns.size(), "column"));
  }
  // A full grid is never taken for the puzzle while something beside it could be one.
  if (const std::size_t full = puzzles[0];
      hints.column.empty() && columns[full].grids > columns[full].puzzles) {
    if (const auto rivals = best_by(rival_rank, full); !rivals.empty()) {
      puzzles = rank_of(rival_rank, rivals[0]) > 1 ? rivals : std::vector{full, rivals[0]};
    }
  }
  if (puzzles.size() > 1) {
    throw std::runtime_error("columns " + layout.title(puzzles[0]) + " and " + layout.title(puzzles[1]) +
                             " could both be the puzzle: choose one with --column");
  }
  layout.column = puzzles[0];
  const bool has_variants = layout.has_variants = columns[layout.column].variants > 0;
  std::vector<std::size_t> solutions = best_by(solution_rank, layout.column);
  if (solutions.empty() && has_variants) solutions = best_by(sizeless_solution_rank, layout.column);
  if (!solutions.empty()) layout.solution_column = solutions[0];
  if (names_role) {
    layout.other_column = solutions.empty() ? find_column(layout, hints.other_column) : solutions[0];
  }
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (!has_variants && columns[index].variants > 0) {
      layout.notes.warnings.push_back(
          {0, "column " + layout.title(index) +
                  " holds puzzles with their own rules, but it is not read: see --column"});
    }
  }
  return true;
}

std::string_view Layout::name(std::size_t index) const {
  if (index < names.size()) return names[index];
  return index - names.size() < paths.size() ? paths[index - names.size()] : std::string_view();
}

std::string Layout::title(std::size_t index) const {
  return name(index).empty() ? std::to_string(index + 1) : quoted_name(name(index));
}

}  // namespace dlx::sudoku::text

// Chooses the puzzle column and the solution column, and tells them from ids and ratings.
#include <bitset>

#include "detect/detect.hpp"
#include "text/fields.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

bool is_answer_name(std::string_view name) { return is_solution_name(name) || is_prediction_name(name); }

/// In quotes, and escaped so that it cannot send control codes to a terminal.
std::string quoted_name(std::string_view name) {
  Buffer out;
  write_json_string(name, out);
  return std::string(out.view());
}

/// Whether the content is one word with more kinds of character than a damaged grid would have.
bool looks_like_hash(std::string_view content, const Symbols& symbols) {
  std::bitset<256> kinds;
  for (const unsigned char byte : content) kinds[byte] = symbols.digit(char(byte)) == not_a_cell;
  return kinds.count() > 16 && !contains(content, ' ');
}

/// The higher, the likelier to be the puzzle; 0 for a column that cannot be.
int puzzle_rank(std::string_view name, const ColumnCounts& column) {
  const bool is_of_prompts =
      2 * column.prompts > column.others && !is_answer_name(name) && !is_result_name(name);
  if (!column.holds_grids() && is_of_prompts) return 7;  // Above a column whose grids are all damaged.
  if (!column.holds_grids()) return is_puzzle_name(name) || column.prompts > 0 ? 3 : 0;
  if (is_result_name(name)) return 1;
  if (is_answer_name(name)) return 2;
  const int content = column.puzzles > column.full_grids ? 2 : column.valid() == 0 ? 1 : 0;
  // A word within the name, as in "puzzle_hash", counts only for a column that has a valid grid.
  const int by_name = is_puzzle_name(name) ? 7 : column.valid() > 0 && suggests_puzzle(name) ? 6 : 0;
  return 4 + 2 * content + by_name;
}

/// Ranks a column as an alternative to one of full grids: 1 if it might hold puzzles, and more if it does.
int alternative_rank(std::string_view name, const ColumnCounts& column) {
  if (is_result_name(name)) return 0;
  if (is_answer_name(name)) return column.puzzles > column.full_grids ? 1 : 0;
  if (column.puzzles > column.full_grids) return 3;
  return column.prompts > 0 ? 2 : column.valid() == 0 && column.damaged + column.unrecognised > 0 ? 1 : 0;
}

int solution_rank(std::string_view name, const ColumnCounts& column) {
  if (name == "dlx_solution") return column.holds_grids() ? 1 : 0;  // A last resort.
  if (is_result_name(name) || is_prediction_name(name)) return 0;
  if (is_one_of(name, {"solution", "solutions"})) {
    return column.holds_grids() ? 4 : column.others == 0 || column.unrecognised > 0 ? 1 : 0;
  }
  if (is_solution_name(name)) return column.holds_grids() ? 3 : 0;
  return column.full_grids > column.puzzles ? 2 : 0;
}

/// Puzzles with their own rules may have any size, and so may their solutions. So only the name counts.
int variant_solution_rank(std::string_view name, const ColumnCounts& column) {
  if (column.variants > 0) return 0;
  return is_one_of(name, {"solution", "solutions", "expected"}) ? 2 : name == "dlx_solution" ? 1 : 0;
}

}  // namespace

std::size_t find_column(const Layout& layout, std::string_view wanted) {
  const std::size_t count = layout.names.size() + layout.paths.size();
  for (const bool exactly : {true, false}) {
    for (std::size_t index = 0; index < count; ++index) {
      const std::string_view name = layout.name(index);
      if (exactly ? name == wanted : !normalised(name).empty() && normalised(name) == normalised(wanted)) {
        return index;
      }
    }
  }
  const std::size_t number = to_number<std::size_t>(wanted).value_or(0);
  if (number > 0 && (count == 0 || number <= layout.names.size())) return number - 1;
  std::string message = "there is no column " + quoted_name(wanted);
  if (count == 0) message += ": the input has no header, so give the column's number, counting from 1";
  for (std::size_t index = 0; index < count; ++index) {
    (message += index == 0 ? "; the columns are " : ", ") += trim(quoted_name(layout.name(index)), "\"");
  }
  refuse_input(message);
}

bool ColumnCounts::add(std::string_view content, const Symbols& symbols, bool is_list) {
  if (content.empty() || is_mask(content, symbols)) return false;
  if (has_own_rules(content)) {
    ++puzzles;
    ++variants;
    return true;
  }
  const Symbols& plain = content.size() == symbols.cells() ? symbols.for_grids() : symbols;
  Cells cells;
  if (!is_list && content.size() + 1 >= plain.cells() && split_cells(content, plain.width(), plain, cells)) {
    ++(first_blank(cells, plain) ? puzzles : full_grids);
    return true;
  }
  const bool is_prompt = content.size() > symbols.cells() && !find_puzzle_in_prose(content, symbols).empty();
  const bool is_damaged =
      !is_list && !is_prompt && !looks_like_hash(content, symbols) && looks_like_puzzle(content, symbols);
  ++(is_damaged ? damaged : others);
  prompts += is_prompt;
  const CellCounts counts = count_cells(content, symbols);
  unrecognised += 5 * (counts.cells - counts.blanks) >= symbols.cells() &&
                  (counts.strays == 0 || content.size() >= symbols.cells());
  return is_damaged;
}

bool choose_columns(const std::vector<ColumnCounts>& columns, const Hints& hints, Layout& layout) {
  const bool means_stored_solution = layout.names.empty() && hints.other_column == "solution";
  if (!hints.other_column.empty() && !means_stored_solution) {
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
      if (is_inner && !best.empty() && best[0] < layout.names.size() && columns[best[0]].valid() > 0) break;
      const bool is_other =
          index == layout.other_column || (is_inner && is_named_by(other_name, layout.name(index)));
      const int score = is_other || index == taken ? 0 : rank_of(rank, index);
      if (score > highest) best.clear();
      if (score >= highest) best.push_back(index);
      highest = std::max(highest, score);
    }
    return best;
  };

  std::vector<std::size_t> puzzles =
      hints.column.empty() ? best_by(puzzle_rank, npos) : std::vector{find_column(layout, hints.column)};
  if (puzzles.empty()) return false;
  if (puzzles[0] >= columns.size()) {
    refuse_input("there is no column " + hints.column + ": the rows have only " +
                 counted(columns.size(), "column"));
  }
  // A full grid is never taken for the puzzle while something beside it could be one.
  if (const std::size_t full = puzzles[0];
      hints.column.empty() && columns[full].full_grids > columns[full].puzzles) {
    if (const auto alternatives = best_by(alternative_rank, full); !alternatives.empty()) {
      puzzles =
          rank_of(alternative_rank, alternatives[0]) > 1 ? alternatives : std::vector{full, alternatives[0]};
    }
  }
  if (puzzles.size() > 1) {
    refuse_input("columns " + layout.describe_column(puzzles[0]) + " and " +
                 layout.describe_column(puzzles[1]) + " could both be the puzzle: choose one with --column");
  }
  layout.column = puzzles[0];
  const bool has_variants = layout.has_variants = columns[layout.column].variants > 0;
  std::vector<std::size_t> solutions = best_by(solution_rank, layout.column);
  if (solutions.empty() && has_variants) solutions = best_by(variant_solution_rank, layout.column);
  if (!solutions.empty()) layout.solution_column = solutions[0];
  if (means_stored_solution) {
    layout.other_column = solutions.empty() ? find_column(layout, hints.other_column) : solutions[0];
  }
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (!has_variants && columns[index].variants > 0) {
      layout.notes.warn(0,
                        "column " + layout.describe_column(index) +
                            " holds puzzles with their own rules, but is not read: choose it with --column");
    }
  }
  return true;
}

std::string_view Layout::name(std::size_t index) const {
  if (index < names.size()) return names[index];
  return index - names.size() < paths.size() ? paths[index - names.size()] : std::string_view();
}

std::string Layout::describe_column(std::size_t index) const {
  return name(index).empty() ? std::to_string(index + 1) : quoted_name(name(index));
}

}  // namespace dlx::sudoku::text

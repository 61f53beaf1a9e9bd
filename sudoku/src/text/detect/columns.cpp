// Tells puzzles from solutions, ids and ratings.
#include "text/detect/columns.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "text/causes.hpp"
#include "text/cells.hpp"
#include "text/resemblance.hpp"
#include "text/views.hpp"

namespace dlx::sudoku::text {
namespace {

/// Lower-case letters and digits only, so that "Puzzle ID" and "puzzle_id" are one name.
std::string folded(std::string_view name) {
  std::string result;
  for (const unsigned char character : name) {
    if (character >= 0x80 || std::isalnum(character) != 0) {
      result += static_cast<char>(std::tolower(character));
    }
  }
  return result;
}

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
  const std::string text = folded(name);
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return contains(text, word); });
}

bool is_result_name(std::string_view name) { return name.starts_with("dlx_"); }
bool is_prediction_name(std::string_view name) {
  return mentions(name, {"pred", "guess", "model", "attempt"});
}
bool is_solution_name(std::string_view name) {
  return !mentions(name, {"unsolved"}) &&
         mentions(name, {"solution", "solved", "answer", "target", "label", "output", "truth"});
}

/// The higher, the likelier to be the puzzle; 0 for a column that cannot be.
int puzzle_rank(std::string_view name, const ColumnCensus& column) {
  if (!column.holds_grids()) return is_puzzle_name(name) ? 3 : 0;
  if (is_result_name(name)) return 1;
  if (is_solution_name(name) || is_prediction_name(name)) return 2;
  const int content = column.puzzles > column.grids ? 2 : column.sound() == 0 ? 1 : 0;
  const bool is_named = is_puzzle_name(name);
  const bool is_hinted = is_named || mentions(name, {"puzzle", "quiz", "question", "unsolved"});
  return 4 + 2 * content + (is_hinted ? 6 : 0) + (is_named ? 1 : 0);
}

int solution_rank(std::string_view name, const ColumnCensus& column) {
  if (name == "dlx_solution") return column.holds_grids() ? 1 : 0;  // It serves where the user has none.
  if (is_result_name(name) || is_prediction_name(name)) return 0;
  const std::string text = folded(name);
  if (text == "solution" || text == "solutions") return column.holds_grids() ? 4 : column.others == 0 ? 1 : 0;
  if (is_solution_name(name)) return column.holds_grids() ? 3 : 0;
  return column.grids > column.puzzles ? 2 : 0;
}

/// The columns that share the highest rank above 0.
std::vector<std::size_t> best_of(const std::vector<int>& ranks) {
  std::vector<std::size_t> best;
  for (std::size_t index = 0; index < ranks.size(); ++index) {
    if (ranks[index] > 0 && ranks[index] == *std::max_element(ranks.begin(), ranks.end())) {
      best.push_back(index);
    }
  }
  return best;
}

}  // namespace

bool ColumnCensus::add(std::string_view content, const Symbols& symbols) {
  if (content.empty()) return false;
  const Symbols& plain = content.size() == symbols.cells() ? symbols.for_grids() : symbols;
  Cells cells;
  if (content.size() + 1 >= plain.cells() && split_cells(content, plain.width(), plain, cells)) {
    ++(first_blank(cells, plain) ? puzzles : grids);
    return true;
  }
  const bool is_damaged = resembles_puzzle(content, symbols);
  ++(is_damaged ? damaged : others);
  return is_damaged;
}

bool is_puzzle_name(std::string_view name) {
  const std::string text = folded(name);
  const auto known = {"puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "sudoku", "sudokus",
                      "board",  "boards",  "grid", "grids",   "problem",  "input",     "inputs"};
  return std::find(known.begin(), known.end(), text) != known.end();
}

bool choose_columns(const std::vector<ColumnCensus>& columns, const Hints& hints, Layout& layout) {
  const auto name = [&](std::size_t index) {
    return index < layout.names.size() ? std::string_view(layout.names[index]) : std::string_view();
  };
  const std::size_t other = hints.other_column.empty() ? npos : layout.find_column(hints.other_column);
  const auto rank_by = [&](auto rank, std::size_t taken) {
    std::vector<int> ranks;
    for (std::size_t index = 0; index < columns.size(); ++index) {
      ranks.push_back(index == other || index == taken ? 0 : rank(name(index), columns[index]));
    }
    return best_of(ranks);
  };

  const std::vector<std::size_t> puzzles =
      hints.column.empty() ? rank_by(puzzle_rank, npos) : std::vector{layout.find_column(hints.column)};
  if (puzzles.empty()) return false;
  if (puzzles.size() > 1) {
    const auto show = [&](std::size_t index) {
      return name(index).empty() ? std::to_string(index + 1) : '"' + std::string(name(index)) + '"';
    };
    throw std::runtime_error("columns " + show(puzzles[0]) + " and " + show(puzzles[1]) +
                             " could both be the puzzle: choose one with --column");
  }
  layout.column = puzzles[0];
  if (layout.column >= columns.size()) {
    throw std::runtime_error("there is no column " + hints.column + " among " +
                             counted(columns.size(), "column"));
  }
  const std::vector<std::size_t> solutions = rank_by(solution_rank, layout.column);
  if (!solutions.empty()) layout.solution_column = solutions[0];
  return true;
}

std::size_t Layout::find_column(std::string_view name_or_number) const {
  auto named = std::find(names.begin(), names.end(), name_or_number);
  if (named == names.end() && !folded(name_or_number).empty()) {
    named = std::find_if(names.begin(), names.end(),
                         [&](const std::string& name) { return folded(name) == folded(name_or_number); });
  }
  const std::size_t number = to_number<std::size_t>(name_or_number).value_or(0);
  if (named != names.end()) return static_cast<std::size_t>(named - names.begin());
  if (number > 0 && (names.empty() ? form == Form::table : number <= names.size())) return number - 1;

  std::string message = "there is no column \"" + std::string(name_or_number) + '"';
  if (names.empty()) {
    message += form == Form::table ? ": without a header, give a number from 1" : " in this form";
  }
  for (const std::string& name : names) {
    message += (&name == names.data() ? "; the columns are " : ", ") + name;
  }
  throw std::runtime_error(message);
}

}  // namespace dlx::sudoku::text

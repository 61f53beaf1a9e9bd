// Fills a flat or solid board with pieces made of squares or cubes, as an exact-cover problem.
//
//   using namespace dlx::tiling;
//   const Tiling tiling({.board = box(6, 10), .pieces = piece_set("pentominoes")});
//   std::cout << tiling.letters(dlx::Solver(tiling.problem()).first().value());
#pragma once

#include <compare>
#include <dlx/solver.hpp>
#include <iosfwd>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dlx::tiling {

struct Cell {
  int row = 0;
  int column = 0;
  int layer = 0;

  friend auto operator<=>(Cell, Cell) = default;  // NOLINT(modernize-use-nullptr): a false alarm.
};

using Shape = std::vector<Cell>;

struct Piece {
  std::string name;  ///< If it is empty, or an earlier piece has it, the piece gets another.
  Shape cells;
  Multiplicity times{};
};

struct Puzzle {
  Shape board{};
  std::vector<Piece> pieces{};
  bool flip = true;   ///< Whether pieces may be turned over on a flat board. In a solid one they only rotate.
  bool gaps = false;  ///< Whether cells may stay empty.
  std::map<Cell, std::string> cell_names{};

  /// Takes the cells with this name, or the one at a place such as "r2c5" or "l1r2c5", off the board. Throws
  /// std::invalid_argument if there are none.
  void leave(std::string_view name);
};

/// These throw std::invalid_argument. The sets are "dominoes", "trominoes", "tetrominoes", "pentominoes",
/// "hexominoes" and "soma".
Shape box(int rows, int columns, int layers = 1);
std::vector<Piece> piece_set(std::string_view name);

/// Reads a board and pieces that are drawn in text, as docs/tiling.md describes. Throws ParseError.
Puzzle read_puzzle(std::istream& in);

/// Each option of its problem puts one piece in one place. An empty cell counts as a piece named ".".
class Tiling {
 public:
  /// Throws std::invalid_argument if there is no board or no piece, or if the puzzle is too large.
  explicit Tiling(Puzzle puzzle);

  [[nodiscard]] const Problem& problem() const { return problem_; }

  /// Says why there is plainly no tiling: the area is wrong, or a piece fits nowhere. Otherwise it is empty.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

  [[nodiscard]] bool is_solid() const { return is_solid_; }
  [[nodiscard]] const Piece& piece(Option option) const { return puzzle_.pieces[pieces_.at(option)]; }
  [[nodiscard]] Shape cells(Option option) const;

  /// The turns and reflections of the board that keep the set of pieces, each as the image of every option.
  [[nodiscard]] std::vector<std::vector<Option>> symmetries() const;

  /// A letter for each covered cell, and a dot for each other. Pieces that touch have different letters.
  /// Layers stand side by side. `in_colour` adds the codes that colour a terminal.
  [[nodiscard]] std::string letters(SolutionView solution, bool in_colour = false) const;

  /// One SVG picture of all the solutions.
  [[nodiscard]] std::string svg(std::span<const Solution> solutions) const;

 private:
  class Picture;
  Problem build_problem();

  Puzzle puzzle_;                    ///< Cell i of its board is item i.
  std::vector<std::size_t> pieces_;  ///< Of each option.
  std::string letters_;              ///< Of each piece.
  std::string obstacle_;
  bool is_solid_ = false;
  Problem problem_;
};

}  // namespace dlx::tiling

// Draws tilings, as letters and as SVG.
#include <cctype>
#include <cmath>
#include <dlx/detail/xml.hpp>
#include <locale>
#include <sstream>

#include "tiling/geometry.hpp"

namespace dlx::tiling {
namespace {

/// Light colours, each as its number in a terminal's cube of 6 reds, 6 greens and 6 blues.
constexpr std::array palette{194, 101, 212, 98, 167, 199, 64, 202, 176, 164, 89, 129, 142, 160, 127, 207};

std::string svg_colour(int colour) {
  const auto level = [](int step) { return std::to_string(55 + 40 * step); };
  return "rgb(" + level(colour / 36) + ',' + level(colour / 6 % 6) + ',' + level(colour % 6) + ')';
}

}  // namespace

/// One tiling, with a letter for each placement.
class Tiling::Picture {
 public:
  Picture(const Tiling& tiling, SolutionView solution)
      : puzzle_(tiling.puzzle_), shown_(shown_cells(puzzle_)), letters_(shown_.size(), '.') {
    std::string spare(alphabet);
    std::erase_if(spare, [&](char letter) { return tiling.letters_.find(letter) != alphabet.npos; });
    order_ = tiling.letters_ + spare;
    for (const Option option : solution) {
      const Shape cells = tiling.cells(option);
      std::string taken = ".";
      for (const Cell cell : cells) {
        for (const Cell beside : neighbours(cell)) taken += letter_at(beside);
      }
      const char own = tiling.letters_[tiling.pieces_[option]];
      const std::string choices =
          std::string{own, static_cast<char>(std::tolower(own))} + spare + tiling.letters_;
      const std::size_t choice = own == '.' ? 0 : choices.find_first_not_of(taken);
      for (const Cell cell : cells) {
        letters_[index_.find(cell).value()] = choice == choices.npos ? own : choices[choice];
      }
    }
  }

  [[nodiscard]] std::string text(bool in_colour) const {
    std::string rows;
    for (int row = 0; row < bounds_.size.row; ++row) {
      for (int layer = 0; layer < bounds_.size.layer; ++layer) {
        if (layer > 0) rows += " | ";
        for (int column = 0; column < bounds_.size.column; ++column) {
          const char letter = letter_at(bounds_.low + Cell{row, column, layer});
          if (in_colour && letter != '.') {
            rows += "\x1B[38;5;16;48;5;" + std::to_string(16 + colour_of(letter)) + 'm';
          }
          rows += letter;
          if (in_colour) rows += " \x1B[0m";  // Two columns make a cell about square.
        }
      }
      rows += '\n';
    }
    return rows;
  }

  /// With a margin. A cell is one unit wide.
  [[nodiscard]] int width() const { return (bounds_.size.column + 1) * bounds_.size.layer; }
  [[nodiscard]] int height() const { return bounds_.size.row + 1; }

  void draw(std::ostream& out, int left, int top) const {
    std::map<char, std::ostringstream> squares;
    std::ostringstream borders;
    std::ostringstream names;
    for (const Cell cell : shown_) {
      const auto [row, column, layer] = cell - bounds_.low;
      const std::string x = std::to_string(left + layer * (bounds_.size.column + 1) + column);
      const std::string y = std::to_string(top + row);
      const char letter = letter_at(cell);
      squares[letter] << 'M' << x << ' ' << y << "h1v1h-1z";
      constexpr std::array sides{"h1", "m0 1h1", "v1", "m1 0v1"};
      for (std::size_t side = 0; side < sides.size(); ++side) {
        const Cell beside = neighbours(cell)[side];
        if (letter_at(beside) != letter || !index_.find(beside)) {
          borders << 'M' << x << ' ' << y << sides[side];
        }
      }
      const auto name = puzzle_.cell_names.find(cell);
      if (letter != '.' || name == puzzle_.cell_names.end()) continue;
      names << "<text x='" << x << ".5' y='" << y << ".65'>" << detail::xml_text(name->second) << "</text>\n";
    }
    for (const auto& [letter, path] : squares) {
      out << "<path fill='" << (letter == '.' ? "white" : svg_colour(colour_of(letter))) << "' d='"
          << path.str() << "'/>\n";
    }
    out << "<path stroke='#333' stroke-width='.07' stroke-linecap='round' d='" << borders.str() << "'/>\n"
        << names.str();
  }

 private:
  /// Cells with names are shown even if they were taken off the board.
  static Shape shown_cells(const Puzzle& puzzle) {
    std::set<Cell> cells(puzzle.board.begin(), puzzle.board.end());
    for (const auto& [cell, name] : puzzle.cell_names) cells.insert(cell);
    return {cells.begin(), cells.end()};
  }

  [[nodiscard]] int colour_of(char letter) const { return palette[order_.find(letter) % palette.size()]; }

  [[nodiscard]] char letter_at(Cell cell) const {
    const std::optional<Item> position = index_.find(cell);
    return position ? letters_[*position] : '.';
  }

  const Puzzle& puzzle_;
  Shape shown_;
  std::string letters_;  ///< Of each of `shown_`.
  std::string order_;    ///< The pieces' letters, and then the others.
  Bounds bounds_ = Bounds::of(shown_);
  CellIndex index_{shown_};
};

std::string Tiling::letters(SolutionView solution, bool in_colour) const {
  return Picture(*this, solution).text(in_colour);
}

std::string Tiling::svg(std::span<const Solution> solutions) const {
  constexpr int pixels_per_cell = 32;
  const Picture empty(*this, {});
  const int count = std::max(static_cast<int>(solutions.size()), 1);
  const int across =
      std::clamp(static_cast<int>(std::sqrt(2.0 * count * empty.height() / empty.width())), 1, count);
  const int width = across * empty.width();
  const int height = (count + across - 1) / across * empty.height();
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width * pixels_per_cell << "' height='"
      << height * pixels_per_cell << "' viewBox='-.5 -.5 " << width << ' ' << height
      << "' font-family='sans-serif' font-size='.42' text-anchor='middle'>\n";
  for (int place = 0; place < std::ssize(solutions); ++place) {
    Picture(*this, solutions[place])
        .draw(out, place % across * empty.width(), place / across * empty.height());
  }
  return out.str() + "</svg>\n";
}

}  // namespace dlx::tiling

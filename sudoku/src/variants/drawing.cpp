// A whole puzzle as a picture: its houses, its constraints and its digits.
#include <cmath>
#include <cstdlib>
#include <dlx/sudoku/variants.hpp>

#include "core/validate.hpp"
#include "variants/rule.hpp"

namespace dlx::sudoku {
namespace {

/// The lines between cells, and the borders of the grid and its regions.
void draw_lines(Canvas& canvas) {
  const int size = canvas.rules().size();
  const auto edge = static_cast<double>(size);
  for (int line = 1; line < size; ++line) {
    constexpr Canvas::Pen thin{"#777", 0.016, Canvas::grid};
    const auto place = static_cast<double>(line);
    canvas.line({place, 0}, {place, edge}, thin);
    canvas.line({0, place}, {edge, place}, thin);
  }
  constexpr Canvas::Pen thick{"#000", 0.06, Canvas::grid};
  canvas.line(std::vector<Point>{{0, 0}, {edge, 0}, {edge, edge}, {0, edge}, {0, 0}}, thick);
  if (canvas.rules().has(Variant::latin)) return;
  for (int house = 2 * size; house < 3 * size; ++house) {
    canvas.outline(canvas.rules().houses()[house], 0, thick);
  }
}

/// Draws the diagonals, the windows and the constraints. Returns a caption for each kind.
std::vector<std::string> draw_rules(const Rules& rules, Canvas& canvas) {
  std::vector<Constraint> drawn;
  if (rules.has(Variant::diagonal)) drawn = {{"Diagonal", 1}, {"Diagonal", -1}};
  const std::size_t first_window = (rules.has(Variant::latin) ? 2 : 3) * rules.size() + drawn.size();
  for (const CellList& window : std::span(rules.houses()).subspan(first_window)) {
    drawn.push_back({"AllDifferent", 0, window});
  }
  drawn.insert(drawn.end(), rules.constraints().begin(), rules.constraints().end());

  std::vector<std::string> captions;
  for (const Constraint& constraint : drawn) {
    const Rule& rule = rule_named(constraint.name);
    if (rule.draw != nullptr) rule.draw(constraint, canvas);
    std::string caption(rule.caption);
    if (const std::size_t mark = caption.find('#'); mark != std::string::npos) {
      caption.replace(mark, 1, std::to_string(constraint.number));
    }
    if (std::ranges::count(captions, caption) == 0) captions.push_back(caption);
  }
  return captions;
}

void draw_digits(PuzzleView puzzle, GridView solution, std::string_view symbols, Canvas& canvas) {
  const int size = canvas.rules().size();
  const auto symbol = [&](Digit digit) {
    return symbols.empty() ? std::to_string(digit) : std::string{symbols[digit - 1]};
  };
  std::vector<DigitSet> lost(puzzle.givens.size());
  for (const Exclusion& exclusion : puzzle.exclusions) lost[exclusion.cell] |= only(exclusion.digit);
  const double height = size > 9 ? 0.56 : 0.66;
  const int across = static_cast<int>(std::ceil(std::sqrt(size)));
  const double pitch = 0.72 / across;
  for (Cell cell = 0; cell != lost.size(); ++cell) {
    const bool is_given = puzzle.givens[cell] != blank;
    const Digit digit = is_given || solution.empty() ? puzzle.givens[cell] : solution[cell];
    if (digit != blank) {
      canvas.text(canvas.centre(cell), symbol(digit),
                  {height, is_given ? "#000" : "#1a56c4", Canvas::digits});
    } else if (lost[cell] != 0) {
      // Each candidate has its own place in the cell.
      for (DigitSet left = all_digits(size) & ~lost[cell]; left != 0; left = without_lowest(left)) {
        const std::div_t place = std::div(lowest(left) - 1, across);
        const Point offset{place.rem - (across - 1) / 2.0, place.quot - (across - 1) / 2.0};
        canvas.text(canvas.centre(cell) + offset * pitch, symbol(lowest(left)),
                    {pitch * (across > 3 ? 0.8 : 1), "#444", Canvas::digits});
      }
    }
  }
}

}  // namespace

std::string to_svg(const VariantPuzzle& puzzle, GridView solution, std::string_view symbols,
                   bool with_captions) {
  require(symbols.empty() || std::ssize(symbols) == puzzle.rules.size(),
          "the numbers of symbols and digits differ: give one symbol for each digit");
  const PuzzleView clues = checked_puzzle(puzzle.clues, 0, puzzle.rules);
  if (!solution.empty()) validate(solution, puzzle.rules.size());
  Canvas canvas(puzzle.rules);
  draw_lines(canvas);
  const std::vector<std::string> captions = draw_rules(puzzle.rules, canvas);
  draw_digits(clues, solution, symbols, canvas);
  return canvas.finish(puzzle.title, std::span(captions).first(with_captions ? captions.size() : 0));
}

}  // namespace dlx::sudoku

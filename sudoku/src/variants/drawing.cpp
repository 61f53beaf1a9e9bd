// A whole puzzle as a picture: its houses, its constraints and its digits.
#include <cmath>
#include <cstdlib>
#include <dlx/sudoku/variants.hpp>

#include "core/validate.hpp"
#include "variants/rule.hpp"

namespace dlx::sudoku {
namespace {

class Drawing {
 public:
  Drawing(const Rules& rules, std::string_view symbols) : rules_(rules), symbols_(symbols), canvas_(rules) {}

  void draw_houses() {
    const int size = rules_.size();
    const auto edge = static_cast<double>(size);
    for (int line = 1; line < size; ++line) {
      constexpr Canvas::Pen thin{"#777", 0.016, Canvas::grid};
      const auto place = static_cast<double>(line);
      canvas_.line({place, 0}, {place, edge}, thin);
      canvas_.line({0, place}, {edge, place}, thin);
    }
    constexpr Canvas::Pen thick{"#000", 0.06, Canvas::grid};
    canvas_.line(std::vector<Point>{{0, 0}, {edge, 0}, {edge, edge}, {0, edge}, {0, 0}}, thick);

    auto house = rules_.houses().begin() + size + size;
    for (int region = 0; region < size && !rules_.has(Variant::latin); ++region) {
      canvas_.outline(*house++, 0, thick);
    }
    if (rules_.has(Variant::diagonal)) {
      for (const int slope : {1, -1}) draw({"Diagonal", slope});
      house += 2;
    }
    for (; house != rules_.houses().end(); ++house) draw({"AllDifferent", 0, *house});
  }

  void draw(const Constraint& constraint) {
    const Rule& rule = rule_named(constraint.name);
    if (rule.draw != nullptr) rule.draw(constraint, canvas_);
    if (std::ranges::count(captions_, rule.caption) == 0) captions_.push_back(rule.caption);
  }

  void draw_digits(PuzzleView puzzle, GridView solution) {
    std::vector<DigitSet> lost(rules_.cells());
    for (const Exclusion& exclusion : puzzle.exclusions) lost[exclusion.cell] |= only(exclusion.digit);
    const double height = rules_.size() > 9 ? 0.56 : 0.66;
    for (Cell cell = 0; cell != rules_.cells(); ++cell) {
      const bool is_given = puzzle.givens[cell] != blank;
      const Digit digit = is_given || solution.empty() ? puzzle.givens[cell] : solution[cell];
      if (digit != blank) {
        canvas_.text(canvas_.centre(cell), name_of(digit),
                     {height, is_given ? "#000" : "#1a56c4", Canvas::digits});
      } else if (lost[cell] != 0) {
        draw_candidates(cell, all_digits(rules_.size()) & ~lost[cell]);
      }
    }
  }

  std::string finish(std::string_view title) { return canvas_.finish(title, captions_); }

 private:
  [[nodiscard]] std::string name_of(Digit digit) const {
    return symbols_.empty() ? std::to_string(digit) : std::string{symbols_[digit - 1]};
  }

  /// Each has its own place in the cell.
  void draw_candidates(Cell cell, DigitSet digits) {
    const int across = static_cast<int>(std::ceil(std::sqrt(rules_.size())));
    const double pitch = 0.72 / across;
    for (; digits != 0; digits = without_lowest(digits)) {
      const std::div_t place = std::div(lowest(digits) - 1, across);
      const Point offset{place.rem - (across - 1) / 2.0, place.quot - (across - 1) / 2.0};
      canvas_.text(canvas_.centre(cell) + offset * pitch, name_of(lowest(digits)),
                   {pitch * (across > 3 ? 0.8 : 1), "#444", Canvas::digits});
    }
  }

  const Rules& rules_;
  std::string_view symbols_;
  Canvas canvas_;
  std::vector<std::string_view> captions_;
};

}  // namespace

std::string to_svg(const VariantPuzzle& puzzle, GridView solution, std::string_view symbols) {
  require(symbols.empty() || std::ssize(symbols) == puzzle.rules.size(),
          "the numbers of symbols and digits differ: give one symbol for each digit");
  const PuzzleView clues = checked_puzzle(puzzle.clues, 0, puzzle.rules);
  if (!solution.empty()) validate(solution, puzzle.rules.size());
  Drawing drawing(puzzle.rules, symbols);
  drawing.draw_houses();
  for (const Constraint& constraint : puzzle.rules.constraints()) drawing.draw(constraint);
  drawing.draw_digits(clues, solution);
  return drawing.finish(puzzle.title);
}

}  // namespace dlx::sudoku

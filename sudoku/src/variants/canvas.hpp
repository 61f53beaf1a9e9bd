// The SVG shapes that rules are drawn with.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "variants/primitives.hpp"

namespace dlx::sudoku {

/// In cells, from the grid's top left corner.
struct Point {
  double x;
  double y;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point point, double factor) { return {point.x * factor, point.y * factor}; }
};

/// Of length 1, unless the points are the same.
Point direction(Point from, Point to);

class Canvas {
 public:
  /// From the back to the front.
  enum Layer { shading, lines, grid, marks, digits, layer_count };

  struct Pen {
    std::string_view colour;
    double width;
    Layer layer = lines;
    bool dashed = false;
  };

  struct TextStyle {
    double height;
    std::string_view colour = "#000";
    Layer layer = marks;
    bool from_left = false;  ///< Otherwise the text is centred.
  };

  explicit Canvas(const Rules& rules) : rules_(rules), clues_in_(rules.cells()) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] Point centre(Cell cell) const;
  [[nodiscard]] Point between(Cell one, Cell other) const { return (centre(one) + centre(other)) * 0.5; }
  [[nodiscard]] std::vector<Point> centres(const CellList& cells) const;

  void line(std::span<const Point> points, const Pen& pen);
  void line(Point from, Point to, const Pen& pen) { line(std::vector{from, to}, pen); }
  void chevron(Point tip, Point heading, double length, const Pen& pen);
  void disc(Point middle, double radius, std::string_view fill, const Pen& pen);
  void square(Point middle, double half_side, std::string_view fill, const Pen& pen);
  void text(Point place, std::string_view words, const TextStyle& style);

  /// Each call uses the next tint; after nine they repeat.
  void shade(const CellList& cells);

  /// Around these cells, `inset` within their edge.
  void outline(const CellList& cells, double inset, const Pen& pen);

  /// Small, in the top left corner of the first of these cells that has room.
  void corner_clue(const CellList& cells, std::string_view words, std::string_view colour);

  /// The first free place in steps of `outward` from the middle of an edge cell. The margin grows to hold it.
  [[nodiscard]] Point place_outside(Point edge, Point outward);

  /// A, B and so on up to Z, and then A1.
  [[nodiscard]] std::string next_label();

  /// The whole drawing, with the title above the grid and a line for each caption below.
  [[nodiscard]] std::string finish(std::string_view title, std::span<const std::string> captions);

 private:
  const Rules& rules_;
  std::string layers_[layer_count];
  std::vector<int> clues_in_;  ///< By cell.
  std::set<std::pair<double, double>> taken_outside_;
  std::size_t shades_ = 0;
  std::size_t labels_ = 0;
  double margin_ = 0.15;
};

}  // namespace dlx::sudoku

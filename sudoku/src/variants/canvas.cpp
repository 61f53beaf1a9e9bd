#include "variants/canvas.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <dlx/detail/xml.hpp>

namespace dlx::sudoku {
namespace {

constexpr double pixels_per_cell = 50;

/// In pixels, to a tenth.
std::string pixels(double cells) {
  std::array<char, 32> digits{};
  const double rounded = std::round(cells * pixels_per_cell * 10) / 10;
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), rounded).ptr};
}

std::string attribute(std::string_view name, std::string_view value) {
  return ' ' + std::string(name) + "=\"" + std::string(value) + '"';
}

std::string stroke(const Canvas::Pen& pen) {
  return attribute("stroke", pen.colour) + attribute("stroke-width", pixels(pen.width)) +
         (pen.dashed ? attribute("stroke-dasharray", "3 3") : "");
}

std::string path_through(std::span<const Point> points) {
  std::string path;
  for (const Point& point : points) {
    path += (path.empty() ? 'M' : 'L') + pixels(point.x) + ' ' + pixels(point.y);
  }
  return path;
}

std::string rectangle(Point corner, Point extent, std::string_view fill, const std::string& more = "") {
  return "<rect" + attribute("x", pixels(corner.x)) + attribute("y", pixels(corner.y)) +
         attribute("width", pixels(extent.x)) + attribute("height", pixels(extent.y)) +
         attribute("fill", fill) + more + "/>\n";
}

}  // namespace

Point direction(Point from, Point to) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  return (to - from) * (length == 0 ? 0 : 1 / length);
}

Point Canvas::centre(Cell cell) const {
  const std::div_t place = std::div(cell, rules_.size());
  return {place.rem + 0.5, place.quot + 0.5};
}

std::vector<Point> Canvas::centres(const CellList& cells) const {
  std::vector<Point> points(cells.size());
  std::ranges::transform(cells, points.begin(), [&](Cell cell) { return centre(cell); });
  return points;
}

void Canvas::line(std::span<const Point> points, const Pen& pen) {
  layers_[pen.layer] += "<path" + attribute("d", path_through(points)) + stroke(pen) + "/>\n";
}

void Canvas::chevron(Point tip, Point heading, double length, const Pen& pen) {
  const Point back = tip - heading * length;
  const Point aside = Point{-heading.y, heading.x} * (0.7 * length);
  line(std::vector{back + aside, tip, back - aside}, pen);
}

void Canvas::disc(Point middle, double radius, std::string_view fill, const Pen& pen) {
  layers_[pen.layer] += "<circle" + attribute("cx", pixels(middle.x)) + attribute("cy", pixels(middle.y)) +
                        attribute("r", pixels(radius)) + attribute("fill", fill) + stroke(pen) + "/>\n";
}

void Canvas::square(Point middle, double half_side, std::string_view fill, const Pen& pen) {
  const Point half{half_side, half_side};
  layers_[pen.layer] += rectangle(middle - half, half * 2, fill, stroke(pen));
}

Point Canvas::place_outside(Point edge, Point outward) {
  for (double steps = 1;; ++steps) {
    const Point place = edge + outward * steps;
    margin_ = std::max(margin_, steps);
    if (taken_outside_.emplace(place.x, place.y).second) return place;
  }
}

std::string Canvas::next_label() {
  const std::size_t number = labels_++;
  return static_cast<char>('A' + number % 26) + (number < 26 ? "" : std::to_string(number / 26));
}

void Canvas::shade(const CellList& cells) {
  // They are translucent, so that a cell in two sets shows both.
  constexpr std::array tints{"#f5c40040", "#2a8fe040", "#e8504040", "#30b04040", "#a050d040",
                             "#f0800050", "#00b8b040", "#f060b038", "#60606038"};
  const char* const tint = tints[shades_++ % tints.size()];
  for (const Cell cell : without_repeats(cells)) {
    layers_[shading] += rectangle(centre(cell) - Point{0.5, 0.5}, {1, 1}, tint);
  }
}

void Canvas::text(Point place, std::string_view words, const TextStyle& style) {
  layers_[style.layer] += "<text" + attribute("x", pixels(place.x)) +
                          attribute("y", pixels(place.y + 0.36 * style.height)) +
                          attribute("font-size", pixels(style.height)) + attribute("fill", style.colour) +
                          (style.from_left ? "" : attribute("text-anchor", "middle")) + '>' +
                          dlx::detail::xml_text(words) + "</text>\n";
}

/// Each side that faces outward gets a stroke. At either end it stops short at a corner of the shape, meets
/// the next cell's stroke, or runs on to turn an inner corner.
void Canvas::outline(const CellList& cells, double inset, const Pen& pen) {
  const CellList sorted = without_repeats(cells);
  const int size = rules_.size();
  const auto is_inside = [&](Point point) {
    const bool is_in_grid = std::min(point.x, point.y) > 0 && std::max(point.x, point.y) < size;
    return is_in_grid &&
           std::ranges::binary_search(sorted, static_cast<int>(point.y) * size + static_cast<int>(point.x));
  };
  std::string path;
  for (const Point middle : centres(sorted)) {
    for (const Point out : {Point{0, -1}, Point{1, 0}, Point{0, 1}, Point{-1, 0}}) {
      if (is_inside(middle + out)) continue;
      const auto end_towards = [&](Point along) {
        const double reach = !is_inside(middle + along)        ? -inset
                             : is_inside(middle + along + out) ? inset
                                                               : 0;
        return middle + out * (0.5 - inset) + along * (0.5 + reach);
      };
      path += path_through(std::vector{end_towards({out.y, -out.x}), end_towards({-out.y, out.x})});
    }
  }
  layers_[pen.layer] += "<path" + attribute("d", path) + stroke(pen) + "/>\n";
}

void Canvas::corner_clue(const CellList& cells, std::string_view words, std::string_view colour) {
  constexpr double height = 0.24;
  const Cell cell = std::ranges::min(cells, {}, [&](Cell one) { return std::pair(clues_in_[one], one); });
  const Point corner = centre(cell) + Point{-0.45, -0.45 + height * clues_in_[cell]++};
  layers_[marks] +=
      rectangle(corner, {0.04 + 0.6 * height * static_cast<double>(words.size()), height}, "#fff");
  text(corner + Point{0.02, height / 2}, words, {height, colour, marks, true});
}

std::string Canvas::finish(std::string_view title, std::span<const std::string> captions) {
  const double size = rules_.size();
  const double unit = size / 9;  // Text around the grid keeps its proportion to the whole.
  const double top = margin_ + (title.empty() ? 0 : 0.7 * unit);
  const double title_height = std::min(0.4 * unit, 1.7 * size / static_cast<double>(title.size() + 1));
  if (!title.empty()) text({0, 0.35 * unit - top}, title, {title_height, "#000", marks, true});
  double bottom = size + margin_;
  for (const std::string_view caption : captions) {
    text({0, bottom + 0.2 * unit}, caption, {0.25 * unit, "#333", marks, true});
    bottom += 0.38 * unit;
  }
  const Point corner{-margin_, -top};
  const Point extent{size + 2 * margin_, top + bottom};
  std::string svg =
      "<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") +
      attribute("viewBox",
                pixels(corner.x) + ' ' + pixels(corner.y) + ' ' + pixels(extent.x) + ' ' + pixels(extent.y)) +
      attribute("width", pixels(extent.x)) + attribute("height", pixels(extent.y)) +
      R"( font-family="Helvetica, Arial, sans-serif" fill="none" stroke-linecap="round" stroke-linejoin="round">)" +
      '\n' + rectangle(corner, extent, "#fff");
  for (const std::string& layer : layers_) svg += layer;
  return svg + "</svg>\n";
}

}  // namespace dlx::sudoku

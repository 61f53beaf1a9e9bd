// What several rules about lines have in common.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline constexpr Canvas::Pen arrow_pen{"#888", 0.05};
inline constexpr double circle_radius = 0.4;

/// The cells of a line without its two ends.
inline CellList inner_cells(const Constraint& it) {
  return it.cells.size() > 2 ? CellList(it.cells.begin() + 1, it.cells.end() - 1) : CellList();
}

/// The digits at the ends of a line decide which the cells between them may hold. `inner(low, high)` gives
/// those, or nothing if the ends cannot hold these two.
template <class Inner>
void depend_on_ends(const Constraint& it, Primitives& primitives, Inner inner) {
  std::vector<Primitives::Case> cases;
  for (int first = 1; first <= primitives.rules.size(); ++first) {
    for (int last = 1; last <= primitives.rules.size(); ++last) {
      const std::optional<DigitSet> digits = inner(std::min(first, last), std::max(first, last));
      if (!digits) continue;
      Primitives::Case& one = cases.emplace_back(it.cells.size(), *digits);
      one.front() = only(first);
      one.back() = only(last);
    }
  }
  primitives.fit_one_of(it.cells, cases);
}

/// A thin line that stops `gap` short of the middle of each end cell. Returns its points.
inline std::vector<Point> draw_between_ends(const Constraint& it, double gap, const Canvas::Pen& pen,
                                            Canvas& canvas) {
  std::vector<Point> points = canvas.centres(it.cells);
  const Point first = points.front() + direction(points[0], points[1]) * gap;
  points.back() = points.back() + direction(points.back(), points.end()[-2]) * gap;
  points.front() = first;
  canvas.line(points, pen);
  return points;
}

/// The same, with a circle in each end cell.
inline std::vector<Point> draw_between_circles(const Constraint& it, const Canvas::Pen& pen, Canvas& canvas) {
  for (const Cell end : {it.cells.front(), it.cells.back()}) {
    canvas.disc(canvas.centre(end), circle_radius, "none", pen);
  }
  return draw_between_ends(it, circle_radius, pen, canvas);
}

inline std::string_view needs_two_ends(const Constraint& it, const Rules& /*rules*/) {
  return it.cells.size() < 2 ? "needs at least two cells" : "";
}

/// The digits fall into classes, and any `period` cells in a row are of different classes.
template <class ClassOf>
void cycle_classes(const CellList& cells, std::size_t period, ClassOf class_of, Primitives& primitives) {
  // There are no more classes than digits, so cells that are further apart would add nothing.
  const std::size_t reach = std::min<std::size_t>(period, primitives.rules.size());
  for (std::size_t later = 1; later < cells.size(); ++later) {
    for (std::size_t distance = 1; distance <= std::min(later, reach); ++distance) {
      primitives.relate(cells[later - distance], cells[later], [&](int one, int other) {
        return (class_of(one) == class_of(other)) == (distance == period);
      });
    }
  }
}

/// Whether the cells of each stretch of `period`, or of the whole line if it is shorter, differ in class.
template <class ClassOf>
bool classes_differ(const CellList& cells, std::size_t period, ClassOf class_of, GridView grid) {
  for (std::size_t first = 0; first < cells.size(); ++first) {
    for (std::size_t other = first + 1; other < std::min(first + period, cells.size()); ++other) {
      if (class_of(grid[cells[first]]) == class_of(grid[cells[other]])) return false;
    }
  }
  return true;
}

/// A line whose cells fall into groups, at least one, that all have the same sum.
template <std::vector<CellList> (*groups_of)(const Constraint&, const Rules&)>
constexpr Rule equal_sums(std::string_view name, std::string_view caption, decltype(Rule::draw) draw,
                          decltype(Rule::error) error = nullptr) {
  return {.name = name,
          .takes = Takes::cells,
          .caption = caption,
          .model =
              [](const Constraint& it, Primitives& primitives) {
                const std::vector<CellList> groups = groups_of(it, primitives.rules);
                const auto shortest = std::ranges::min_element(groups, {}, &CellList::size);
                for (auto group = groups.begin(); group != groups.end(); ++group) {
                  if (group != shortest) primitives.add_up(*group, *shortest, 0);
                }
              },
          .holds =
              [](const Constraint& it, const Rules& rules, GridView grid) {
                const std::vector<CellList> groups = groups_of(it, rules);
                const int sum = sum_of(groups.front(), grid);
                return std::ranges::all_of(groups,
                                           [&](const CellList& group) { return sum_of(group, grid) == sum; });
              },
          .draw = draw,
          .error = error};
}

}  // namespace dlx::sudoku::rules

// Problems that place pieces on a board.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>

#include "cover_problems.hpp"

namespace dlx::problems {
namespace {

using Cell = std::array<int, 3>;
using Shape = std::vector<Cell>;

Shape moved_to_origin(Shape shape) {
  for (int axis = 0; axis < 3; ++axis) {
    int least = shape.front()[axis];
    for (const Cell& cell : shape) least = std::min(least, cell[axis]);
    for (Cell& cell : shape) cell[axis] -= least;
  }
  std::sort(shape.begin(), shape.end());
  return shape;
}

/// The distinct rotations of a piece in space, which turn a flat one over too. In the picture, '/' ends a row
/// and
/// ',' a layer.
std::set<Shape> orientations(std::string_view picture) {
  Shape piece;
  Cell at{};
  for (const char mark : picture) {
    if (mark == '#') piece.push_back(at);
    at = mark == ','   ? Cell{0, 0, at[2] + 1}
         : mark == '/' ? Cell{at[0] + 1, 0, at[2]}
                       : Cell{at[0], at[1] + 1, at[2]};
  }
  std::set<Shape> shapes;
  Cell axes{0, 1, 2};
  do {
    const int parity = (axes[0] + 1) % 3 == axes[1] ? 1 : -1;
    for (int flips = 0; flips < 4; ++flips) {
      const int x = flips < 2 ? 1 : -1;
      const int y = flips % 2 == 0 ? 1 : -1;
      Shape shape;
      for (const Cell& cell : piece) {
        shape.push_back({x * cell[axes[0]], y * cell[axes[1]], x * y * parity * cell[axes[2]]});
      }
      shapes.insert(moved_to_origin(shape));
    }
  } while (std::next_permutation(axes.begin(), axes.end()));
  return shapes;
}

/// Adds an option for each way to put the piece in the box, whose cells are the items from `first_cell`.
void add_placements(ProblemBuilder& builder, std::string_view picture, Cell box, int first_cell,
                    const std::vector<Use>& piece_items) {
  for (const Shape& shape : orientations(picture)) {
    for (int corner = 0; corner < box[0] * box[1] * box[2]; ++corner) {
      std::vector<Use> uses = piece_items;
      for (const Cell& cell : shape) {
        const Cell at{cell[0] + corner / box[2] / box[1], cell[1] + corner / box[2] % box[1],
                      cell[2] + corner % box[2]};
        if (at[0] >= box[0] || at[1] >= box[1] || at[2] >= box[2]) break;
        uses.emplace_back(first_cell + (at[0] * box[1] + at[1]) * box[2] + at[2]);
      }
      if (uses.size() == piece_items.size() + shape.size()) builder.add_option(uses);
    }
  }
}

void add_option(ProblemBuilder& builder, const std::vector<int>& items) {
  builder.add_option(std::vector<Use>(items.begin(), items.end()));
}

/// Chooses `count` points in each row and column, and at most two from each of `lines`.
Problem choose_points(int n, std::uint32_t count, const std::vector<std::set<int>>& lines) {
  ProblemBuilder builder;
  for (int i = 0; i < 2 * n; ++i) builder.add_primary({}, {count, count});
  std::vector<std::vector<int>> options;
  options.reserve(n * n);
  for (int point = 0; point < n * n; ++point) options.push_back({2 * (point / n), 2 * (point % n) + 1});
  for (const std::set<int>& line : lines) {
    const auto item = static_cast<int>(builder.add_primary({}, {0, 2}));
    for (const int point : line) options[point].push_back(item);
  }
  for (const std::vector<int>& option : options) add_option(builder, option);
  return builder.build();
}

}  // namespace

Problem pentominoes(int length, int width, int height) {
  constexpr std::array pictures{".##/##./.#.", "#####",       "####/#...", "###./..##",
                                "###/##.",     "###/.#./.#.", "#.#/###",   "#../#../###",
                                "#../##./.##", ".#./###/.#.", "####/.#..", "##./.#./.##"};
  ProblemBuilder builder(pictures.size() + length * width * height);
  for (Item piece = 0; piece < pictures.size(); ++piece) {
    add_placements(builder, pictures[piece], {length, width, height}, pictures.size(), {piece});
  }
  return builder.build();
}

Problem soma() {
  constexpr std::array pictures{"##/#.",       "###/#..",     "###/.#.",    "##./.##",
                                "##/#.,#./..", "##/#.,.#/..", "##/#.,../#."};
  ProblemBuilder builder(pictures.size() + 27);
  for (Item piece = 0; piece < pictures.size(); ++piece) {
    add_placements(builder, pictures[piece], {3, 3, 3}, pictures.size(), {piece});
  }
  return builder.build();
}

Problem tilings(int length, int width, const std::vector<std::string_view>& pieces) {
  ProblemBuilder builder(length * width);
  for (const std::string_view piece : pieces) add_placements(builder, piece, {length, width, 1}, 0, {});
  return builder.build();
}

Problem queens(int n, bool torus) {
  const int diagonals = torus ? n : 2 * n - 1;
  ProblemBuilder builder(torus ? 4 * n : 2 * n, torus ? 0 : 2 * diagonals);
  const auto centre_first = [n](int line) { return std::abs(2 * line - n + 1) - (2 * line < n - 1 ? 1 : 0); };
  for (int r = 0; r < n; ++r) {
    for (int c = 0; c < n; ++c) {
      add_option(builder, {2 * centre_first(r), 2 * centre_first(c) + 1, 2 * n + (r + c) % diagonals,
                           2 * n + diagonals + (r - c + n - 1) % diagonals});
    }
  }
  return builder.build();
}

Problem kings(int n) {
  // Each 2x2 block holds one king, and kings attack each other just when they touch a common corner.
  const int blocks = n / 2 * (n / 2);
  ProblemBuilder builder(blocks, (n + 1) * (n + 1));
  for (int r = 0; r < n; ++r) {
    for (int c = 0; c < n; ++c) {
      const int corner = blocks + r * (n + 1) + c;
      add_option(builder, {r / 2 * (n / 2) + c / 2, corner, corner + 1, corner + n + 1, corner + n + 2});
    }
  }
  return builder.build();
}

Problem queen_domination(int n, std::uint32_t count) {
  ProblemBuilder builder;
  builder.add_primary({}, {count, count});
  for (int square = 0; square < n * n; ++square) builder.add_primary({}, {1, count});
  for (int queen = 0; queen < n * n; ++queen) {
    std::vector<int> items{0};
    for (int square = 0; square < n * n; ++square) {
      const int rows = std::abs(square / n - queen / n);
      const int columns = std::abs(square % n - queen % n);
      if (rows == 0 || columns == 0 || rows == columns) items.push_back(1 + square);
    }
    add_option(builder, items);
  }
  return builder.build();
}

Problem no_three_in_line(int n) {
  std::map<Cell, std::set<int>> by_equation;
  for (int a = 0; a < n * n; ++a) {
    for (int b = a + 1; b < n * n; ++b) {
      const int rows = b / n - a / n;
      const int columns = b % n - a % n;
      if (rows == 0 || columns == 0) continue;
      const int step = std::gcd(rows, columns);
      by_equation[{rows / step, columns / step, (rows * (a % n) - columns * (a / n)) / step}].insert({a, b});
    }
  }
  std::vector<std::set<int>> slanted;
  for (const auto& [equation, points] : by_equation) {
    if (points.size() > 2) slanted.push_back(points);
  }
  return choose_points(n, 2, slanted);
}

Problem regular_matrices(int n, std::uint32_t count) { return choose_points(n, count, {}); }

}  // namespace dlx::problems

// Packs the twelve pentominoes into a 6x10 box. Shows how to read a solution back from the problem.
#include <algorithm>
#include <dlx/dlx.hpp>
#include <iostream>
#include <set>
#include <string>
#include <vector>

namespace {

constexpr int height = 6, width = 10;

using Shape = std::vector<std::pair<int, int>>;  // Rows and columns.

/// The distinct turns and flips of a piece, each with its first cell at (0, 0).
std::set<Shape> orientations(const std::string& picture) {
  Shape shape;
  int row = 0, column = 0;
  for (const char mark : picture) {
    if (mark == '#') shape.emplace_back(row, column);
    row += mark == '/' ? 1 : 0;
    column = mark == '/' ? 0 : column + 1;
  }
  std::set<Shape> shapes;
  for (int step = 0; step < 8; ++step) {
    for (auto& [r, c] : shape) std::tie(r, c) = step == 4 ? std::pair(c, r) : std::pair(c, -r);
    std::sort(shape.begin(), shape.end());
    const auto [top, left] = shape.front();
    for (auto& [r, c] : shape) r -= top, c -= left;
    shapes.insert(shape);
  }
  return shapes;
}

/// One option for each place where the shape fits: the piece, then the cells that it covers.
void add_placements(dlx::ProblemBuilder& builder, dlx::Item piece, const Shape& shape) {
  for (int start = 0; start < height * width; ++start) {
    std::vector<dlx::Item> items{piece};
    for (const auto& [down, right] : shape) {
      const int r = start / width + down, c = start % width + right;
      if (r < height && c >= 0 && c < width) items.push_back(r * width + c);
    }
    if (items.size() == 1 + shape.size()) builder.add_option(items);
  }
}

}  // namespace

int main() {
  const std::vector<std::pair<std::string, std::string>> pieces{
      {"F", ".##/##./.#."}, {"I", "#####"},     {"L", "####/#"},  {"N", "###/..##"},
      {"P", "###/##"},      {"T", "###/.#/.#"}, {"U", "#.#/###"}, {"V", "#/#/###"},
      {"W", "#/##/.##"},    {"X", ".#/###/.#"}, {"Y", "####/.#"}, {"Z", "##/.#/.##"}};

  dlx::ProblemBuilder builder(height * width);  // The cells are numbered items, and the pieces named ones.
  for (const auto& [name, picture] : pieces) {
    const dlx::Item piece = builder.add_primary(name);
    for (const Shape& shape : orientations(picture)) add_placements(builder, piece, shape);
  }
  const dlx::Problem problem = builder.build();

  dlx::Solver solver(problem);
  std::vector<std::string_view> box(height * width);
  for (const dlx::Option option : solver.first().value_or(dlx::Solution())) {
    const auto uses = problem.uses(option);
    for (const dlx::Use cell : uses.subspan(1)) box[cell.item] = problem.name(uses.front().item);
  }
  for (int cell = 0; cell < height * width; ++cell) {
    std::cout << box[cell] << (cell % width == width - 1 ? '\n' : ' ');
  }
  std::cout << solver.count() << " solutions\n";
}

#include <algorithm>
#include <cmath>
#include <dlx/sudoku/rules.hpp>
#include <stdexcept>
#include <string>

#include "givens.hpp"
#include "validate.hpp"

namespace dlx::sudoku {
namespace {

using House = std::vector<Cell>;

int checked_size(std::int64_t size) {
  if (size < Rules::min_size || size > Rules::max_size) {
    throw std::invalid_argument("a grid's size must be from 4 to 25, not " + std::to_string(size));
  }
  return static_cast<int>(size);
}

BoxShape squarest_box(int size) {
  for (int rows = static_cast<int>(std::sqrt(checked_size(size))); rows > 1; --rows) {
    if (size % rows == 0) return {rows, size / rows};
  }
  throw std::invalid_argument("size " + std::to_string(size) + " is prime, so it has no boxes");
}

int size_of(BoxShape box) {
  if (box.rows < 2 || box.columns < 2) throw std::invalid_argument("a box must be at least 2x2");
  return checked_size(std::int64_t{box.rows} * box.columns);
}

House rectangle(int size, int top, int left, BoxShape shape) {
  House cells;
  for (int row = top; row < top + shape.rows; ++row) {
    for (int column = left; column < left + shape.columns; ++column) cells.push_back(row * size + column);
  }
  return cells;
}

/// The rectangles that fit in the grid, with `gap` cells between them and around them.
std::vector<House> tiles(BoxShape box, int gap) {
  const int size = size_of(box);
  std::vector<House> houses;
  for (int top = gap; top + box.rows + gap <= size; top += box.rows + gap) {
    for (int left = gap; left + box.columns + gap <= size; left += box.columns + gap) {
      houses.push_back(rectangle(size, top, left, box));
    }
  }
  return houses;
}

House diagonal(int size, int first_cell, int step) {
  House cells;
  for (int row = 0; row < size; ++row) cells.push_back(first_cell + row * step);
  return cells;
}

}  // namespace

Rules::Rules(int size, Variant variant) : Rules(squarest_box(size), variant) {}

Rules::Rules(BoxShape box, Variant variant) : Rules(size_of(box), box, tiles(box, 0), variant) {}

Rules::Rules(int size, std::optional<BoxShape> box, const std::vector<House>& regions, Variant variant)
    : size_(size), box_(box), houses_of_(cells()) {
  for (int row = 0; row < size; ++row) add_house(rectangle(size, row, 0, {1, size}));
  for (int column = 0; column < size; ++column) add_house(rectangle(size, 0, column, {size, 1}));
  for (const House& region : regions) add_house(region);
  if (variant == Variant::diagonal) {
    add_house(diagonal(size, 0, size + 1));
    add_house(diagonal(size, size - 1, size - 1));
  } else if (variant == Variant::windoku) {
    for (const House& window : tiles(box ? *box : squarest_box(size), 1)) add_house(window);
  }
}

Rules Rules::jigsaw(std::string_view regions, Variant variant) {
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(regions.size())));
  if (side * side != regions.size()) {
    throw std::invalid_argument("the region map has " + std::to_string(regions.size()) +
                                " characters, which is not a square number");
  }
  const int size = checked_size(static_cast<std::int64_t>(side));

  std::string names;
  std::vector<House> houses;
  for (std::size_t cell = 0; cell < regions.size(); ++cell) {
    if (names.find(regions[cell]) == std::string::npos) {
      names += regions[cell];
      houses.emplace_back();
    }
    houses[names.find(regions[cell])].push_back(cell);
  }
  for (std::size_t region = 0; region < houses.size(); ++region) {
    if (houses[region].size() == side) continue;
    throw std::invalid_argument("region '" + names.substr(region, 1) + "' has " +
                                std::to_string(houses[region].size()) + " cells, not " +
                                std::to_string(size));
  }
  return {size, std::nullopt, houses, variant};
}

void Rules::add_house(House house) {
  for (const Cell cell : house) houses_of_[cell].push_back(static_cast<int>(houses_.size()));
  houses_.push_back(std::move(house));
}

std::optional<Clash> Rules::find_clash(GridView grid) const {
  validate(grid, size_);
  std::optional<Clash> earliest;
  for_each_repeat(*this, grid, [&](const House& house, Cell cell) {
    if (earliest && earliest->second <= cell) return;
    const auto is_twin = [&](Cell other) { return grid[other] == grid[cell]; };
    earliest = Clash{*std::ranges::find_if(house, is_twin), cell};
  });
  return earliest;
}

}  // namespace dlx::sudoku

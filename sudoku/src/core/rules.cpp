#include <algorithm>
#include <array>
#include <cmath>
#include <dlx/sudoku/rules.hpp>
#include <string>

#include "core/givens.hpp"
#include "core/validate.hpp"
#include "variants/rule.hpp"

namespace dlx::sudoku {
namespace {

using House = std::vector<Cell>;

/// The variants that stand for a constraint.
constexpr std::array<std::pair<Variant, std::string_view>, 3> constraint_variants{
    {{Variant::anti_knight, "AntiKnight"},
     {Variant::anti_king, "AntiKing"},
     {Variant::disjoint, "DisjointSets"}}};
constexpr Variant every_variant = Variant::diagonal | Variant::windoku | Variant::anti_knight |
                                  Variant::anti_king | Variant::disjoint | Variant::latin;

constexpr std::size_t max_listed_cells = 20'000;

BoxShape squarest_box(int size) {
  const std::optional<BoxShape> box = usual_box(checked_size(size));
  require(box.has_value(), "size ", size,
          " is prime, so it has no boxes: give jigsaw regions, or use the latin variant");
  return *box;
}

int size_of(BoxShape box) {
  require(box.rows >= 2 && box.columns >= 2, "a box must have at least 2 rows and 2 columns");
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

/// Nothing for a Latin square, whose size may be prime.
std::optional<BoxShape> box_for(int size, Variant variant) {
  return includes(variant, Variant::latin) ? std::nullopt : std::optional(squarest_box(size));
}

void check(const Constraint& constraint, const Rules& rules) {
  const auto& [name, number, cells, digits] = constraint;
  const Rule& rule = rule_named(name);
  const bool takes_cells = rule.takes != Takes::nothing && rule.takes != Takes::number;
  require(takes_cells != cells.empty(), name, takes_cells ? " needs at least one cell" : " takes no cells");
  require(cells.empty() || std::ranges::max(cells) < rules.cells(), name, " has a cell outside the grid");
  require(rule.takes_number() || number == 0, name, " takes no number");
  require(rule.takes == Takes::cell_and_digits || digits.empty(), name, " takes no digits");
  require(number >= -1'000'000 && number <= 1'000'000, name, " has a number outside -1,000,000 to 1,000,000");
  const std::string_view error = rule.error != nullptr ? rule.error(constraint, rules) : "";
  require(error.empty(), name, " ", error);
}

}  // namespace

Rules::Rules(int size, Variant variant) : Rules(checked_size(size), box_for(size, variant), {}, variant) {}

Rules::Rules(BoxShape box, Variant variant) : Rules(size_of(box), box, {}, variant) {}

Rules::Rules(int size, std::optional<BoxShape> box, const std::vector<House>& regions, Variant variant)
    : size_(size), box_(box), variant_(variant), houses_of_(cells()) {
  require(!has(Variant::latin) || (!box && regions.empty()),
          "a Latin square has no boxes or regions: leave them out, or drop the latin variant");
  require(includes(every_variant, variant),
          "the variant is not a combination of the values of dlx::sudoku::Variant");
  for (int row = 0; row < size; ++row) add_house(rectangle(size, row, 0, {1, size}));
  for (int column = 0; column < size; ++column) add_house(rectangle(size, 0, column, {size, 1}));
  for (const House& region : box ? tiles(*box, 0) : regions) add_house(region);
  if (has(Variant::diagonal)) {
    add_house(ray(0, 0, {1, 1}, size));
    add_house(ray(0, size - 1, {1, -1}, size));
  }
  if (has(Variant::windoku)) {
    for (const House& window : tiles(box ? *box : squarest_box(size), 1)) add_house(window);
  }
  for (const auto& [flag, name] : constraint_variants) {
    if (has(flag)) add_constraint({std::string(name)});
  }
}

Rules Rules::jigsaw(std::string_view regions, Variant variant) {
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(regions.size())));
  require(side * side == regions.size(), "the region map has ", regions.size(),
          " characters, which is not a square number: give one for each cell");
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
    require(houses[region].size() == side, "region '", names.substr(region, 1), "' has ",
            houses[region].size(), " cells, not ", size);
  }
  return {size, std::nullopt, houses, variant};
}

Rules Rules::with(const std::vector<Constraint>& constraints) const {
  std::size_t listed = 0;
  for (const auto* list : {&constraints_, &constraints}) {
    for (const Constraint& constraint : *list) listed += std::max<std::size_t>(constraint.cells.size(), 1);
  }
  require(listed <= max_listed_cells,
          "the rules list more than 20,000 cells, the most that one puzzle may list");
  Rules more = *this;
  for (const Constraint& constraint : constraints) more.add_constraint(constraint);
  return more;
}

void Rules::add_constraint(const Constraint& constraint) {
  check(constraint, *this);
  if (constraint.cells.empty() && std::ranges::count(constraints_, constraint) > 0) return;
  constraints_.push_back(constraint);
  for (const auto& [flag, name] : constraint_variants) {
    if (constraint.name == name) variant_ = variant_ | flag;
  }
}

void Rules::add_house(House house) {
  for (const Cell cell : house) houses_of_[cell].push_back(static_cast<int>(houses_.size()));
  houses_.push_back(std::move(house));
}

std::optional<Clash> Rules::find_clash(GridView grid) const {
  validate(grid, size_);
  std::optional<Clash> earliest;
  const auto note = [&](const House& house, Cell cell) {
    if (earliest && earliest->second <= cell) return;
    const auto has_same_digit = [&](Cell other) { return grid[other] == grid[cell]; };
    earliest = Clash{*std::ranges::find_if(house, has_same_digit), cell};
  };
  for_each_repeat(houses_, grid, note);
  if (!houses_suffice()) for_each_repeat(Primitives(*this).distinct, grid, note);
  return earliest;
}

std::optional<std::size_t> Rules::find_breach(GridView grid) const {
  if (houses_suffice()) return std::nullopt;
  validate(grid, size_);
  require(std::ranges::count(grid, blank) == 0,
          "the grid has a blank, but constraints can be checked only on a full grid");
  for (std::size_t index = 0; index < constraints_.size(); ++index) {
    if (!rule_named(constraints_[index].name).holds(constraints_[index], *this, grid)) return index;
  }
  return std::nullopt;
}

}  // namespace dlx::sudoku

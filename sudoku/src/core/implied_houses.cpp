#include "core/implied_houses.hpp"

#include <algorithm>
#include <iterator>
#include <span>

namespace dlx::sudoku {
namespace {

using SortedCells = std::vector<Cell>;

/// The hidden windows of a windoku. Group the rows: one group for each line of windows, and one for all the
/// rows between windows. Group the columns likewise. Counting digits shows that each group of rows crosses
/// each group of columns in a house. This returns those that are not the visible windows.
std::vector<SortedCells> hidden_windows(int side) {
  const int size = side * side;
  const auto group_of = [&](int line) { return line % (side + 1) == 0 ? 0 : 1 + line / (side + 1); };
  std::vector<SortedCells> houses(size);
  for (int cell = 0; cell < size * size; ++cell) {
    const int rows = group_of(cell / size);
    const int columns = group_of(cell % size);
    if (rows == 0 || columns == 0) houses[rows * side + columns].push_back(cell);
  }
  std::erase(houses, SortedCells());
  return houses;
}

/// Two sets of cells that hold the same digits.
struct Leftovers {
  SortedCells from;
  SortedCells to;
};

SortedCells union_of(std::span<const SortedCells> houses) {
  SortedCells cells;
  for (const SortedCells& house : houses) cells.insert(cells.end(), house.begin(), house.end());
  std::ranges::sort(cells);
  return cells;
}

SortedCells difference(const SortedCells& cells, const SortedCells& removed) {
  SortedCells rest;
  std::ranges::set_difference(cells, removed, std::back_inserter(rest));
  return rest;
}

/// The law of leftovers: n rows or columns hold the same digits as n regions, so the cells that are only in
/// the lines hold the same digits as those that are only in the regions. It takes the regions that overlap
/// the lines most, since they leave the fewest cells over.
std::vector<Leftovers> find_leftovers(const Rules& rules) {
  const std::size_t size = rules.size();
  const std::span<const SortedCells> houses = rules.houses();
  std::vector<SortedCells> regions(houses.begin() + 2 * rules.size(), houses.begin() + 3 * rules.size());
  std::vector<Leftovers> found;
  for (const auto lines : {houses.first(size), houses.subspan(size, size)}) {
    for (std::size_t first = 0; first < size; ++first) {
      for (std::size_t count = 1; first + count < size; ++count) {
        const SortedCells in_lines = union_of(lines.subspan(first, count));
        std::ranges::stable_sort(
            regions, {}, [&](const SortedCells& cells) { return difference(cells, in_lines).size(); });
        const SortedCells in_regions = union_of(std::span(regions).first(count));
        const SortedCells only_in_lines = difference(in_lines, in_regions);
        const SortedCells only_in_regions = difference(in_regions, in_lines);
        found.push_back({only_in_lines, only_in_regions});
        found.push_back({only_in_regions, only_in_lines});
      }
    }
  }
  return found;
}

/// A house that contains one set of leftovers is still a house with the other set in its place.
std::vector<SortedCells> leftover_houses(const Rules& rules) {
  const std::size_t max_houses = 3 * rules.houses().size();  // Each house slows every guess.
  const std::vector<Leftovers> leftovers = find_leftovers(rules);
  std::vector<SortedCells> houses = rules.houses();
  for (std::size_t index = 0; index < houses.size() && houses.size() < max_houses; ++index) {
    for (const auto& [from, to] : leftovers) {
      if (!std::ranges::includes(houses[index], from)) continue;
      SortedCells implied;
      std::ranges::merge(difference(houses[index], from), to, std::back_inserter(implied));
      const bool leaves_a_cell_no_digit = std::ranges::adjacent_find(implied) != implied.end();
      if (leaves_a_cell_no_digit) return {SortedCells()};
      if (std::ranges::find(houses, implied) == houses.end()) houses.push_back(std::move(implied));
    }
  }
  return {houses.begin() + std::ssize(rules.houses()), houses.end()};
}

}  // namespace

std::vector<SortedCells> implied_houses(const Rules& rules) {
  const std::optional<BoxShape> box = rules.box();
  if (rules.has(Variant::latin)) return {};
  if (!box) return leftover_houses(rules);
  return rules.has(Variant::windoku) && box->rows == box->columns ? hidden_windows(box->rows)
                                                                  : std::vector<SortedCells>();
}

}  // namespace dlx::sudoku

// Jigsaw layouts. Regions swap cells at random, and a short search then shows whether some grid fits them.
#include <stdexcept>

#include "solve/cover_search.hpp"
#include "variants/geometry.hpp"
#include "variants/make/makers.hpp"

namespace dlx::sudoku {
namespace {

/// A character for each cell.
class RegionMap {
 public:
  explicit RegionMap(int size)
      : size_(size), borders_(neighbours(size)), beside_(static_cast<std::size_t>(size) * size) {
    for (const auto& [one, other] : borders_) {
      beside_[one].push_back(other);
      beside_[other].push_back(one);
    }
    for (int cell = 0; cell < size * size; ++cell) map_ += static_cast<char>('A' + usual_region(cell, size));
  }

  [[nodiscard]] const std::string& text() const { return map_; }

  /// One region gives a cell to a neighbour and takes another back, unless that would break either apart.
  bool try_swap(Random& random) {
    const auto [given, beside] = borders_[random.below(borders_.size())];
    const char giver = map_[given];
    const char taker = map_[beside];
    if (giver == taker) return false;
    CellList takeable;
    for (const auto& [one, other] : borders_) {
      if (map_[one] == taker && map_[other] == giver) takeable.push_back(one);
      if (map_[one] == giver && map_[other] == taker) takeable.push_back(other);
    }
    const Cell taken = takeable[random.below(takeable.size())];
    std::swap(map_[given], map_[taken]);
    if (is_connected(given) && is_connected(taken)) return true;
    std::swap(map_[given], map_[taken]);
    return false;
  }

 private:
  [[nodiscard]] bool is_connected(Cell start) const {
    CellList reached{start};
    for (std::size_t index = 0; index < reached.size(); ++index) {
      for (const Cell next : beside_[reached[index]]) {
        if (map_[next] == map_[start] && std::ranges::count(reached, next) == 0) reached.push_back(next);
      }
    }
    return std::ssize(reached) == size_;
  }

  int size_;
  std::vector<CellPair> borders_;
  std::vector<CellList> beside_;
  std::string map_;
};

Variant variants_of(const Rules& rules) {
  Variant variants = Variant::none;
  for (const Variant variant : {Variant::diagonal, Variant::windoku}) {
    if (rules.has(variant)) variants = variants | variant;
  }
  return variants;
}

}  // namespace

std::optional<Rules> make_regions(const Rules& rules, Random& random, const Deadline& deadline) {
  constexpr int most_layouts = 2000;
  const int size = rules.size();
  const Grid empty(rules.cells());
  Grid grid(rules.cells());
  for (int layout = 0; layout < most_layouts; ++layout) {
    if (deadline.passed()) return std::nullopt;
    // The nearer a layout is to the boxes, the likelier it is to have a grid, and the easier that is to find.
    const int swaps = std::max(size * size * 8 / (8 + layout), size);
    RegionMap map(size);
    for (int swapped = 0; swapped < swaps;) swapped += map.try_swap(random) ? 1 : 0;
    Rules jigsaw = Rules::jigsaw(map.text(), variants_of(rules)).with(rules.constraints());
    CoverSearch search(Model(jigsaw), {.max_guesses = 20 * rules.cells()});
    if (search.solve({empty, {}}, 1, grid).outcome.solutions > 0) return jigsaw;
  }
  throw std::runtime_error(
      "a long search found no jigsaw regions that allow a grid under these rules; there may be none");
}

}  // namespace dlx::sudoku

// Makes a puzzle together with its rules: jigsaw regions, killer cages, or both.
#include <algorithm>
#include <dlx/sudoku/variants.hpp>
#include <numeric>
#include <stdexcept>

#include "core/deadline.hpp"
#include "core/validate.hpp"
#include "generate/grid_filler.hpp"
#include "generate/seed.hpp"
#include "solve/cover_search.hpp"
#include "variants/geometry.hpp"

namespace dlx::sudoku {
namespace {

/// Whether the region that holds `start` is in one piece.
bool is_connected(std::string_view map, Cell start, int size) {
  CellList reached{start};
  for (std::size_t index = 0; index < reached.size(); ++index) {
    for (const Cell next : Neighbours(reached[index], size)) {
      if (map[next] == map[start] && std::ranges::count(reached, next) == 0) reached.push_back(next);
    }
  }
  return std::ssize(reached) == size;
}

/// A jigsaw layout, as a character for each cell. It starts as the usual boxes. In each swap, one region
/// gives a cell to a neighbour and takes another back, without breaking either apart.
std::string random_region_map(int size, int swaps, Random& random) {
  std::string map;
  for (int cell = 0; cell < size * size; ++cell) map += static_cast<char>('A' + usual_region(cell, size));
  const std::vector<CellPair> borders = neighbours(size);
  while (swaps > 0) {
    const auto [given, beside] = borders[random.below(borders.size())];
    const char giver = map[given];
    const char taker = map[beside];
    if (giver == taker) continue;
    CellList takeable;
    for (const auto& [one, other] : borders) {
      if (map[one] == taker && map[other] == giver) takeable.push_back(one);
      if (map[one] == giver && map[other] == taker) takeable.push_back(other);
    }
    const Cell taken = takeable[random.below(takeable.size())];
    std::swap(map[given], map[taken]);
    if (is_connected(map, given, size) && is_connected(map, taken, size)) {
      --swaps;
    } else {
      std::swap(map[given], map[taken]);
    }
  }
  return map;
}

/// `rules` with connected regions in place of any boxes; nothing if the deadline passes. Regions swap cells
/// at random, and a short search then shows whether some grid fits them. Throws std::runtime_error if a fixed
/// amount of work finds no such layout.
std::optional<Rules> make_regions(const Rules& rules, Random& random, const Deadline& deadline) {
  constexpr int most_layouts = 2000;
  const int size = rules.size();
  const Variant variants = (rules.has(Variant::diagonal) ? Variant::diagonal : Variant::none) |
                           (rules.has(Variant::windoku) ? Variant::windoku : Variant::none);
  const Grid empty(rules.cells());
  Grid grid(rules.cells());
  for (int layout = 0; layout < most_layouts; ++layout) {
    if (deadline.passed()) return std::nullopt;
    // The nearer a layout is to the boxes, the likelier it is to have a grid, and the easier that is to find.
    const int swaps = std::max(size * size * 8 / (8 + layout), size);
    Rules jigsaw = Rules::jigsaw(random_region_map(size, swaps, random), variants).with(rules.constraints());
    const Limits brief{.max_guesses = 20 * rules.cells()};
    if (CoverSearch(Model(jigsaw)).solve({empty, {}}, 1, brief, grid).outcome.solutions > 0) return jigsaw;
  }
  throw std::runtime_error(
      "a long search found no jigsaw regions that allow a grid under these rules; there may be none");
}

/// Killer cages, grown at random over a full grid.
class CageLayout {
 public:
  CageLayout(int size, GridView solution, Random& random)
      : size_(size), solution_(solution), random_(random) {
    CellList all(solution.size());
    std::iota(all.begin(), all.end(), 0);
    grow(all, usual_cells);
  }

  [[nodiscard]] std::vector<Constraint> constraints() const {
    std::vector<Constraint> all;
    for (const CellList& cage : cages_) {
      all.push_back({"Cage", sum_of(cage, solution_), without_repeats(cage)});
    }
    std::ranges::sort(all, {}, [](const Constraint& cage) { return cage.cells.front(); });
    return all;
  }

  /// Divides the cell's cage and one beside it afresh, into cages of about `most` cells or fewer.
  void regrow(Cell cell, std::size_t most) {
    CellList freed = take_cage_of(cell);
    const CellList more = take_cage([&](const CellList& cage) { return touches(cage, cell, size_); });
    freed.insert(freed.end(), more.begin(), more.end());
    grow(freed, most);
  }

  /// Gives the cell a cage of its own.
  void single_out(Cell cell) {
    CellList rest = take_cage_of(cell);
    std::erase(rest, cell);
    while (!rest.empty()) cages_.push_back(grow_one(rest, usual_cells));
    cages_.push_back({cell});
  }

  static constexpr std::size_t usual_cells = 4;

 private:
  [[nodiscard]] bool may_join(const CellList& cage, Cell cell) const {
    return touches(cage, cell, size_) &&
           std::ranges::none_of(cage, [&](Cell own) { return solution_[own] == solution_[cell]; });
  }

  /// Removes and returns a random cage that passes the test; an empty one if none does.
  template <class Suits>
  CellList take_cage(Suits suits) {
    random_.shuffle(cages_);
    const auto found = std::ranges::find_if(cages_, suits);
    if (found == cages_.end()) return {};
    CellList cage = std::move(*found);
    cages_.erase(found);
    return cage;
  }

  CellList take_cage_of(Cell cell) {
    return take_cage([&](const CellList& cage) { return std::ranges::count(cage, cell) > 0; });
  }

  CellList grow_one(CellList& uncaged, std::size_t wanted) const {
    CellList cage;
    for (auto next = uncaged.begin(); next != uncaged.end() && cage.size() < wanted;
         next = std::ranges::find_if(uncaged, [&](Cell cell) { return may_join(cage, cell); })) {
      cage.push_back(*next);
      uncaged.erase(next);
    }
    return cage;
  }

  /// A cell that is left alone would be as good as a given, so it joins a neighbour if it can.
  void grow(CellList uncaged, std::size_t most) {
    random_.shuffle(uncaged);
    while (!uncaged.empty()) {
      CellList cage = grow_one(uncaged, 2 + random_.below(most - 1));
      const auto has_room = [&](const CellList& other) {
        return other.size() <= most && may_join(other, cage[0]);
      };
      const CellList host = cage.size() == 1 ? take_cage(has_room) : CellList();
      cage.insert(cage.end(), host.begin(), host.end());
      cages_.push_back(std::move(cage));
    }
  }

  int size_;
  GridView solution_;
  Random& random_;
  std::vector<CellList> cages_;
};

/// `rules` with cages that make `solution` the only solution, even with no givens; nothing if the deadline
/// passes. Cages are regrown wherever a second solution differs from it.
std::optional<Rules> make_cages(const Rules& rules, GridView solution, Random& random,
                                const Deadline& deadline) {
  const Limits proof_limits{.max_guesses = 1000};
  const Grid empty(rules.cells());
  CageLayout layout(rules.size(), solution, random);
  for (std::size_t round = 0; !deadline.passed(); ++round) {
    Rules killer = rules.with(layout.constraints());
    CellList differing;
    try {
      CoverSearch(Model(killer)).for_each({empty, {}}, proof_limits, [&](GridView other) {
        for (Cell cell = 0; cell != other.size(); ++cell) {
          if (other[cell] != solution[cell]) differing.push_back(cell);
        }
        return differing.empty();
      });
      if (differing.empty()) return killer;
    } catch (const Interrupted&) {
      // Small cages constrain more, and so shorten the proof of uniqueness.
      for (int count = 0; count < rules.size() / 3; ++count) layout.regrow(random.below(rules.cells()), 2);
    }
    // One-cell cages are the last resort. They guarantee that the loop ends.
    const Cell cell =
        differing.empty() ? random.below(rules.cells()) : differing[random.below(differing.size())];
    round < rules.cells() ? layout.regrow(cell, CageLayout::usual_cells - 1) : layout.single_out(cell);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Invention> invent(const Rules& rules, Fresh fresh, const GeneratorOptions& options,
                                std::uint64_t number) {
  const bool describes_givens = options.clues || options.rating || options.symmetry != Symmetry::none;
  require(!fresh.cages || !describes_givens,
          "a killer has no givens: leave out the clue count, the symmetry and the rating");
  const Deadline deadline(options.solver);
  // Each kind of puzzle has its own sequence, or the solutions of one kind would reveal those of another.
  Random kind(seed_of(rules, options), (fresh.cages ? 1 : 0) + (fresh.regions ? 2 : 0));
  const std::uint64_t high_half = kind.below(UINT32_MAX);
  Random random(high_half << 32 | kind.below(UINT32_MAX), number);

  std::optional<Rules> made = fresh.regions ? make_regions(rules, random, deadline) : rules;
  if (!made) return std::nullopt;
  GeneratorOptions rest = options;
  rest.solver.timeout = deadline.limits().timeout;
  Puzzles clues{Grids(rules.cells())};
  Grid solution(rules.cells());
  if (fresh.cages) {
    clues.givens.push_back(solution);
    if (!make_grid_filler(*made, rest.solver)(random, solution)) return std::nullopt;
    made = make_cages(*made, solution, random, deadline);
    if (!made) return std::nullopt;
  } else {
    Answers answers;
    Generator(*made, rest).generate(number, 1, clues, answers);
    if (answers.outcomes[0].status != Status::unique) return std::nullopt;
    solution.assign(answers.solutions[0].begin(), answers.solutions[0].end());
  }
  return Invention{{std::move(*made), std::move(clues)}, std::move(solution)};
}

}  // namespace dlx::sudoku

// Killer cages: grown at random over a full grid, and regrown wherever a second solution differs from it.
#include <numeric>

#include "solve/cover_search.hpp"
#include "variants/geometry.hpp"
#include "variants/make/makers.hpp"

namespace dlx::sudoku {
namespace {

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

}  // namespace

std::optional<Rules> make_cages(const Rules& rules, GridView solution, Random& random,
                                const Deadline& deadline) {
  constexpr std::uint64_t guesses_per_killer = 1000;
  const Grid empty(rules.cells());
  Grid other(rules.cells());
  CageLayout layout(rules.size(), solution, random);
  for (std::size_t round = 0; !deadline.passed(); ++round) {
    Rules killer = rules.with(layout.constraints());
    CoverSearch search(Model(killer), {.max_guesses = guesses_per_killer});
    CellList differing;
    try {
      search.for_each({empty, {}}, [&](SolutionView found) {
        search.model().write_grid(found, other);
        for (Cell cell = 0; cell != other.size(); ++cell) {
          if (other[cell] != solution[cell]) differing.push_back(cell);
        }
        return differing.empty();
      });
      if (differing.empty()) return killer;
    } catch (const Interrupted&) {
      // Small cages constrain more, and so shorten the proof of uniqueness.
      for (int count = 0; count < rules.size() / 3; ++count) layout.regrow(random.below(other.size()), 2);
    }
    // One-cell cages are the last resort. They guarantee that the loop ends.
    const Cell cell =
        differing.empty() ? random.below(other.size()) : differing[random.below(differing.size())];
    round < rules.cells() ? layout.regrow(cell, CageLayout::usual_cells - 1) : layout.single_out(cell);
  }
  return std::nullopt;
}

}  // namespace dlx::sudoku

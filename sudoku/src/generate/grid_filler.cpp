// The method depends on the rules:
//
//     classic 9x9                       backtracking in reading order
//     9x9 with diagonals or windows     backtracking from the cell with the fewest candidates
//     any other houses                  exact cover, with the options in random order
//     constraints, such as anti-knight  exact cover, changing one cell of a known grid at a time
//
// The first two are many times quicker than building an exact-cover problem. Each method also uses the random
// numbers in its own way, so replacing one with another would change the puzzles that a seed gives.
#include "generate/grid_filler.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/deadline.hpp"
#include "core/digit_set.hpp"
#include "core/implied_houses.hpp"
#include "solve/cover_search.hpp"
#include "solve/engine.hpp"

namespace dlx::sudoku {
namespace {

/// Backtracking usually ends soon, but now and then very late, so it restarts after this many backtracks.
constexpr int max_backtracks = 100;

template <class TryFill>
GridFiller with_restarts(TryFill try_fill) {
  return [try_fill](Random& random, std::span<Digit> grid) {
    while (!try_fill(random, grid)) {
    }
    return true;
  };
}

/// The members of every set of classic digits, so that one can be drawn without a loop.
struct Members {
  std::uint8_t count = 0;
  std::array<Digit, 9> digits{};
};

constexpr auto members_of = [] {
  std::array<Members, all_digits(9) + 1> table{};
  for (DigitSet set = 0; set < table.size(); ++set) {
    Members& members = table[set];
    for (DigitSet rest = set; rest != 0; rest = without_lowest(rest)) {
      members.digits[members.count++] = lowest(rest);
    }
  }
  return table;
}();

bool try_classic_fill(Random& random, std::span<Digit> grid) {
  std::array<DigitSet, 27> used{};
  const auto toggle = [&](unsigned cell) {
    for (const unsigned house : {cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3}) {
      used[house] ^= only(grid[cell]);
    }
  };
  std::array<DigitSet, 81> untried{};
  int backtracks = 0;
  for (unsigned cell = 0; cell < 81; ++cell) {
    untried[cell] =
        all_digits(9) & ~(used[cell / 9] | used[9 + cell % 9] | used[18 + cell / 27 * 3 + cell % 9 / 3]);
    while (untried[cell] == 0) {
      if (++backtracks > max_backtracks) return false;
      toggle(--cell);
    }
    const Members& choices = members_of[untried[cell]];
    grid[cell] = choices.digits[random.below(choices.count)];
    untried[cell] ^= only(grid[cell]);
    toggle(cell);
  }
  return true;
}

/// Fills a 9x9 grid that has houses besides its rows, columns and boxes.
class ExtraHouseFill {
 public:
  explicit ExtraHouseFill(const Rules& rules) {
    for (const auto& houses : {rules.houses(), implied_houses(rules)}) {
      for (const std::vector<Cell>& house : houses) {
        for (const Cell cell : house) {
          for (const Cell peer : house) peers_[cell][peer] = -1;
        }
      }
    }
  }

  bool operator()(Random& random, std::span<Digit> grid) const {
    Node root{};
    root.ranks.fill(rank_when_filled);
    for (std::size_t cell = 0; cell < peers_.size(); ++cell) {
      root.candidates[cell] = all_digits(9);
      root.ranks[cell] = static_cast<std::int16_t>(9 * std::size_t{rank_per_candidate} + cell);
    }
    int backtracks_left = max_backtracks;
    return fill_from(root, backtracks_left, random, grid);
  }

 private:
  static constexpr std::int16_t rank_per_candidate = 128;
  static constexpr std::int16_t rank_when_filled = 10 * rank_per_candidate;
  /// A 16-bit number for each cell, and some to spare so that loops over them fill whole vectors.
  using ByCell = std::array<std::int16_t, 88>;

  struct Node {
    ByCell candidates;
    ByCell ranks;  ///< The number of candidates, then the cell in the low bits. Filled cells rank last.
  };

  bool fill_from(const Node& node, int& backtracks_left, Random& random, std::span<Digit> grid) const {
    std::int16_t least = rank_when_filled;
    for (const std::int16_t rank : node.ranks) least = std::min(least, rank);
    if (least == rank_when_filled) return true;

    const int cell = least % rank_per_candidate;
    DigitSet untried = node.candidates[cell];
    for (int count = least / rank_per_candidate; count > 0 && backtracks_left > 0;
         --count, --backtracks_left) {
      grid[cell] = members_of[untried].digits[count > 1 ? random.below(count) : 0];
      const DigitSet digit = only(grid[cell]);
      untried ^= digit;

      Node child;
      for (std::size_t other = 0; other < node.ranks.size(); ++other) {
        const auto lost = static_cast<std::int16_t>(node.candidates[other] & peers_[cell][other] & digit);
        child.candidates[other] = static_cast<std::int16_t>(node.candidates[other] ^ lost);
        child.ranks[other] =
            static_cast<std::int16_t>(node.ranks[other] - (lost != 0 ? rank_per_candidate : 0));
      }
      child.candidates[cell] = 0;
      child.ranks[cell] = rank_when_filled;
      if (fill_from(child, backtracks_left, random, grid)) return true;
    }
    return false;
  }

  std::array<ByCell, 81> peers_{};  ///< All ones for each cell that shares a house.
};

constexpr const char* no_grid_exists = "no grid obeys these rules";
constexpr const char* no_grid_found = "a long search found no grid that obeys these rules; there may be none";

/// The numbers from 0 to `count` - 1, in random order.
template <class Number>
std::vector<Number> shuffled_numbers(std::size_t count, Random& random) {
  std::vector<Number> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  random.shuffle(numbers);
  return numbers;
}

/// `model` is that of an empty grid. Throws std::runtime_error if there is no grid, and dlx::Interrupted.
std::optional<Solution> find_any_grid(const Problem& model, Option size, const Limits& limits,
                                      Random& random) {
  // Digits can be relabelled, so fixing the first row loses no grid. It keeps a search that fails from
  // failing again for every order of the digits.
  const auto first_row = shuffled_numbers<Option>(size, random);
  const auto order = shuffled_numbers<Option>(model.option_count(), random);
  Subproblem part;
  for (Option cell = 0; cell < size; ++cell) {
    part.forced.push_back(std::ranges::find(order, cell * size + first_row[cell]) - order.begin());
  }

  ProblemBuilder builder(model.item_count());
  for (const Option option : order) builder.add_option(model.uses(option));
  dlx::Solver solver(builder.build());
  solver.set_limits(limits);
  std::optional<Solution> solution = solver.first(part);
  if (!solution) throw std::runtime_error(no_grid_exists);
  for (Option& option : *solution) option = order[option];
  std::ranges::sort(*solution);
  return solution;
}

/// The groups of options that a quarter turn maps to each other. The turn also relabels the digits, in cycles
/// of four; any digits that are left over stay as they are.
std::vector<Solution> orbits_under_turns(Option size, Random& random) {
  const auto digits = shuffled_numbers<Option>(size, random);
  std::vector<Option> turned_digit(size);
  for (Option i = 0; i < size; ++i) {
    turned_digit[digits[i]] = digits[i < size / 4 * 4 ? i / 4 * 4 + (i + 1) % 4 : i];
  }
  const auto turned = [&](Option option) {
    const Option row = option / size / size;
    const Option column = option / size % size;
    return (column * size + size - 1 - row) * size + turned_digit[option % size];
  };

  std::vector<Solution> orbits;
  for (Option first = 0; first < size * size * size; ++first) {
    Solution orbit{first};
    for (Option next = turned(first); next != first; next = turned(next)) orbit.push_back(next);
    if (std::ranges::min(orbit) == first) orbits.push_back(std::move(orbit));
  }
  return orbits;
}

/// Finds a grid that a quarter turn only relabels. It has a quarter of the unknowns, which brings the largest
/// windoku within reach. Returns nothing if there is none, though there may be other grids.
std::optional<Solution> find_symmetric_grid(const Problem& model, Option size, const Limits& limits,
                                            Random& random) {
  std::vector<Solution> orbits = orbits_under_turns(size, random);
  random.shuffle(orbits);
  ProblemBuilder builder(model.item_count());
  std::vector<const Solution*> orbit_of;
  for (const Solution& orbit : orbits) {
    std::vector<Item> items;
    for (const Option option : orbit) {
      for (const Use use : model.uses(option)) items.push_back(use.item);
    }
    std::ranges::sort(items);
    if (std::ranges::adjacent_find(items) != items.end()) continue;
    builder.add_option(items);
    orbit_of.push_back(&orbit);
  }

  dlx::Solver solver(builder.build());
  solver.set_limits(limits);
  const std::optional<Solution> chosen = solver.first();
  if (!chosen) return std::nullopt;
  Solution placements;
  for (const Option option : *chosen) {
    placements.insert(placements.end(), orbit_of[option]->begin(), orbit_of[option]->end());
  }
  std::ranges::sort(placements);
  return placements;
}

bool fill_by_exact_cover(const Model& model, const Deadline& deadline, Random& random,
                         std::span<Digit> grid) {
  std::uint64_t max_guesses = 60'000;  // It doubles before each restart.
  const auto size = static_cast<Option>(model.problem().option_count() / grid.size());
  for (const auto find : {find_any_grid, find_symmetric_grid, find_any_grid, find_any_grid}) {
    try {
      const std::optional<Solution> solution =
          find(model.problem(), size, deadline.limits(max_guesses *= 2), random);
      if (!solution) continue;
      model.write_grid(*solution, grid);
      return true;
    } catch (const Interrupted& interrupted) {
      if (interrupted.cause() != Interrupted::Cause::guesses) return false;
    }
  }
  throw std::runtime_error(no_grid_found);
}

/// Under constraints, digits cannot be relabelled and options must keep their order. So this starts from any
/// grid, and gives each cell in turn a random digit if a short search can keep that and the cells before it.
bool fill_cell_by_cell(const Model& model, const Deadline& deadline, Random& random, std::span<Digit> grid) {
  constexpr std::uint64_t guesses_for_first_grid = 1'000'000;
  constexpr int tries_per_cell = 3;
  CoverSearch search(model);
  Grid fixed(grid.size());
  const SearchResult first = search.solve({fixed, {}}, 1, deadline.limits(guesses_for_first_grid), grid);
  if (first.interruption && first.interruption != Interrupted::Cause::guesses) return false;
  if (first.outcome.solutions == 0) {
    throw std::runtime_error(first.interruption ? no_grid_found : no_grid_exists);
  }

  const Limits brief{.max_guesses = 4 * grid.size()};
  const Digit size = std::ranges::max(grid);
  for (const Cell cell : shuffled_numbers<Cell>(grid.size(), random)) {
    if (deadline.passed()) return false;
    for (int tries = 0; tries < tries_per_cell; ++tries) {
      fixed[cell] = 1 + random.below(size);
      if (fixed[cell] == grid[cell] || search.solve({fixed, {}}, 1, brief, grid).outcome.solutions > 0) break;
    }
    fixed[cell] = grid[cell];
  }
  return true;
}

/// The default engine can prove that a jigsaw layout has no grid where the searches above would give up.
bool is_impossible_layout(const Rules& rules, const SolverOptions& options) {
  if (rules.box() || !rules.houses_suffice() || rules.size() > largest_template_size) return false;
  Solver solver(rules, {.timeout = options.timeout, .stop = options.stop});
  return solver.solve(Grid(rules.cells()), 1).status == Status::unsolvable;
}

}  // namespace

GridFiller make_grid_filler(const Rules& rules, const SolverOptions& options) {
  if (rules.classic()) return with_restarts(try_classic_fill);
  if (fits_simd(rules) && rules.size() == 9) return with_restarts(ExtraHouseFill(rules));
  if (is_impossible_layout(rules, options)) {
    return [](Random&, std::span<Digit>) -> bool { throw std::runtime_error(no_grid_exists); };
  }
  const auto fill = rules.houses_suffice() ? fill_by_exact_cover : fill_cell_by_cell;
  return [fill, model = Model(rules), &options](Random& random, std::span<Digit> grid) {
    return fill(model, Deadline(options), random, grid);
  };
}

}  // namespace dlx::sudoku

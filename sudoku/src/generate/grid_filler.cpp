#include "generate/grid_filler.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <numeric>
#include <stdexcept>

#include "core/deadline.hpp"
#include "core/digit_set.hpp"
#include "generate/turned_grid.hpp"
#include "solve/cover_search.hpp"
#include "solve/engine.hpp"

namespace dlx::sudoku {
namespace {

constexpr const char* none_found = "a long search found no grid that obeys these rules; there may be none";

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

/// Backtracking in reading order, which is many times quicker than posing an exact-cover problem.
/// It mostly ends soon, but now and then very late, so it gives up early.
bool try_classic_fill(Random& random, std::span<Digit> grid) {
  constexpr int max_retreats = 100;
  std::array<DigitSet, 27> used{};
  const auto toggle = [&](unsigned cell) {
    for (const unsigned house : {cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3}) {
      used[house] ^= only(grid[cell]);
    }
  };
  std::array<DigitSet, 81> untried{};
  int retreats = 0;
  for (unsigned cell = 0; cell < 81; ++cell) {
    untried[cell] =
        all_digits(9) & ~(used[cell / 9] | used[9 + cell % 9] | used[18 + cell / 27 * 3 + cell % 9 / 3]);
    while (untried[cell] == 0) {
      if (++retreats > max_retreats) return false;
      toggle(--cell);
    }
    const Members& choices = members_of[untried[cell]];
    grid[cell] = choices.digits[random.below(choices.count)];
    untried[cell] ^= only(grid[cell]);
    toggle(cell);
  }
  return true;
}

Problem reordered(const Problem& problem, std::span<const Option> order) {
  ProblemBuilder builder(problem.item_count());
  for (const Option option : order) builder.add_option(problem.uses(option));
  return builder.build();
}

std::runtime_error no_grid_error() { return std::runtime_error("no grid obeys these rules"); }

/// The default engine refutes jigsaw layouts that the searches below would give up on.
bool is_refuted(const Rules& rules, const SolverOptions& options) {
  if (rules.box() || !rules.houses_suffice() || rules.size() > largest_portfolio_size) return false;
  Solver solver(rules, {.timeout = options.timeout, .stop = options.stop});
  return solver.solve(Grid(rules.cells()), 1).status == Status::unsolvable;
}

/// Throws std::runtime_error if there is none, and dlx::Interrupted.
std::optional<Solution> find_any_grid(const Problem& model, Option size, const Limits& limits,
                                      Random& random) {
  // Digits can be relabelled, so fixing the first row loses no grid, and spares a failing search size!
  // repeats.
  std::vector<Option> first_row(size);
  std::iota(first_row.begin(), first_row.end(), 0);
  random.shuffle(first_row);

  std::vector<Option> order(model.option_count());
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  Subproblem part;
  for (Option cell = 0; cell < size; ++cell) {
    part.forced.push_back(std::ranges::find(order, cell * size + first_row[cell]) - order.begin());
  }

  dlx::Solver solver(reordered(model, order));
  solver.set_limits(limits);
  std::optional<Solution> solution = solver.first(part);
  if (!solution) throw no_grid_error();
  for (Option& option : *solution) option = order[option];
  std::ranges::sort(*solution);
  return solution;
}

}  // namespace

GridFiller::GridFiller(const Rules& rules, const SolverOptions& options)
    : options_(&options),
      has_no_grid_(is_refuted(rules, options)),
      has_constraints_(!rules.houses_suffice()) {
  if (!fits_simd(rules)) {
    model_.emplace(rules);
  } else if (!rules.classic()) {
    house_filler_.emplace(rules);
  }
}

bool GridFiller::fill(Random& random, std::span<Digit> grid) const {
  if (has_no_grid_) throw no_grid_error();
  if (has_constraints_) return fill_cell_by_cell(random, grid);
  if (model_) return fill_by_exact_cover(random, grid);
  while (!(house_filler_ ? house_filler_->try_fill(random, grid) : try_classic_fill(random, grid))) {
  }
  return true;
}

/// Under constraints, digits need not be alike and options must keep their order. So it starts from any grid,
/// and gives each cell in turn a random digit if a short search can keep that and the cells before it.
bool GridFiller::fill_cell_by_cell(Random& random, std::span<Digit> grid) const {
  constexpr std::uint64_t first_patience = 1'000'000;  // In guesses.
  constexpr int tries_per_cell = 3;
  const Deadline deadline(*options_);
  CoverSearch search(*model_, Search::automatic, {options_->timeout, options_->stop, first_patience});
  Grid settled(grid.size());
  const SearchResult first = search.solve({settled, {}}, 1, grid);
  if (first.interruption && first.interruption != Interrupted::Cause::guesses) return false;
  if (first.outcome.solutions == 0) {
    throw first.interruption ? std::runtime_error(none_found) : no_grid_error();
  }

  search.set_limits({.max_guesses = 4 * grid.size()});
  const Digit size = std::ranges::max(grid);
  std::vector<Cell> order(grid.size());
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  for (const Cell cell : order) {
    if (deadline.passed()) return false;
    for (int tries = 0; tries < tries_per_cell; ++tries) {
      settled[cell] = 1 + random.below(size);
      if (settled[cell] == grid[cell] || search.solve({settled, {}}, 1, grid).outcome.solutions > 0) break;
    }
    settled[cell] = grid[cell];
  }
  return true;
}

bool GridFiller::fill_by_exact_cover(Random& random, std::span<Digit> grid) const {
  std::uint64_t patience = 60'000;  // In guesses; it doubles for each try.
  const auto started = std::chrono::steady_clock::now();
  const auto size = static_cast<Option>(model_->problem().option_count() / grid.size());
  for (const auto find : {find_any_grid, find_turned_grid, find_any_grid, find_any_grid}) {
    Limits limits{options_->timeout, options_->stop, patience *= 2};
    if (limits.timeout) *limits.timeout -= std::chrono::steady_clock::now() - started;
    try {
      const std::optional<Solution> solution = find(model_->problem(), size, limits, random);
      if (!solution) continue;
      model_->write_grid(*solution, grid);
      return true;
    } catch (const Interrupted& interrupted) {
      if (interrupted.cause() != Interrupted::Cause::guesses) return false;
    }
  }
  throw std::runtime_error(none_found);
}

}  // namespace dlx::sudoku

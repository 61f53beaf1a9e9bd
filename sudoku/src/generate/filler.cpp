// A random search for a full grid mostly ends soon, but now and then very late. So both searches here give
// up early and start again.
#include "generate/filler.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

#include "deadline.hpp"
#include "digit_set.hpp"

namespace dlx::sudoku {
namespace {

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

}  // namespace

Filler::Filler(const Rules& rules, const SolverOptions& options) : options_(&options) {
  if (!rules.classic()) model_.emplace(rules);
}

bool Filler::fill(Random& random, std::span<Digit> grid) const {
  if (model_) return fill_by_exact_cover(random, grid);
  while (!try_classic_fill(random, grid)) {
  }
  return true;
}

bool Filler::fill_by_exact_cover(Random& random, std::span<Digit> grid) const {
  constexpr std::uint64_t first_patience = 2'000;
  constexpr std::uint64_t last_patience = 200'000;
  const Deadline deadline(*options_);
  std::vector<Option> order(model_->problem().option_count());
  std::iota(order.begin(), order.end(), 0);

  // Digits can be relabelled, so fixing the first row loses no grid, and spares a failing search size!
  // repeats.
  std::vector<Option> first_row(order.size() / grid.size());
  std::iota(first_row.begin(), first_row.end(), 0);
  random.shuffle(first_row);
  for (std::size_t cell = 0; cell < first_row.size(); ++cell) first_row[cell] += cell * first_row.size();

  for (std::uint64_t patience = first_patience; patience <= last_patience; patience += patience / 4) {
    random.shuffle(order);
    Subproblem part;
    for (const Option option : first_row) {
      part.forced.push_back(std::ranges::find(order, option) - order.begin());
    }
    dlx::Solver solver(reordered(model_->problem(), order),
                       {.timeout = options_->timeout, .stop = options_->stop, .max_guesses = patience});
    try {
      std::optional<Solution> solution = solver.first(part);
      if (!solution) throw std::runtime_error("no grid obeys these rules");
      for (Option& option : *solution) option = order[option];
      std::ranges::sort(*solution);
      model_->write_grid(*solution, grid);
      return true;
    } catch (const Interrupted&) {
      if (deadline.passed()) return false;
    }
  }
  throw std::runtime_error("a long search found no grid that obeys these rules; there may be none");
}

}  // namespace dlx::sudoku

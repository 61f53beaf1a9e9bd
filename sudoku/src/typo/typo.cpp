// Sends each grid to the search that suits it.
#include <algorithm>
#include <array>
#include <cstring>
#include <dlx/sudoku/typo.hpp>

#include "core/validate.hpp"
#include "typo/diagnosis.hpp"
#include "typo/grid_repair.hpp"
#include "typo/puzzle_repair.hpp"

namespace dlx::sudoku {
namespace {

constexpr int default_typos_in_grid = 3;
constexpr int default_typos_in_puzzle = 1;

bool is_full(GridView grid) { return std::memchr(grid.data(), blank, grid.size()) == nullptr; }

}  // namespace

std::string_view to_string(Finding finding) {
  static constexpr std::array<std::string_view, 6> names{"ok",       "typo",         "ambiguous",
                                                         "multiple", "unrepairable", "timeout"};
  return names.at(static_cast<std::size_t>(finding));
}

struct TypoFinder::State {
  Rules rules;
  TypoOptions options;
  GridRepairSearch grid_search{rules, options.slips};
  PuzzleRepairSearch puzzle_search{rules, options.solver, options.slips};

  void diagnose_grid(GridView grid, int max_typos, Diagnosis& diagnosis) {
    if (!rules.classic() || !options.slips.digit || !diagnose_single_typo(grid, diagnosis)) {
      grid_search.diagnose(grid, max_typos, Deadline(options.solver), diagnosis);
    } else if (max_typos == 0 && diagnosis.finding != Finding::ok) {
      set_finding(diagnosis, Finding::unrepairable);
    }
  }

  /// `keys` is empty, or has one for each puzzle.
  void diagnose(const Puzzles& puzzles, const Grids& keys, std::vector<Diagnosis>& diagnoses) {
    diagnoses.resize(puzzles.givens.size());
    for (std::size_t index = 0; index < diagnoses.size(); ++index) {
      const GridView key = keys.empty() ? GridView() : keys[index];
      const bool has_key = !key.empty() && std::ranges::max(key) != blank;
      const PuzzleView puzzle = puzzle_at(puzzles, index);
      const bool full = is_full(puzzle.givens);
      const int max_typos =
          options.max_typos.value_or(full ? default_typos_in_grid : default_typos_in_puzzle);
      if (full && puzzle.exclusions.empty() && !has_key) {
        diagnose_grid(puzzle.givens, max_typos, diagnoses[index]);
      } else {
        puzzle_search.add(puzzle, has_key ? key : GridView(), max_typos, diagnoses[index]);
      }
    }
    puzzle_search.diagnose_all();
  }
};

TypoFinder::TypoFinder(const Rules& rules, const TypoOptions& options) : state_(new State{rules, options}) {
  require(options.max_typos.value_or(0) >= 0, "max_typos must not be negative");
}
TypoFinder::TypoFinder(TypoFinder&&) noexcept = default;
TypoFinder& TypoFinder::operator=(TypoFinder&&) noexcept = default;
TypoFinder::~TypoFinder() = default;

void TypoFinder::diagnose(const Puzzles& puzzles, std::vector<Diagnosis>& diagnoses) {
  validate(puzzles, state_->rules);
  state_->diagnose(puzzles, Grids(), diagnoses);
}

void TypoFinder::diagnose(const Puzzles& puzzles, const Grids& keys, std::vector<Diagnosis>& diagnoses) {
  validate(puzzles, state_->rules);
  require(keys.size() == puzzles.givens.size(),
          "the numbers of keys and puzzles differ: give one key for each puzzle");
  for (std::size_t index = 0; index < keys.size(); ++index) validate(keys[index], state_->rules.size());
  state_->diagnose(puzzles, keys, diagnoses);
}

}  // namespace dlx::sudoku

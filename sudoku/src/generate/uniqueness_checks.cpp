#include "generate/uniqueness_checks.hpp"

#include <dlx/sudoku/batch_size.hpp>

#include "solve/cover_search.hpp"

namespace dlx::sudoku {
namespace {

constexpr int largest_exact_size = 9;
constexpr std::uint64_t guesses_per_check = 20;

/// When its budget runs out, it reports as many solutions as it was asked for, so that the clue stays. What
/// fits in a budget depends on the search, so it always uses the same search, whatever the options name.
class BudgetedEngine final : public SerialEngine {
 public:
  BudgetedEngine(const Rules& rules, const SolverOptions& options)
      : search_(Model(rules), {options.timeout, options.stop, guesses_per_check}) {}

 private:
  Outcome search_one(PuzzleView puzzle, std::uint64_t limit, std::span<Digit> first_solution) override {
    const auto [outcome, interruption] = search_.solve(puzzle, limit, first_solution);
    if (!interruption) return outcome;
    return {interruption == Interrupted::Cause::guesses ? Status::multiple : Status::timeout, limit};
  }

  CoverSearch search_;
};

}  // namespace

UniquenessChecks::UniquenessChecks(const Rules& rules, const SolverOptions& options)
    : engine_(rules.size() > largest_exact_size && options.engine != Engine::simd
                  ? std::make_unique<BudgetedEngine>(rules, options)
                  : make_engine(rules, options)),
      lanes_(batch_size(rules, options.engine).least),
      single_cells_{1, {Grids(rules.cells())}},
      several_cells_{2, {Grids(rules.cells())}} {}

void UniquenessChecks::clear() {
  single_cells_.puzzles.givens.clear();
  single_cells_.puzzles.exclusions.clear();
  several_cells_.puzzles.givens.clear();
  locations_.clear();
}

std::size_t UniquenessChecks::add(GridView givens, std::span<const Cell> removed) {
  Batch& batch = removed.size() == 1 ? single_cells_ : several_cells_;
  const std::size_t index = batch.puzzles.givens.size();
  batch.puzzles.givens.push_back(givens);
  for (const Cell cell : removed) batch.puzzles.givens[index][cell] = blank;
  if (removed.size() == 1) batch.puzzles.exclusions.push_back({index, removed[0], givens[removed[0]]});
  locations_.push_back({&batch, index});
  return locations_.size() - 1;
}

/// Calls the engine directly: a Solver would waste a tenth of the time looking for clashes.
void UniquenessChecks::run() {
  for (Batch* batch : {&single_cells_, &several_cells_}) {
    prepare_answers(batch->puzzles, batch->answers);
    if (!batch->puzzles.givens.empty()) engine_->search(batch->puzzles, batch->limit, batch->answers);
  }
}

bool UniquenessChecks::stays_unique(std::size_t check) const {
  return !timed_out(check) && outcome(check).solutions < locations_[check].batch->limit;
}

}  // namespace dlx::sudoku

// The engine for any rules: the exact-cover model, searched through the library's public interface.
#include <dlx/solver.hpp>

#include "engines/engine.hpp"
#include "model.hpp"

namespace dlx::sudoku {
namespace {

class DlxEngine final : public SerialEngine {
 public:
  DlxEngine(const Rules& rules, const SolverOptions& options)
      : model_(rules),
        solver_(model_.problem(),
                {.search = options.search, .timeout = options.timeout, .stop = options.stop}) {}

 private:
  Outcome search_one(PuzzleView puzzle, std::uint64_t limit, std::span<Digit> first_solution) override {
    Outcome outcome;
    const auto take_solution = [&](SolutionView solution) {
      if (outcome.solutions++ == 0) model_.write_grid(solution, first_solution);
      return outcome.solutions < limit;
    };
    model_.pose(puzzle, part_);
    try {
      solver_.for_each(std::cref(take_solution), part_);
    } catch (const Interrupted&) {
      outcome.status = Status::timeout;
    }
    outcome.guesses = solver_.statistics().guesses;
    return outcome;
  }

  Model model_;
  dlx::Solver solver_;
  Subproblem part_;
};

}  // namespace

std::unique_ptr<BatchEngine> make_dlx_engine(const Rules& rules, const SolverOptions& options) {
  return std::make_unique<DlxEngine>(rules, options);
}

}  // namespace dlx::sudoku

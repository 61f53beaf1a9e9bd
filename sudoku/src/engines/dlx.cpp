// The engine for any rules: exact cover.
#include "cover_search.hpp"
#include "engines/engine.hpp"

namespace dlx::sudoku {
namespace {

class DlxEngine final : public SerialEngine {
 public:
  DlxEngine(const Rules& rules, const SolverOptions& options) : search_(rules, options) {}

 private:
  Outcome search_one(PuzzleView puzzle, std::uint64_t limit, std::span<Digit> first_solution) override {
    Outcome outcome;
    const auto take_solution = [&](SolutionView solution) {
      if (outcome.solutions++ == 0) search_.model().write_grid(solution, first_solution);
      return outcome.solutions < limit;
    };
    try {
      search_.for_each(puzzle, take_solution);
    } catch (const Interrupted&) {
      outcome.status = Status::timeout;
    }
    outcome.guesses = search_.guesses();
    return outcome;
  }

  CoverSearch search_;
};

}  // namespace

std::unique_ptr<BatchEngine> make_dlx_engine(const Rules& rules, const SolverOptions& options) {
  return std::make_unique<DlxEngine>(rules, options);
}

}  // namespace dlx::sudoku

// The engine for any rules: exact cover.
#include "solve/cover_search.hpp"
#include "solve/engine.hpp"

namespace dlx::sudoku {
namespace {

class DlxEngine final : public SerialEngine {
 public:
  DlxEngine(const Rules& rules, const SolverOptions& options)
      : options_(options), search_(Model(rules, options.search), options.search) {}

 private:
  Outcome search_one(PuzzleView puzzle, std::uint64_t limit, std::span<Digit> first_solution) override {
    search_.set_limits(limits_of(options_));
    auto [outcome, interruption] = search_.solve(puzzle, limit, first_solution);
    if (interruption) outcome.status = Status::timeout;
    return outcome;
  }

  const SolverOptions& options_;
  CoverSearch search_;
};

}  // namespace

std::unique_ptr<BatchEngine> make_dlx_engine(const Rules& rules, const SolverOptions& options) {
  return std::make_unique<DlxEngine>(rules, options);
}

}  // namespace dlx::sudoku

// The dlx engine and the Lister, which both run a plain exact-cover search and so serve any rules.
#include "solve/cover_search.hpp"

#include <dlx/sudoku/lister.hpp>

#include "core/validate.hpp"
#include "solve/engine.hpp"

namespace dlx::sudoku {
namespace {

class DlxEngine final : public SerialEngine {
 public:
  DlxEngine(const Rules& rules, const SolverOptions& options)
      : options_(options), search_(Model(rules, options.search)) {}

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

struct Lister::State {
  Rules rules;
  CoverSearch search;
};

Lister::Lister(const Rules& rules, const SolverOptions& options)
    : state_(new State{rules, CoverSearch(Model(rules, options.search), limits_of(options))}) {}
Lister::Lister(Lister&&) noexcept = default;
Lister& Lister::operator=(Lister&&) noexcept = default;
Lister::~Lister() = default;

void Lister::for_each(const Puzzles& puzzles, std::size_t index, const Visitor& visit) {
  state_->search.for_each(checked_puzzle(puzzles, index, state_->rules), visit);
}

}  // namespace dlx::sudoku

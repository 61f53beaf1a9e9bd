#include <algorithm>
#include <array>
#include <dlx/sudoku/typo.hpp>
#include <utility>

#include "typo/single_typo.hpp"
#include "validate.hpp"

namespace dlx::sudoku {
namespace {

Finding finding_of(Status status) {
  switch (status) {
    case Status::unique: return Finding::ok;
    case Status::multiple: return Finding::multiple;
    case Status::timeout: return Finding::timeout;
    default: return Finding::unrepairable;
  }
}

}  // namespace

std::string_view to_string(Finding finding) {
  static constexpr std::array<std::string_view, 6> names{"ok",       "typo",         "ambiguous",
                                                         "multiple", "unrepairable", "timeout"};
  return names.at(static_cast<std::size_t>(finding));
}

struct TypoFinder::State {
  Solver solver;
  bool may_repair;
  Answers answers{};
};

TypoFinder::TypoFinder(const Rules& rules, const TypoOptions& options)
    : state_(new State{Solver(rules, options.solver), options.max_typos != 0}) {}
TypoFinder::TypoFinder(TypoFinder&&) noexcept = default;
TypoFinder& TypoFinder::operator=(TypoFinder&&) noexcept = default;
TypoFinder::~TypoFinder() = default;

void TypoFinder::diagnose(const Puzzles& puzzles, std::vector<Diagnosis>& diagnoses) {
  const Rules& rules = state_->solver.rules();
  validate(puzzles, rules);
  diagnoses.resize(puzzles.givens.size());

  bool solved = false;
  for (std::size_t index = 0; index < diagnoses.size(); ++index) {
    const GridView grid = puzzles.givens[index];
    const bool full = puzzles.exclusions.empty() && std::ranges::count(grid, blank) == 0;
    if (full && state_->may_repair && diagnose_single_typo(rules, grid, diagnoses[index])) continue;
    if (!std::exchange(solved, true)) state_->solver.solve(puzzles, state_->answers);
    diagnoses[index] = {finding_of(state_->answers.outcomes[index].status), 0, {}};
  }
}

}  // namespace dlx::sudoku

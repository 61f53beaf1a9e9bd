// The search in the vector lanes, under budgets so small that ordinary puzzles outlast them.
#include "solve/lane_search.hpp"

#include <boost/test/unit_test.hpp>

#include "samples.hpp"

using namespace dlx::sudoku;
using namespace samples;

namespace {

struct BudgetedSearch {
  Answers answers;
  std::vector<std::size_t> unfinished;

  BudgetedSearch(LaneSearch& lanes, const Puzzles& puzzles, std::uint64_t limit, std::uint64_t budget) {
    answers.outcomes.resize(puzzles.givens.size());
    answers.solutions.resize(puzzles.givens.size());
    unfinished = lanes.search({&puzzles, limit, budget, &answers});
  }

  /// All that must not depend on the batch.
  [[nodiscard]] std::string summary(std::size_t index) const {
    const Outcome& outcome = answers.outcomes[index];
    const std::string first = outcome.solutions > 0 ? text_of(answers.solutions[index]) : "none";
    const bool is_open = outcome.solutions < 2 && std::ranges::binary_search(unfinished, index);
    return first + (outcome.solutions > 1 ? " and more, " : ", ") + std::to_string(outcome.guesses) +
           (is_open ? " so far" : "");
  }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(lanes)

BOOST_AUTO_TEST_CASE(a_budget_ends_at_the_same_place_in_any_batch) {
  std::mt19937 random(5);
  const Puzzles puzzles = damaged_grids(Rules(), 1500, 22, 30, random);
  const SolverOptions options;
  LaneSearch lanes(Rules(), options);
  Answers oracle;
  Solver(Rules(), {.engine = Engine::dlx}).solve(puzzles, oracle, 40);

  for (const auto& [limit, budget] :
       {std::pair<std::uint64_t, std::uint64_t>{1, 4}, {2, 0}, {2, 6}, {40, 6}}) {
    const BudgetedSearch together(lanes, puzzles, limit, budget);
    BOOST_CHECK_GT(together.unfinished.size(), 100U);
    BOOST_CHECK_LT(together.unfinished.size(), puzzles.givens.size() - 50);
    for (std::size_t index = 0; index < puzzles.givens.size(); ++index) {
      if (!std::ranges::binary_search(together.unfinished, index)) {
        BOOST_REQUIRE_EQUAL(together.answers.outcomes[index].solutions,
                            std::min(limit, oracle.outcomes[index].solutions));
      }
      if (index >= 40) continue;
      Puzzles one;
      one.givens.push_back(puzzles.givens[index]);
      BOOST_REQUIRE_EQUAL(BudgetedSearch(lanes, one, limit, budget).summary(0), together.summary(index));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_count_that_is_merely_long_stays_in_the_lanes) {
  const SolverOptions options;
  LaneSearch lanes(Rules(), options);
  const BudgetedSearch search(lanes, batch_of({empty_grid}), 50'000, 512);
  BOOST_CHECK(search.unfinished.empty());
  BOOST_CHECK_EQUAL(search.answers.outcomes[0].solutions, 50'000U);
}

BOOST_AUTO_TEST_SUITE_END()

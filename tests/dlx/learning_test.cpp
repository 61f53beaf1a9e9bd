// Clause learning: each clause and each proof against an independent checker, and the solutions against brute
// force.
#include <boost/test/unit_test.hpp>

#include "clause_checker.hpp"
#include "costed_problems.hpp"
#include "cover_problems.hpp"
#include "cover_samples.hpp"
#include "engines/sparse/counters.hpp"
#include "learning/learning_search.hpp"

namespace dlx::test {
namespace {

struct CheckedRun {
  std::vector<Solution> solutions;  ///< Sorted.
  std::size_t learned = 0;
  std::size_t peak_bytes = 0;
};

/// Runs the learning search to its end. That end is a proof that no other solution exists, and is checked
/// too.
CheckedRun run_checked(const Problem& problem, const Subproblem& part,
                       std::size_t clause_bytes = LearningSearch::default_clause_bytes) {
  const Model& model = Model::of(problem);
  Counters counters(model);
  Subproblem distinct = part;
  std::ranges::sort(distinct.forced);
  distinct.forced.erase(std::unique(distinct.forced.begin(), distinct.forced.end()), distinct.forced.end());
  if (!counters.start(distinct)) return {};
  Position root{distinct.forced, model.usable};
  std::erase_if(root.live, [&](Option option) { return !counters.is_live(option); });

  const Limits limits;
  SearchContext context(limits);
  LearningSearch search(Formula(model, root), context, clause_bytes);
  ClauseChecker checker(problem, search.formula());
  const auto confirm = [&](std::span<const Literal> clause) {
    BOOST_REQUIRE(checker.follows({clause.begin(), clause.end()}));
    checker.assume({clause.begin(), clause.end()});
  };
  for (std::size_t index = 0; index < search.formula().clauses.size(); ++index) {
    confirm(search.formula().clauses[index]);
  }
  CheckedRun run;
  search.observer = [&](std::span<const Literal> clause, bool blocks_solution) {
    blocks_solution ? checker.assume({clause.begin(), clause.end()}) : confirm(clause);
    run.learned += blocks_solution ? 0 : 1;
  };
  while (!search.finished()) {
    if (const std::optional<Solution> solution = search.step()) {
      std::ranges::sort(run.solutions.emplace_back(*solution));
    }
    run.peak_bytes = std::max(run.peak_bytes, search.learned_bytes());
  }
  confirm({});
  run.solutions = sorted(run.solutions);
  return run;
}

/// Few solutions or none, and many dead ends. It has colours, multiplicities or both.
Problem tight_problem(std::mt19937& random) {
  const auto features = 1 + random() % 3;
  const Item primary = 15;
  const Item secondary = features % 2 == 1 ? 5 : 0;
  ProblemBuilder builder;
  for (Item item = 0; item < primary; ++item) {
    const auto least = static_cast<std::uint32_t>(features >= 2 ? 1 + random() % 2 : 1);
    builder.add_primary({}, {least, least + (features >= 2 && random() % 6 == 0 ? 1 : 0)});
  }
  for (Item item = 0; item < secondary; ++item) builder.add_secondary();
  for (auto options = features == 1 ? 110 : features == 2 ? 36 : 60; options > 0; --options) {
    std::vector<Use> uses;
    while (uses.size() < 3) {
      const Item item = random() % primary;
      if (std::ranges::count(uses, item, &Use::item) == 0) uses.emplace_back(item);
    }
    for (Item item = 0; item < secondary; ++item) {
      if (random() % 3 == 0) uses.emplace_back(primary + item, random() % 9 == 0 ? no_colour : random() % 3);
    }
    builder.add_option(uses);
  }
  return builder.build();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(learning)

BOOST_AUTO_TEST_CASE(small_problems_agree_with_brute_force) {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = random_problem(random, 2 + seed % 5, 4 + seed % 8);
    const Subproblem part = seed % 2 == 0 ? random_subproblem(random, problem) : Subproblem{};
    BOOST_TEST_CONTEXT("seed " << seed)
    BOOST_REQUIRE(run_checked(problem, part).solutions == brute_force(problem, part));
  }
}

BOOST_AUTO_TEST_CASE(every_clause_and_every_proof_of_none_is_confirmed) {
  std::size_t learned = 0;
  int without_solution = 0;
  for (unsigned seed = 0; seed < 90; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = tight_problem(random);
    const Subproblem part = random_subproblem(random, problem);
    if (Solver(problem, {Search::links}).count_up_to(100, part) == 100) continue;
    BOOST_TEST_CONTEXT("seed " << seed) {
      const CheckedRun run = run_checked(problem, part, seed % 2 == 0 ? 10'000 : 1 << 20);
      BOOST_REQUIRE(run.solutions == sorted(solutions_of(Solver(problem, {Search::links}), part)));
      learned += run.learned;
      without_solution += run.solutions.empty() && run.learned > 0 ? 1 : 0;
    }
  }
  BOOST_TEST(learned > 3000U);
  BOOST_TEST((without_solution > 10 && without_solution < 80), without_solution);
}

BOOST_AUTO_TEST_CASE(redundant_clauses_for_colours_are_confirmed) {
  const Problem problem = problems::word_squares(3, 60, 1);
  BOOST_CHECK(run_checked(problem, {}).solutions == sorted(solutions_of(Solver(problem, {Search::links}))));
}

BOOST_AUTO_TEST_CASE(the_checker_rejects_what_does_not_follow) {
  const Problem problem = parse("a b/a/b/a b").problem;
  const ClauseChecker checker(problem, Formula(Model::of(problem), {{}, {0, 1, 2}}));
  BOOST_TEST(checker.follows({negation(positive(0)), positive(1)}));
  BOOST_TEST(!checker.follows({positive(0), positive(1)}));
  BOOST_TEST(!checker.follows({}));
}

BOOST_AUTO_TEST_CASE(learned_clauses_keep_within_their_memory) {
  const Problem problem = problems::pigeonholes(6);
  constexpr std::size_t limit = 8000;
  constexpr std::size_t longest_clause = 4 * (4 + 42);
  BOOST_TEST(run_checked(problem, {}).peak_bytes > 2 * limit);
  BOOST_TEST(run_checked(problem, {}, limit).peak_bytes <= limit + 8 * longest_clause);
}

// Without learning, each of these takes millions of guesses.
BOOST_AUTO_TEST_CASE(the_default_search_learns) {
  const Problem too_short = problems::job_shop(8, 8, 64, 1);
  BOOST_TEST(Solver(too_short, {.max_guesses = 400'000}).count_up_to(2) == 0U);
  const Problem board = problems::holey_board(50, 1);
  const std::optional<Solution> tiling = Solver(board, {.max_guesses = 1'000'000}).first();
  BOOST_CHECK(tiling && is_solution(board, {}, *tiling));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

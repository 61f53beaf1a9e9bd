// The solver against brute force, and at its limits.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <dlx/solver.hpp>
#include <random>

namespace {
using namespace dlx;

Problem random_problem(std::mt19937& random) {
  const Item primary = random() % 6, secondary = random() % 3;
  ProblemBuilder builder(primary, secondary);
  for (auto options = random() % 12; options > 0; --options) {
    std::vector<Use> uses;
    for (Item item = 0; item < primary + secondary; ++item) {
      if (random() % 3 == 0) uses.emplace_back(item);
    }
    builder.add_option(uses);
  }
  return builder.build();
}

bool is_solution(const Problem& problem, const Subproblem& part, const Solution& options) {
  std::vector<int> covered(problem.item_count());
  for (const Option option : options) {
    const auto uses = problem.uses(option);
    if (std::ranges::none_of(uses, [&](Use use) { return problem.is_primary(use.item); })) return false;
    for (const Use use : uses) ++covered[use.item];
  }
  for (Item item = 0; item < covered.size(); ++item) {
    if (covered[item] > 1 || (covered[item] == 0 && problem.is_primary(item))) return false;
  }
  const auto chosen = [&](Option option) { return std::ranges::binary_search(options, option); };
  return std::ranges::all_of(part.forced, chosen) && std::ranges::none_of(part.excluded, chosen);
}

std::vector<Solution> brute_force(const Problem& problem, const Subproblem& part) {
  std::vector<Solution> solutions;
  for (unsigned subset = 0; subset < 1U << problem.option_count(); ++subset) {
    Solution options;
    for (Option option = 0; option < problem.option_count(); ++option) {
      if ((subset >> option & 1) != 0) options.push_back(option);
    }
    if (is_solution(problem, part, options)) solutions.push_back(options);
  }
  std::ranges::sort(solutions);
  return solutions;
}

Problem pigeons(Item holes) {
  ProblemBuilder builder(holes + 1, holes);
  for (Item pigeon = 0; pigeon <= holes; ++pigeon) {
    for (Item hole = 0; hole < holes; ++hole) builder.add_option({pigeon, holes + 1 + hole});
  }
  return builder.build();
}
}  // namespace

BOOST_AUTO_TEST_CASE(agrees_with_brute_force) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    const Problem problem = random_problem(random);
    Solver solver(problem);
    for (Subproblem part; part.forced.size() + part.excluded.size() < 3;) {
      std::vector<Solution> found;
      solver.for_each(
          [&](SolutionView solution) {
            found.emplace_back(solution.begin(), solution.end());
            return true;
          },
          part);
      BOOST_REQUIRE(solver.first(part) == (found.empty() ? std::nullopt : std::optional(found.front())));
      BOOST_REQUIRE_EQUAL(solver.count_up_to(2, part), std::min<std::size_t>(2, found.size()));
      std::ranges::sort(found);
      BOOST_REQUIRE(found == brute_force(problem, part));
      if (problem.option_count() == 0) break;
      (random() % 2 == 0 ? part.forced : part.excluded).push_back(random() % problem.option_count());
    }
  }
}

BOOST_AUTO_TEST_CASE(depth_is_not_limited_by_the_call_stack) {
  constexpr Item items = 300'000;
  ProblemBuilder builder(items);
  for (Item item = 0; item < items; ++item) builder.add_option({item});
  BOOST_CHECK_EQUAL(Solver(builder.build()).first().value().size(), items);
}

BOOST_AUTO_TEST_CASE(a_search_can_be_interrupted) {
  BOOST_CHECK_THROW((void)Solver(pigeons(30), {.timeout = std::chrono::milliseconds(5)}).first(),
                    Interrupted);
  const std::stop_source source;
  source.request_stop();
  BOOST_CHECK_THROW((void)Solver(pigeons(30), {.stop = source.get_token()}).first(), Interrupted);
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  ProblemBuilder builder(2);
  BOOST_CHECK_THROW(builder.add_option({0, 2}), std::invalid_argument);
  BOOST_CHECK_THROW(builder.add_option({1, 1}), std::invalid_argument);
  BOOST_CHECK_THROW((void)Solver(builder.build()).first({.forced = {0}}), std::invalid_argument);
}

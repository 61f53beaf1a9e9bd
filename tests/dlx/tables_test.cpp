// Counting by dynamic programming, against brute force, the plain search and known counts.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <dlx/detail/counting.hpp>
#include <numeric>

#include "count/tables/table_count.hpp"
#include "cover_problems.hpp"
#include "cover_samples.hpp"

namespace dlx::test {
namespace {

/// Runs the tables for one order and shape, however poor they are.
struct ForcedTables {
  ForcedTables(const Problem& problem, const std::vector<Item>& order, TreeShape shape, std::size_t max_bytes)
      : items(summarise_items(Model::of(problem))) {
    JoinTree tree = plan_joins(Model::of(problem), items, order, shape, HUGE_VAL, SIZE_MAX, context).value();
    program = make_dynamic_program(Model::of(problem), items, std::move(tree), max_bytes, true, context);
    while (status == DynamicProgram::Status::running) status = program->advance(1000);
  }

  Limits limits;
  SearchContext context{limits};
  std::vector<ItemSummary> items;
  std::unique_ptr<DynamicProgram> program;
  DynamicProgram::Status status = DynamicProgram::Status::running;
};

std::vector<Solution> draw_from(DynamicProgram& program, std::size_t how_many) {
  std::vector<Solution> samples(how_many);
  std::mt19937_64 random;
  program.sample(how_many, random,
                 [&](std::size_t sample, Option option) { samples[sample].push_back(option); });
  for (Solution& sample : samples) std::ranges::sort(sample);
  return samples;
}

/// The problem without what is forced or impossible, as the tables get it.
std::optional<Problem> residual_of(const Problem& problem) {
  Solver solver(problem);
  const auto residual = detail::Counting::residual(solver, {}, 0);
  return residual && !residual->options.empty() ? std::optional(residual->problem) : std::nullopt;
}

Usage usage_by_tables(const Problem& problem) {
  const Limits limits;
  SearchContext context(limits);
  TableCount tables(problem, 1 << 28, true, context);
  tables.advance(1'000'000'000'000);
  BOOST_REQUIRE(tables.is_finished());
  return {tables.program().count(), tables.program().usage()};
}

/// Each step has two options of each of two colours. All steps must agree, on `width` items.
Problem wide_states(Item steps, Item width) {
  ProblemBuilder builder(steps, width);
  for (Item step = 0; step < steps; ++step) {
    for (Colour colour = 0; colour < 2; ++colour) {
      std::vector<Use> uses{step};
      for (Item link = 0; link < width; ++link) uses.emplace_back(steps + link, colour);
      builder.add_option(uses);
      builder.add_option(uses);
    }
  }
  return builder.build();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tables)

BOOST_AUTO_TEST_CASE(any_order_and_shape_agree_with_brute_force) {
  int solvable = 0;
  for (unsigned seed = 0; solvable < 1000; ++seed) {
    std::mt19937 random(seed);
    const auto problem = residual_of(seed % 2 == 0 ? random_problem(random, 2 + seed % 7, 12)
                                                   : random_narrow_problem(random, 3 + seed % 5, 11));
    if (!problem) continue;
    const std::vector<Solution> expected = brute_force(*problem);
    solvable += expected.empty() ? 0 : 1;
    std::vector<Item> order(problem->item_count());
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
    for (const TreeShape shape : {TreeShape::path, TreeShape::branching}) {
      BOOST_TEST_INFO_SCOPE("seed " << seed);
      const ForcedTables tables(*problem, order, shape, 1 << 20);
      BOOST_REQUIRE_EQUAL(tables.program->count(), expected.size());
      BOOST_REQUIRE(tables.program->usage() == usage_in(*problem, expected));
      if (expected.empty() || seed % 8 > 1) continue;
      const ForcedTables again(*problem, order, shape, 1 << 20);
      BOOST_REQUIRE(is_uniform(draw_from(*again.program, 40 * expected.size()), expected));
    }
  }
}

BOOST_AUTO_TEST_CASE(narrow_problems_agree_with_the_plain_search) {
  int solvable = 0;
  for (unsigned seed = 0; solvable < 200; ++seed) {
    std::mt19937 random(seed);
    const auto problem = residual_of(random_narrow_problem(random, 10 + seed % 12, 25 + seed % 15));
    constexpr std::uint64_t many = 5000;
    if (!problem || Solver(*problem).count_up_to(many) == many) continue;
    const std::vector<Solution> expected = solutions_of(Solver(*problem, {Search::links}));
    solvable += expected.empty() ? 0 : 1;
    const Usage usage = usage_by_tables(*problem);
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    BOOST_REQUIRE_EQUAL(usage.solutions, expected.size());
    BOOST_REQUIRE(usage.of_option == usage_in(*problem, expected));
  }
}

// Too many solutions to visit. The solver takes forced options and components out, and may slice what is
// left.
BOOST_AUTO_TEST_CASE(large_narrow_problems_agree_with_the_tables_of_the_whole) {
  int by_tables = 0;
  for (unsigned seed = 0; by_tables < 20; ++seed) {
    std::mt19937 random(seed);
    const auto problem = residual_of(random_narrow_problem(random, 40, 120));
    if (!problem) continue;
    const Usage expected = usage_by_tables(*problem);
    const Option forced = random() % problem->option_count();
    Solver solver(*problem);
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    BOOST_REQUIRE_EQUAL(solver.count(), expected.solutions);
    by_tables += solver.statistics().memo_hits > 0 ? 1 : 0;
    BOOST_REQUIRE_EQUAL(solver.count({{forced}}), expected.of_option[forced]);
    BOOST_REQUIRE(solver.usage().of_option == expected.of_option);
    const std::vector<Solution> samples = solver.sample(3, seed, {{forced}});
    BOOST_REQUIRE_EQUAL(samples.size(), expected.of_option[forced] == 0 ? 0U : 3U);
    for (const Solution& sample : samples) BOOST_REQUIRE(is_solution(*problem, {{forced}}, sample));
  }
}

BOOST_AUTO_TEST_CASE(the_order_of_a_problem_does_not_matter) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Solver square(problems::shuffled(problems::tilings(12, 12, {"##"}), seed), {.max_guesses = 2'000'000});
    BOOST_TEST(square.count() == 53'060'477'521'960'000ULL);
    Solver tree(problems::shuffled(problems::network_parts(2000, 0, 2, 1), seed), {.max_guesses = 1'000'000});
    BOOST_TEST(tree.count() == Solver(problems::network_parts(2000, 0, 2, 1)).count());
  }
}

// Two rows of n cells have the Fibonacci number F(n + 1) of tilings, and F(k + 1) F(n - k) have a domino
// across column k.
BOOST_AUTO_TEST_CASE(counts_and_usage_of_any_size_are_exact) {
  constexpr Item length = 700;
  std::vector<Count> fibonacci{0, 1};
  while (fibonacci.size() < length + 2) {
    fibonacci.push_back(Count(fibonacci.back()) += fibonacci[fibonacci.size() - 2]);
  }
  ProblemBuilder builder(2 * length);
  for (Item column = 0; column < length; ++column) builder.add_option({2 * column, 2 * column + 1});
  for (Item cell = 0; cell + 2 < 2 * length; ++cell) builder.add_option({cell, cell + 2});
  const Usage usage = Solver(builder.build()).usage();
  BOOST_TEST(usage.solutions == fibonacci[length + 1]);
  for (Item column = 0; column < length; ++column) {
    BOOST_REQUIRE_EQUAL(usage.of_option[column], Count(fibonacci[column + 1]) *= fibonacci[length - column]);
  }
}

BOOST_AUTO_TEST_CASE(states_of_any_width_are_counted) {
  for (const Item width : {20, 50, 100, 300}) {
    BOOST_TEST(Solver(wide_states(40, width), {.max_guesses = 1'000'000}).count() == 2ULL << 40);
  }
  // These states are too wide for tables, but one choice leaves nothing to remember.
  BOOST_TEST(Solver(wide_states(40, 500), {.max_guesses = 10'000'000}).count() == 2ULL << 40);
}

BOOST_AUTO_TEST_CASE(tables_that_cannot_all_be_kept_are_computed_again) {
  const Problem problem = problems::tilings(30, 8, {"##"});
  std::vector<Item> order(problem.item_count());
  std::iota(order.begin(), order.end(), 0);
  for (const TreeShape shape : {TreeShape::path, TreeShape::branching}) {
    const ForcedTables roomy(problem, order, shape, 1 << 24);
    const ForcedTables cramped(problem, order, shape, 1 << 15);
    BOOST_REQUIRE(cramped.status == DynamicProgram::Status::finished);
    BOOST_CHECK(cramped.program->usage() == roomy.program->usage());
    BOOST_TEST(cramped.context.spent() > roomy.context.spent());
    BOOST_CHECK(ForcedTables(problem, order, shape, 1 << 10).status == DynamicProgram::Status::out_of_memory);
  }
}

BOOST_AUTO_TEST_CASE(a_problem_too_wide_for_the_memory_is_sliced) {
  const Problem problem = problems::tilings(14, 14, {"##"});
  Solver roomy(problem);
  Solver cramped(problem, {.memo_bytes = 220'000});
  const Usage usage = roomy.usage();
  BOOST_CHECK(cramped.usage().of_option == usage.of_option);
  BOOST_TEST(cramped.count() == usage.solutions);
  BOOST_TEST(cramped.statistics().memo_hits > 0U);
  BOOST_TEST(cramped.statistics().nodes > roomy.statistics().nodes);
  BOOST_TEST(cramped.count({cramped.sample(1, 0).at(0)}) == 1);
}

BOOST_AUTO_TEST_CASE(an_interrupted_count_says_how_far_it_got) {
  Solver solver(problems::queens(13), {.max_guesses = 200'000});
  const auto is_part_way = [](const Interrupted& interrupted) {
    const auto [solutions, fraction] = interrupted.progress();
    return solutions > 1000 && solutions < 73'712 && fraction > 0.1 && fraction < 1;
  };
  BOOST_CHECK_EXCEPTION((void)solver.count(), Interrupted, is_part_way);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

// Compares the smallest repairs with known answers, and with brute force.
#include <boost/test/unit_test.hpp>
#include <chrono>
#include <dlx/sudoku/typo.hpp>
#include <map>

#include "brute_force.hpp"
#include "samples.hpp"

using namespace dlx::sudoku;
using namespace std::chrono_literals;
using Repair = std::vector<Change>;

namespace {

Grid random_solution(const Rules& rules, std::mt19937& random) {
  Solver solver(rules);
  for (Answers answers;;) {
    Puzzles seed{Grids(rules.cells())};
    seed.givens.push_back(Grid(rules.cells()));
    for (Digit digit = 1; digit <= 4; ++digit) seed.givens[0][random() % rules.cells()] = digit;
    solver.solve(seed, answers, 1);
    if (answers.outcomes[0].solutions == 1) return {answers.solutions[0].begin(), answers.solutions[0].end()};
  }
}

/// Keeps `clues` cells, and retypes `slips` of them: at random, or by swapping with the cell before.
Grid damaged(Grid grid, std::size_t clues, std::size_t slips, int size, std::mt19937& random) {
  const std::vector<int> cells = samples::shuffled_numbers(grid.size(), random);
  for (const int cell : std::span(cells).subspan(clues)) grid[cell] = blank;
  for (const int cell : std::span(cells).first(slips)) {
    if (cell > 0 && grid[cell - 1] != blank && random() % 3 == 0) {
      std::swap(grid[cell], grid[cell - 1]);
    } else {
      grid[cell] = random() % size + 1;
    }
  }
  return grid;
}

std::string describe(const Diagnosis& diagnosis) {
  std::string text(to_string(diagnosis.finding));
  for (std::size_t index = 0; index < diagnosis.repair_count(); ++index) {
    text += index > 0 ? " |" : "";
    for (const Change& change : diagnosis.repair(index)) {
      text += ' ' + std::to_string(change.cell) + ':' + std::to_string(change.from) + "->" +
              std::to_string(change.to);
    }
  }
  return text;
}

Diagnosis diagnose(const Grid& grid, const TypoOptions& options = {}, const Rules& rules = Rules()) {
  Puzzles puzzles{Grids(grid.size())};
  puzzles.givens.push_back(grid);
  std::vector<Diagnosis> diagnoses;
  TypoFinder(rules, options).diagnose(puzzles, diagnoses);
  return diagnoses.at(0);
}

std::string describe(std::string_view line, const TypoOptions& options = {}) {
  return describe(diagnose(samples::grid_of(line), options));
}

void compare_with_brute_force(const Rules& rules, std::size_t clues, int max_typos, int count) {
  std::mt19937 random(clues + rules.houses().size());
  Puzzles puzzles{Grids(rules.cells())};
  for (int made = 0; made < count; ++made) {
    const std::size_t slips = 1 + made % (max_typos + 1);
    puzzles.givens.push_back(damaged(random_solution(rules, random), clues, slips, rules.size(), random));
  }
  std::vector<Diagnosis> diagnoses;
  TypoFinder(rules, {.max_typos = max_typos}).diagnose(puzzles, diagnoses);
  samples::BruteForce brute_force(rules);
  for (int index = 0; index < count; ++index) {
    const Grid grid(puzzles.givens[index].begin(), puzzles.givens[index].end());
    BOOST_TEST_INFO(samples::text_of(grid));
    BOOST_REQUIRE_EQUAL(describe(diagnoses[index]), describe(brute_force.diagnose(grid, max_typos)));
  }
  BOOST_TEST(std::ranges::any_of(diagnoses, [](const Diagnosis& found) { return found.typos > 0; }));
}

/// Retypes a clue, or exchanges it with the clue or blank to its right or below it.
void make_slip(Grid& grid, int size, std::mt19937& random) {
  std::size_t cell = random() % grid.size();
  while (grid[cell] == blank) cell = random() % grid.size();
  const std::size_t other = cell + (random() % 2 == 0 ? 1 : size);
  if (other < grid.size() && random() % 3 > 0) return std::swap(grid[cell], grid[other]);
  grid[cell] = random() % size + 1;
}

/// With and without keys. Counts the findings, so that a test can show what it has met.
void compare_slips(const Rules& rules, Slips slips, std::size_t clues, int max_typos, int count,
                   std::map<Finding, int>& findings) {
  std::mt19937 random(clues + rules.houses().size());
  Puzzles puzzles{Grids(rules.cells())};
  Grids keys(rules.cells());
  for (int made = 0; made < count; ++made) {
    const Grid key = random_solution(rules, random);
    Grid grid = damaged(key, clues, 0, rules.size(), random);
    for (int slip = 0; slip < made % (max_typos + 2); ++slip) make_slip(grid, rules.size(), random);
    puzzles.givens.push_back(grid);
    keys.push_back(key);
  }
  TypoFinder finder(rules, {.max_typos = max_typos, .slips = slips});
  samples::BruteForce brute_force(rules, slips);
  std::vector<Diagnosis> diagnoses;
  for (const bool keyed : {false, true}) {
    keyed ? finder.diagnose(puzzles, keys, diagnoses) : finder.diagnose(puzzles, diagnoses);
    for (int index = 0; index < count; ++index) {
      const Grid grid(puzzles.givens[index].begin(), puzzles.givens[index].end());
      const Grid key = keyed ? Grid(keys[index].begin(), keys[index].end()) : Grid();
      const Diagnosis expected = brute_force.diagnose(grid, max_typos, key);
      BOOST_TEST_INFO(samples::text_of(grid) << ' ' << samples::text_of(key));
      BOOST_REQUIRE_EQUAL(describe(diagnoses[index]), describe(expected));
      BOOST_REQUIRE_EQUAL(diagnoses[index].typos, expected.typos);
      ++findings[expected.finding];
    }
  }
}

const std::vector<Rules>& tiny_rules() {
  static const std::vector<Rules> all{Rules(4), Rules(4, Variant::diagonal), Rules(4, Variant::windoku),
                                      Rules::jigsaw("aaabcabbccdbcddd")};
  return all;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(typo)

BOOST_AUTO_TEST_CASE(known_cases_hold_on_every_engine) {
  for (const Engine engine : {Engine::simd, Engine::dlx, Engine::backtrack}) {
    const TypoOptions options{.solver = {.engine = engine}};
    BOOST_TEST(describe(samples::puzzle, options) == "ok");
    BOOST_TEST(describe(std::string(81, '.'), options) == "multiple");
    BOOST_TEST(describe("4...1...6.1...2...3..8....7841..7.....71....3.3...9...1...4..8.7...36....6......9",
                        options) == "typo 0:4->2");
    BOOST_TEST(describe("....1...6.1...2...5..8....7841..7.....71....3.3...9...1...4..8.7...36....6......9",
                        options) == "ambiguous 14:2->3 | 14:2->4 | 18:5->3");
    BOOST_TEST(describe("218573946419672358356894127841367295927158463635429871193745682782936514564281739",
                        options) == "ambiguous 1:1->7 4:7->1 | 10:1->7 13:7->1");
  }
}

BOOST_AUTO_TEST_CASE(full_grids_agree_with_brute_force) {
  for (const Rules& rules : tiny_rules()) compare_with_brute_force(rules, 16, 4, 60);
  compare_with_brute_force(Rules(6), 36, 3, 12);
  compare_with_brute_force(Rules(6, Variant::diagonal), 36, 2, 30);
  compare_with_brute_force(Rules(), 81, 2, 12);
}

BOOST_AUTO_TEST_CASE(puzzles_agree_with_brute_force) {
  for (const Rules& rules : tiny_rules()) {
    for (const std::size_t clues : {4, 6, 11}) compare_with_brute_force(rules, clues, 3, 60);
  }
  compare_with_brute_force(Rules(6), 14, 2, 60);
  compare_with_brute_force(Rules(6, Variant::diagonal), 10, 2, 30);
  compare_with_brute_force(Rules(), 36, 1, 60);
  compare_with_brute_force(Rules(), 45, 2, 12);
  compare_with_brute_force(Rules(9, Variant::windoku), 34, 1, 20);
}

BOOST_AUTO_TEST_CASE(every_choice_of_slips_agrees_with_brute_force) {
  for (int choice = 1; choice < 8; ++choice) {
    const Slips slips{(choice & 1) != 0, (choice & 2) != 0, (choice & 4) != 0};
    std::map<Finding, int> findings;
    for (const Rules& rules : tiny_rules()) {
      for (const std::size_t clues : {3, 6, 11, 16}) compare_slips(rules, slips, clues, 3, 15, findings);
    }
    compare_slips(Rules(6), slips, 14, 2, 12, findings);
    compare_slips(Rules(6), slips, 36, 2, 12, findings);
    compare_slips(Rules(), slips, 38, 1, 12, findings);
    compare_slips(Rules(), slips, 81, 1, 12, findings);
    BOOST_TEST(findings.size() == 5U);  // All but `timeout`.
  }
}

BOOST_AUTO_TEST_CASE(slips_that_add_up_to_the_same_changes_are_one_repair) {
  // The square in the corner can be put right by two swaps across, or by two down.
  Puzzles puzzles = samples::batch_of({"2134124334214312"});
  const Puzzles keys = samples::batch_of({"1234214334214312"});
  const Rules rules = Rules::jigsaw("aaaabbbbccccdddd");
  std::vector<Diagnosis> diagnoses;
  TypoFinder(rules, {.slips = {.swap = true}}).diagnose(puzzles, keys.givens, diagnoses);
  BOOST_TEST(describe(diagnoses[0]) == "typo 0:2->1 1:1->2 4:1->2 5:2->1");
  BOOST_TEST(diagnoses[0].typos == 2U);
}

BOOST_AUTO_TEST_CASE(a_key_that_breaks_the_rules_gives_no_repair) {
  std::string key(samples::solution);
  key[4] = '2';
  std::vector<Diagnosis> diagnoses;
  const Puzzles puzzles = samples::batch_of({samples::puzzle});
  TypoFinder().diagnose(puzzles, samples::batch_of({key}).givens, diagnoses);
  BOOST_TEST(describe(diagnoses[0]) == "unrepairable");
  BOOST_CHECK_THROW(TypoFinder().diagnose(puzzles, Grids(), diagnoses), std::invalid_argument);
  BOOST_CHECK_THROW(TypoFinder().diagnose(puzzles, samples::batch_of({"1234"}).givens, diagnoses),
                    std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(any_tiny_grid_is_repaired_to_its_nearest_correct_grids) {
  std::vector<Grid> correct;
  std::mt19937 random(1);
  const Rules rules(4);
  while (correct.size() < 288) {
    const Grid grid = random_solution(rules, random);
    if (std::ranges::count(correct, grid) == 0) correct.push_back(grid);
  }
  for (int round = 0; round < 200; ++round) {
    const Grid grid = damaged(correct[round], 16, 16, 4, random);
    std::vector<Repair> repairs;
    for (const Grid& target : correct) {
      Repair& repair = repairs.emplace_back();
      for (Cell cell = 0; cell < 16; ++cell) {
        if (grid[cell] != target[cell]) repair.push_back({cell, grid[cell], target[cell]});
      }
    }
    std::ranges::sort(repairs);
    const std::size_t least = std::ranges::min(repairs, {}, &Repair::size).size();
    Repair expected;
    for (const Repair& repair : repairs) {
      if (repair.size() == least) expected.insert(expected.end(), repair.begin(), repair.end());
    }
    BOOST_REQUIRE(diagnose(grid, {.max_typos = 16}, rules).changes == expected);
  }
}

BOOST_AUTO_TEST_CASE(the_limit_defaults_to_three_cells_of_a_grid_and_one_of_a_puzzle) {
  std::string grid(samples::solution);
  grid[0] = grid[40] = grid[80] = '1';
  BOOST_TEST(describe(grid) == "typo 0:1->2 40:1->5 80:1->9");
  BOOST_TEST(describe(grid, {.max_typos = 2}) == "unrepairable");
  grid[15] = '9';
  BOOST_TEST(describe(grid) == "unrepairable");
  BOOST_TEST(describe(grid, {.max_typos = 4}) == "typo 0:1->2 15:9->3 40:1->5 80:1->9");

  grid = samples::solution;
  grid[0] = '1';
  BOOST_TEST(describe(grid, {.max_typos = 0}) == "unrepairable");
  grid[1] = '.';
  BOOST_TEST(describe(grid) == "typo 0:1->2");
  grid[40] = '1';
  BOOST_TEST(describe(grid) == "unrepairable");
  BOOST_CHECK_THROW(describe(grid, {.max_typos = -1}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_repair_respects_exclusions) {
  const std::string_view line =
      "....1...6.1...2...5..8....7841..7.....71....3.3...9...1...4..8.7...36....6......9";
  Puzzles puzzles = samples::batch_of({line, line});
  puzzles.exclusions = {{1, 14, 3}, {1, 14, 4}};
  std::vector<Diagnosis> diagnoses;
  TypoFinder().diagnose(puzzles, diagnoses);
  BOOST_TEST(diagnoses[0].repair_count() == 3U);
  BOOST_TEST(describe(diagnoses[1]) == "typo 18:5->3");
}

BOOST_AUTO_TEST_CASE(a_hopeless_search_times_out_or_stops) {
  std::mt19937 random(2);
  const Grid noise = damaged(Grid(81, 1), 81, 81, 9, random);
  const Grid crowded = samples::grid_of(std::string(18, '1') + std::string(63, '.'));
  std::stop_source stopped;
  stopped.request_stop();
  for (const Grid& grid : {noise, crowded}) {
    BOOST_TEST(describe(diagnose(grid, {81, {.timeout = 20ms}})) == "timeout");
    BOOST_TEST(describe(diagnose(grid, {81, {.engine = Engine::dlx, .timeout = 20ms}})) == "timeout");
    BOOST_TEST(describe(diagnose(grid, {81, {.stop = stopped.get_token()}})) == "timeout");
  }
  BOOST_TEST(describe(std::string(16, '1') + std::string(65, '.'), {.max_typos = 81}) == "unrepairable");

  const Diagnosis countless = diagnose(Grid(81, 1), {.max_typos = 81});
  BOOST_TEST(describe(countless) == "timeout");
  BOOST_TEST(countless.typos == 72U);
}

BOOST_AUTO_TEST_CASE(every_single_typo_of_a_full_grid_is_found) {
  for (const Rules& rules : {Rules(), Rules(6), Rules(9, Variant::diagonal)}) {
    Puzzles grids{Grids(rules.cells())};
    grids.givens.push_back(Grid(rules.cells()));
    Answers answers;
    Solver(rules).solve(grids, answers, 1);
    const GridView correct = answers.solutions[0];

    grids.givens.clear();
    std::vector<Change> expected;
    for (Cell cell = 0; cell != rules.cells(); ++cell) {
      for (Digit digit = 1; digit != rules.size() + 1; ++digit) {
        grids.givens.push_back(correct);
        grids.givens[expected.size()][cell] = digit;
        expected.push_back({cell, digit, correct[cell]});
      }
    }
    std::vector<Diagnosis> diagnoses;
    TypoFinder(rules).diagnose(grids, diagnoses);
    for (std::size_t index = 0; index < expected.size(); ++index) {
      const bool mistyped = expected[index].from != expected[index].to;
      BOOST_REQUIRE_EQUAL(to_string(diagnoses[index].finding), mistyped ? "typo" : "ok");
      BOOST_REQUIRE(diagnoses[index].changes == std::vector(mistyped ? 1 : 0, expected[index]));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

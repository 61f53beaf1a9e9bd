// Random mixes of rules against brute force, which knows only each rule's plain checker.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/exact_cover.hpp>
#include <dlx/sudoku/lister.hpp>
#include <dlx/sudoku/text.hpp>
#include <dlx/sudoku/typo.hpp>
#include <dlx/sudoku/variants.hpp>
#include <map>
#include <random>

using namespace dlx::sudoku;

namespace {

void complete_houses(const Rules& rules, Grid& grid, std::vector<Grid>& all) {
  const auto open = std::ranges::find(grid, blank);
  if (open == grid.end()) return all.push_back(grid);
  for (int digit = 1; digit <= rules.size(); ++digit) {
    const auto has_digit = [&](int house) {
      return std::ranges::any_of(rules.houses()[house], [&](Cell cell) { return grid[cell] == digit; });
    };
    if (std::ranges::any_of(rules.houses_of(open - grid.begin()), has_digit)) continue;
    *open = digit;
    complete_houses(rules, grid, all);
    *open = blank;
  }
}

/// A random walk, which may cross itself.
std::vector<Cell> random_line(std::mt19937& random, int size) {
  std::vector<Cell> cells;
  int row = static_cast<int>(random() % size);
  int column = static_cast<int>(random() % size);
  const int lengths = random() % 4 == 0 ? 7 : 3;
  for (auto left = 2 + random() % lengths; left > 0; --left) {
    cells.push_back(row * size + column);
    row = std::clamp(row + static_cast<int>(random() % 3) - 1, 0, size - 1);
    column = std::clamp(column + static_cast<int>(random() % 3) - 1, 0, size - 1);
  }
  return cells;
}

const std::vector<std::string> rule_names{"AllDifferent", "AntiConsecutive", "AntiKing",
                                          "AntiKnight",   "Arrow",           "BlackDot",
                                          "Cage",         "Diagonal",        "DisjointSets",
                                          "GreaterThan",  "LittleKiller",    "Palindrome",
                                          "Renban",       "StrictKropki",    "StrictXV",
                                          "Sum",          "Thermo",          "V",
                                          "Whisper",      "WhiteDot",        "X"};

Constraint random_constraint(std::mt19937& random, const std::string& name, int size) {
  if (name.starts_with("Anti") || name.starts_with("Strict") || name == "DisjointSets") return {name};
  if (name == "Diagonal") return {name, random() % 2 == 0 ? 1 : -1};
  Constraint constraint{name, 0, random_line(random, size)};
  if (name == "Whisper") constraint.number = static_cast<int>(random() % size);
  if (name == "Cage" || name == "Sum" || name == "LittleKiller") {
    constraint.number = static_cast<int>(random() % (constraint.cells.size() * size));
  }
  if (name == "LittleKiller") constraint.cells.resize(1);
  return constraint;
}

/// A few more rules. Most are kept by `witness`, so that there are solutions to count.
Rules with_random_rules(std::mt19937& random, Rules rules, const Grid& witness) {
  for (auto left = 1 + random() % 5; left > 0; --left) {
    const std::string& name = rule_names[random() % rule_names.size()];
    const bool may_break_witness = random() % 10 == 0;
    for (int tries = 0; tries < 30; ++tries) {
      try {
        const Rules more = rules.with({random_constraint(random, name, rules.size())});
        if (!may_break_witness && more.find_breach(witness)) continue;
        rules = more;
        break;
      } catch (const std::invalid_argument&) {
        continue;  // Such as a dot between cells that share no side.
      }
    }
  }
  return rules;
}

struct BasePuzzle {
  Rules rules;
  Puzzles clues{Grids(rules.cells())};
  std::vector<Grid> grids{};  ///< All that keep the houses and the clues.

  BasePuzzle(Rules layout, const std::string& givens) : rules(std::move(layout)) {
    Grid grid(rules.cells());
    std::ranges::transform(givens, grid.begin(), [](char given) { return given - '0'; });
    clues.givens.push_back(grid);
    complete_houses(rules, grid, grids);
  }
};

std::vector<Grid> listed(const Rules& rules, const Puzzles& clues, dlx::Search search) {
  std::vector<Grid> found;
  Lister(rules, {.search = search}).for_each(clues, 0, [&](GridView grid) {
    found.emplace_back(grid.begin(), grid.end());
    return true;
  });
  std::ranges::sort(found);
  return found;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(models)

BOOST_AUTO_TEST_CASE(random_mixes_of_rules_have_the_solutions_of_brute_force) {
  const BasePuzzle bases[]{{Rules(4), ""},
                           {Rules(4, Variant::latin), ""},
                           {Rules(4, Variant::diagonal), ""},
                           {Rules::jigsaw("aaabcabbccdbcddd"), ""},
                           {Rules(5, Variant::latin), "123452"},
                           {Rules(6), "1234564561232"}};
  std::map<std::string, int> uses;
  int solvable = 0;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    std::mt19937 random(seed);
    const BasePuzzle& base = bases[seed % std::size(bases)];
    const Rules rules = with_random_rules(random, base.rules, base.grids[random() % base.grids.size()]);
    std::vector<Grid> expected = base.grids;
    std::erase_if(expected, [&](const Grid& grid) { return rules.find_breach(grid).has_value(); });
    solvable += expected.empty() ? 0 : 1;
    for (const Constraint& constraint : rules.constraints()) ++uses[constraint.name];

    const std::string notation = to_notation(rules, base.clues.givens[0]);
    BOOST_TEST_CONTEXT(notation) {
      BOOST_REQUIRE(listed(rules, base.clues, dlx::Search::automatic) == expected);
      BOOST_REQUIRE(listed(rules, base.clues, dlx::Search::sparse) == expected);
      const VariantPuzzle again = read_variant(notation);
      BOOST_REQUIRE_EQUAL(Solver(again.rules).solve(again.clues.givens[0], 100'000).solutions,
                          expected.size());
      BOOST_REQUIRE_EQUAL(dlx::Solver(to_exact_cover(base.clues, 0, rules)).count(), expected.size());
    }
  }
  BOOST_TEST(solvable > 1000);
  for (const std::string& name : rule_names) BOOST_TEST(uses[name] > 10, name);
}

// The test above trusts the checkers, so each is tested here on a known grid.
BOOST_AUTO_TEST_CASE(each_checker_tells_a_kept_rule_from_a_broken_one) {
  const Grid grid = parse_grid("1234341221434321", Rules(4));
  const auto keeps = [&](const std::string& rule) {
    return !read_variant(".Shape~4x4." + rule).rules.find_breach(grid);
  };
  for (const char* rule :
       {"AllDifferent~R1C1~R2C2", "Arrow~R1C3~R1C2~R2C3", "BlackDot~R1C2~R2C2", "Cage~4~R1C1~R2C1",
        "Cage~2~R1C1~R1C1", "GreaterThan~R2C1~R1C1", "LittleKiller~5~R1C2", "LittleKiller~6~R2C1",
        "Palindrome~R1C1~R1C2~R2C3", "Renban~R1C2~R1C1~R2C1", "Sum~2~R1C1~R2C3", "Thermo~R1C1~R2C1~R2C2",
        "V~R1C2~R1C3", "Whisper~3~R2C2~R2C3", "WhiteDot~R1C1~R1C2", "DisjointSets"}) {
    BOOST_TEST(keeps(rule), rule);
  }
  for (const char* rule : {"AllDifferent~R1C1~R2C3",
                           "Arrow~R1C2~R1C3~R2C3",
                           "BlackDot~R1C2~R1C3",
                           "Cage~2~R1C1~R2C3",
                           "GreaterThan~R1C1~R2C1",
                           "LittleKiller~6~R1C2",
                           "Palindrome~R1C1~R1C2",
                           "Renban~R1C1~R2C1",
                           "Sum~3~R1C1~R2C3",
                           "Thermo~R2C1~R1C1",
                           "V~R1C1~R1C2",
                           "X~R1C1~R1C2",
                           "Whisper~3~R1C1~R2C1",
                           "WhiteDot~R1C1~R2C1",
                           "AntiKnight",
                           "AntiKing",
                           "AntiConsecutive",
                           "Diagonal~1",
                           "Diagonal~-1",
                           "StrictXV",
                           "StrictKropki"}) {
    BOOST_TEST(!keeps(rule), rule);
  }
}

BOOST_AUTO_TEST_CASE(an_engine_that_knows_only_houses_refuses_other_rules) {
  const Rules rules(9, Variant::anti_knight);
  BOOST_TEST(!rules.classic());
  BOOST_CHECK_THROW(Solver(rules, {.engine = Engine::simd}), std::invalid_argument);
  BOOST_CHECK_THROW(Solver(rules, {.engine = Engine::backtrack}), std::invalid_argument);
  const Answer answer = Solver(rules).solve(Grid(81));
  BOOST_TEST((answer.status == Status::multiple && !rules.find_breach(answer.solution)));
}

BOOST_AUTO_TEST_CASE(the_repairs_of_a_full_grid_lead_to_the_nearest_grids_that_keep_every_rule) {
  const BasePuzzle bases[]{
      {Rules(4), ""}, {Rules(4, Variant::latin), ""}, {Rules(4, Variant::latin | Variant::diagonal), ""}};
  constexpr std::size_t most = 5;
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const BasePuzzle& base = bases[seed % std::size(bases)];
    const Rules rules = with_random_rules(random, base.rules, base.grids[random() % base.grids.size()]);
    Puzzles typed{Grids(16)};
    typed.givens.push_back(base.grids[random() % base.grids.size()]);
    for (auto slips = random() % 3; slips > 0; --slips) typed.givens[0][random() % 16] = 1 + random() % 4;

    std::map<std::size_t, std::size_t> by_distance;
    for (const Grid& grid : base.grids) {
      std::size_t distance = 0;
      for (std::size_t cell = 0; cell < 16; ++cell) distance += grid[cell] != typed.givens[0][cell] ? 1 : 0;
      if (distance <= most && !rules.find_breach(grid)) ++by_distance[distance];
    }
    std::vector<Diagnosis> found;
    TypoFinder(rules, {.max_typos = most}).diagnose(typed, found);
    BOOST_TEST_CONTEXT(to_notation(rules, typed.givens[0])) {
      BOOST_REQUIRE_EQUAL(found[0].finding == Finding::unrepairable, by_distance.empty());
      if (by_distance.empty()) continue;
      const auto [distance, grids] = *by_distance.begin();
      BOOST_REQUIRE_EQUAL(found[0].typos, distance);
      BOOST_REQUIRE_EQUAL(found[0].repair_count(), distance == 0 ? 0 : grids);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

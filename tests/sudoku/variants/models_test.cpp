// Random mixes of rules against brute force, which knows only each rule's plain checker.
#include <algorithm>
#include <array>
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

const std::vector<std::string> rule_names{"AllDifferent",
                                          "AntiConsecutive",
                                          "AntiKing",
                                          "AntiKnight",
                                          "Arrow",
                                          "Between",
                                          "BlackDot",
                                          "Cage",
                                          "Diagonal",
                                          "Difference",
                                          "DisjointSets",
                                          "DoubleArrow",
                                          "Entropic",
                                          "Even",
                                          "GreaterThan",
                                          "Indexing",
                                          "LittleKiller",
                                          "Lockout",
                                          "Maximum",
                                          "Minimum",
                                          "Modular",
                                          "Odd",
                                          "Palindrome",
                                          "PillArrow",
                                          "Quad",
                                          "Ratio",
                                          "RegionSumLine",
                                          "Renban",
                                          "SameValues",
                                          "Sandwich",
                                          "Skyscraper",
                                          "StrictDifference",
                                          "StrictKropki",
                                          "StrictRatio",
                                          "StrictXV",
                                          "Sum",
                                          "Thermo",
                                          "V",
                                          "Whisper",
                                          "WhiteDot",
                                          "X",
                                          "XSum",
                                          "Zipper"};

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, name) > 0;
}

Constraint random_constraint(std::mt19937& random, const std::string& name, int size) {
  const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
  if (is_among(name, {"StrictDifference", "StrictRatio"})) return {name, 2 + below(size)};
  if (name.starts_with("Anti") || name.starts_with("Strict") || name == "DisjointSets") return {name};
  if (name == "Diagonal") return {name, below(2) == 0 ? 1 : -1};
  Constraint constraint{name, 0, random_line(random, size)};
  auto& [_, number, cells, digits] = constraint;
  if (is_among(name, {"Sandwich", "Skyscraper", "XSum"})) {
    cells = Rules(size, Variant::latin).houses()[below(size + size)];
    if (below(2) == 0) std::ranges::reverse(cells);
    number = below(name == "Skyscraper" ? size + 1 : size * (size + 1) / 2 + 1);
  }
  if (is_among(name, {"Whisper", "Lockout", "Modular", "Difference", "Ratio", "SameValues"})) {
    number = below(size + 1);
  }
  if (is_among(name, {"Cage", "Sum", "LittleKiller"})) number = below(cells.size() * size);
  if (name == "Indexing") number = std::array<int, 3>{'R', 'C', 'B'}[below(3)];
  if (name == "PillArrow") {
    number = below(4) == 0 ? 3 : 2;
    for (int more = number == 2 ? below(8) : 40; more > 0; --more) {
      cells.push_back(below(size) * size + below(size));
    }
  }
  if (is_among(name, {"LittleKiller", "Quad"})) cells.resize(1);
  for (int left = name == "Quad" ? below(5) : 0; left > 0; --left) digits.push_back(1 + below(size));
  return constraint;
}

/// A few more rules. Most are kept by `witness`, so that there are solutions to count.
Rules with_random_rules(std::mt19937& random, Rules rules, const Grid& witness) {
  for (auto left = 1 + random() % 5; left > 0; --left) {
    const std::string& name = rule_names[random() % rule_names.size()];
    const bool may_break_witness = random() % 10 == 0;
    for (int tries = 0; tries < 100; ++tries) {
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
  for (unsigned seed = 0; seed < 2000; ++seed) {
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
  BOOST_TEST(solvable > 1400);
  for (const std::string& name : rule_names) BOOST_TEST(uses[name] > 10, name);
}

// A large grid has too many cases for one item, and too many sets of digits to list, so other models apply.
BOOST_AUTO_TEST_CASE(the_models_for_large_grids_have_the_solutions_of_brute_force) {
  constexpr int size = 16;
  std::string givens;
  for (int cell = 0; cell < size * size; ++cell) {
    const int row = cell / size;
    const int digit = (row % 4 * 4 + row / 4 + cell) * 7 % size + 1;
    givens += static_cast<char>('0' + (row < 2 || cell % size < 2 ? 0 : digit));
  }
  const BasePuzzle base(Rules(size), givens);
  std::mt19937 random(1);
  for (const char* name : {"Between", "Lockout", "PillArrow", "Sandwich", "Skyscraper", "XSum"}) {
    for (int selective = 0; selective < 3;) {
      std::optional<Rules> rules;
      try {
        rules = base.rules.with({random_constraint(random, name, size)});
      } catch (const std::invalid_argument&) {
        continue;
      }
      std::vector<Grid> expected = base.grids;
      std::erase_if(expected, [&](const Grid& grid) { return rules->find_breach(grid).has_value(); });
      if (expected.empty() || expected.size() == base.grids.size()) continue;
      ++selective;
      BOOST_TEST_CONTEXT(to_notation(*rules, base.clues.givens[0])) {
        BOOST_REQUIRE(listed(*rules, base.clues, dlx::Search::automatic) == expected);
        BOOST_REQUIRE(listed(*rules, base.clues, dlx::Search::sparse) == expected);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_candidates_are_the_digits_of_the_solutions_of_brute_force) {
  const BasePuzzle bases[]{
      {Rules(4), ""}, {Rules(4), "12"}, {Rules(5, Variant::latin), "123452"}, {Rules(6), "1234564561232"}};
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const BasePuzzle& base = bases[seed % std::size(bases)];
    const Grid& witness = base.grids[random() % base.grids.size()];
    const Rules rules = seed % 3 == 0 ? base.rules : with_random_rules(random, base.rules, witness);
    Puzzles clues = base.clues;
    for (auto left = random() % 4; left > 0; --left) {
      const auto cell = static_cast<Cell>(random() % witness.size());
      clues.givens[0][cell] = witness[cell];
    }
    if (seed % 5 == 0) clues.exclusions.push_back({0, 15, 2});
    std::vector<std::uint32_t> expected(rules.cells());
    for (const Grid& grid : base.grids) {
      if (!puzzle_at(clues, 0).allows(grid) || rules.find_breach(grid)) continue;
      for (std::size_t cell = 0; cell < grid.size(); ++cell) expected[cell] |= 1U << (grid[cell] - 1);
    }
    BOOST_REQUIRE_MESSAGE(Solver(rules).candidates(clues)[0].digits == expected,
                          to_notation(rules, clues.givens[0], clues.exclusions));
  }
}

BOOST_AUTO_TEST_CASE(the_repairs_of_a_number_in_a_rule_are_those_of_brute_force) {
  const BasePuzzle base(Rules(4), "");
  const std::string names[]{"Cage",       "Sum",  "LittleKiller", "Sandwich",
                            "Skyscraper", "XSum", "Difference",   "Ratio"};
  std::size_t repairs = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const Grid& witness = base.grids[random() % base.grids.size()];
    std::vector<Constraint> constraints;
    while (constraints.size() < 6) {
      const Constraint next = random_constraint(random, names[random() % std::size(names)], 4);
      try {
        const bool is_wrong = base.rules.with({next}).find_breach(witness).has_value();
        if (is_wrong == constraints.empty() && next.number > 0) constraints.push_back(next);
      } catch (const std::invalid_argument&) {
        continue;
      }
    }
    std::vector<std::pair<int, int>> expected;
    for (Constraint& constraint : constraints) {
      const int from = constraint.number;
      for (constraint.number = constraint.name == "Cage" ? 1 : 0; constraint.number <= 36;
           ++constraint.number) {
        const Rules trial = base.rules.with(constraints);
        const auto fits = [&](const Grid& grid) { return !trial.find_breach(grid); };
        if (constraint.number != from && std::ranges::count_if(base.grids, fits) == 1) {
          expected.emplace_back(from, constraint.number);
        }
      }
      constraint.number = from;
    }
    const Rules rules = base.rules.with(constraints);
    const std::vector<RuleChange> changes = find_rule_typos(rules, puzzle_at(base.clues, 0)).value();
    std::vector<std::pair<int, int>> found(changes.size());
    std::ranges::transform(changes, found.begin(),
                           [](const RuleChange& change) { return std::pair(change.from, change.to); });
    BOOST_REQUIRE_MESSAGE(found == expected, to_notation(rules, Grid(16)));
    repairs += found.size();
  }
  BOOST_TEST(repairs > 50U);
}

// The tests above trust the checkers, so each is tested here on a known grid.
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

BOOST_AUTO_TEST_CASE(a_small_change_to_a_kept_rule_breaks_it) {
  // 1 2 3 4
  // 3 4 1 2
  // 2 1 4 3
  // 4 3 2 1
  const Grid grid = parse_grid("1234341221434321", Rules(4));
  const auto keeps = [&](const std::string& rule) {
    return !read_variant(".Shape~4x4." + rule).rules.find_breach(grid);
  };
  const std::pair<const char*, const char*> kept_and_broken[]{
      {"Odd~R1C1~R1C3", "Odd~R1C1~R1C2"},
      {"Even~R1C2~R1C4", "Even~R1C2~R1C3"},
      {"Maximum~R1C3~R1C4", "Maximum~R1C3"},
      {"Minimum~R2C3~R2C4", "Minimum~R2C4"},
      {"Quad~R1C2~1~4", "Quad~R1C2~1~1"},
      {"SameValues~2~R1C1~R1C2~R2C4~R2C3", "SameValues~2~R1C1~R2C3~R1C2~R3C2"},
      {"Indexing~C~R1C2~R2C1", "Indexing~R~R1C2"},
      {"Indexing~B~R1C1~R1C3", "Indexing~R~R1C1~R1C3"},
      {"Sandwich~5~R1", "Sandwich~5~R2"},
      {"Skyscraper~R1~4~1", "Skyscraper~R1~1~4"},
      {"XSum~R2~8~3", "XSum~R2~3~8"},
      {"Between~R1C1~R1C2~R1C3", "Between~R1C1~R2C3~R1C3"},
      {"Lockout~1~R1C2~R1C1~R2C1", "Lockout~2~R1C2~R1C1~R2C1"},
      {"Lockout~1~R1C2~R2C2~R1C3", "Lockout~1~R1C2~R2C1~R1C3"},
      {"RegionSumLine~R1C1~R1C2~R1C3", "RegionSumLine~R1C2~R1C3"},
      {"Entropic~R1C1~R1C2~R2C2~R2C3", "Entropic~R1C1~R1C2~R1C3"},
      {"Modular~3~R1C1~R1C2~R1C3~R1C4", "Modular~2~R1C1~R2C1"},
      {"Zipper~R1C1~R1C2~R1C3~R1C4", "Zipper~R1C1~R1C2~R1C3"},
      {"DoubleArrow~R1C1~R1C2~R1C3~R1C4", "DoubleArrow~R1C1~R1C2~R1C3"},
      {"PillArrow~2~R1C2~R1C1~R2C2~R3C3~R1C4", "PillArrow~2~R1C1~R1C2~R2C2~R3C3~R1C3"},
      {"Difference~3~R2C2~R2C3", "Difference~2~R2C2~R2C3"},
      {"Ratio~4~R2C2~R2C3", "Ratio~3~R2C2~R2C3"},
      {"StrictDifference~4", "StrictDifference~3"},
      {"StrictRatio~5", "StrictRatio~4"}};
  for (const auto& [kept, broken] : kept_and_broken) {
    BOOST_TEST((keeps(kept) && !keeps(broken)), kept << " and " << broken);
  }
}

BOOST_AUTO_TEST_CASE(a_rule_that_the_clues_break_is_named_with_its_cells) {
  const std::pair<const char*, const char*> cases[]{
      {".Cage~9~R1C1~R1C2.Cage~6~R4C4~R4C5.~R4C4_5~R4C5_3", "the clues break a rule: cage 6 at r4c4 r4c5"},
      {".Cage~30~R1C1~R1C2", "a rule can never hold: cage 30 at r1c1 r1c2"},
      {".Thermo~R1C1~R1C2~R1C3.~R1C1_8_9", "the clues break a rule: thermo at r1c1 r1c2 r1c3"},
      {".AntiConsecutive.~R1C1_1~R5C5_5~R5C6_6", "the clues break a rule: anti-consecutive at r5c5 r5c6"},
      {".StrictXV.~R5C5_4~R5C6_6", "the clues break a rule: strict-xv at r5c5 r5c6"},
      {".Quad~R1C1~1~2.~R1C1_3~R1C2_4~R2C1_5", "the clues break a rule: quad 1 2 at r1c1 r1c2 r2c1 r2c2"},
      {".Shape~4x4.XSum~R1~~5.~R1C4_1", "the clues break a rule: x-sum 5 at r1c4 r1c3 r1c2 r1c1"},
      {".AntiKing.~R1C1_1~R1C9_1", ""},
      {".Cage~3~R1C1~R1C2.Cage~3~R1C3~R1C4", ""}};
  for (const auto& [text, message] : cases) {
    const VariantPuzzle puzzle = read_variant(text);
    BOOST_TEST(describe_breach(puzzle.rules, puzzle_at(puzzle.clues, 0)) == message);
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

// Sizes, variants and pencil marks, in every command.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(rules_command, Shell)

BOOST_AUTO_TEST_CASE(flags_give_the_rules_and_symbols) {
  BOOST_TEST(run("dlx solve --symbols WORD", ".ORDR.WOOW.RDRO.").out == "WORDRDWOOWDRDROW\n");
  BOOST_TEST(run("dlx solve --variant diagonal", "1234341221434321").out == "invalid\n");
  BOOST_TEST(run("dlx solve --regions aaaabbbbccccdddd", "123423413412412.").out == "1234234134124123\n");
  const std::string tall = "123456345612561234214365436521652143";
  BOOST_TEST(run("dlx solve --box 3x2", tall).out == tall + '\n');
  BOOST_TEST(run("dlx solve", tall).out == "invalid\n");
  BOOST_TEST(run("dlx solve", "1234523451345124512351234").code == 2);
  BOOST_TEST(run("dlx solve --size 7", puzzle).code == 2);
  BOOST_TEST(has(run("dlx solve --size 6 --box 2x2", puzzle).err, "--box is for grids of size 4"));
}

BOOST_AUTO_TEST_CASE(variants_combine_until_none_cancels_them) {
  const auto count = [&](const std::string& flags) {
    return run("dlx count " + flags, std::string(16, '.')).out;
  };
  BOOST_TEST(count("--variant diagonal") == "48\n");
  BOOST_TEST(count("--variant windoku") == "168\n");
  BOOST_TEST(count("--variant windoku --variant none") == "288\n");
  const std::string both = " --variant diagonal --variant windoku";
  const std::string grid = run("dlx solve --first" + both, empty_grid).out;
  BOOST_TEST(run("dlx solve --variant diagonal", grid).out == grid);
  BOOST_TEST(run("dlx solve --variant windoku", grid).out == grid);
}

BOOST_AUTO_TEST_CASE(no_command_stalls_on_a_sparse_unsolvable_puzzle) {
  const std::string stall =
      ".76384............................3........6........4.................7........8.";
  BOOST_TEST(run("dlx solve --timeout 10", stall).out == "unsolvable\n");
  BOOST_TEST(run("dlx count --timeout 10", stall).out == "0\n");
  BOOST_TEST(run("dlx check --timeout 10", stall).out == "unsolvable\n");
  BOOST_TEST(run("dlx typo --timeout 10", stall).out == "unrepairable\n");
}

BOOST_AUTO_TEST_CASE(every_command_obeys_pencil_marks) {
  std::string marks;
  for (const char cell : two_solutions) {
    marks += cell == '.' ? "123456789" : with(".........", cell - '1', cell);
  }
  marks[9] = '.';  // r1c2 is not 1, which rules out the other solution.
  BOOST_TEST(run("dlx count", marks).out == "1\n");
  BOOST_TEST(run("dlx typo", marks).out == "ok\n");
  BOOST_TEST(run("dlx solve --all", marks).out == solution + '\n');
  BOOST_TEST(run("dlx export | dlx cover --count", marks).out == "1\n");
}

BOOST_AUTO_TEST_CASE(every_size_and_variant_is_solved_counted_checked_and_corrected) {
  const std::string jigsaw = "--regions aaabbbaacbbdaccbddccedddceeeffeeffff";
  std::vector<std::pair<int, std::string>> kinds{{6, "--box 3x2"},
                                                 {6, jigsaw},
                                                 {9, "--variant diagonal"},
                                                 {9, "--variant windoku"},
                                                 {5, "--regions aaabbaacbbdcccbddceeddeee"}};
  for (const int size : {4, 6, 8, 10, 12, 14, 15, 16}) {
    kinds.emplace_back(size, "--size " + std::to_string(size));
  }
  for (const auto& kind : kinds) {
    BOOST_TEST_INFO_SCOPE(kind.second);
    const std::size_t cells = kind.first * kind.first;
    const auto dlx = [&](const std::string& command, const std::string& input) {
      return run("dlx " + command + " --format line " + kind.second, input).out;
    };
    const std::string grid = dlx("solve --first", std::string(cells, '.')).substr(0, cells);
    BOOST_REQUIRE_EQUAL(grid.size(), cells);
    const std::string clues = with(grid, cells - 1, '.');
    const std::string mistyped = with(grid, 0, grid[1]);
    const std::string slip = std::string("r1c1 ") + grid[1] + "->" + grid[0];
    const std::string row = clues + ',';
    BOOST_TEST(dlx("solve --all", clues) == grid + '\n');
    BOOST_TEST(dlx("count --limit 3", lines({clues, std::string(cells, '.')})) == "1\n3+\n");
    BOOST_TEST(dlx("typo", lines({grid, mistyped, with(clues, 0, grid[1])})) ==
               lines({"ok", "typo " + slip, "typo " + slip}));
    BOOST_TEST(dlx("check", lines({"puzzle,solution", row + grid, row + mistyped})) ==
               lines({"ok", "wrong-solution " + slip}));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

// The commands rate and explain, and generating to a rating.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

// Sudoku Explainer rates it 3.2.
const std::string needs_an_x_wing =
    "7..3.......2.......13.24..5...6...8...7.....69..81.743....6..14.8.4..........5.2.";

/// Nine characters for each cell, with all its candidates or only its given.
std::string as_candidates(const std::string& givens) {
  std::string marks;
  for (const char given : givens) {
    for (char digit = '1'; digit <= '9'; ++digit) marks += given == '.' || given == digit ? digit : '.';
  }
  return marks;
}

std::size_t cell_named(const std::string& name) { return (name.at(1) - '1') * 9 + (name.at(3) - '1'); }

}  // namespace

BOOST_FIXTURE_TEST_SUITE(difficulty_commands, Shell)

BOOST_AUTO_TEST_CASE(rate_gives_each_record_a_rating_or_its_status) {
  const RunResult ran = run("dlx rate", lines({needs_an_x_wing, two_solutions, unsolvable, clashing,
                                               puzzle.substr(1), with(solution, 0, '.'), solution}));
  BOOST_TEST(ran.out == lines({"3.2 x-wing", "multiple", "unsolvable", "invalid", "malformed",
                               "1.0 full-house", "0.0 none"}));
  BOOST_TEST(ran.code == 1);
  BOOST_TEST(has(ran.err, ":2: the puzzle has more than one solution"));
  BOOST_TEST(has(ran.err,
                 "\nGrades\n  easy                         2  66.67%\n"
                 "  hard                         1  33.33%\n"));
  BOOST_TEST(has(ran.err, "\n  3.2                          1  33.33%  ###"));
}

BOOST_AUTO_TEST_CASE(a_lower_bound_is_marked_and_exits_with_0) {
  const RunResult rated = run("dlx rate", needs_nested_chains);
  BOOST_TEST((rated.code == 0 && rated.out.starts_with("9.") && rated.out.ends_with("+ nested-chains\n")));
  BOOST_TEST(has(rated.err, "only a lower bound"));
  BOOST_TEST(run("dlx explain", needs_nested_chains).out.ends_with("go no further.\nRating: " + rated.out));
}

BOOST_AUTO_TEST_CASE(tables_and_objects_gain_fields) {
  const std::string table = lines({"id,puzzle", "a," + needs_an_x_wing, "b," + two_solutions});
  BOOST_TEST(run("dlx rate", table).out ==
             lines({"id,puzzle,dlx_status,dlx_rating,dlx_technique,dlx_grade,dlx_rating_exact",
                    "a," + needs_an_x_wing + ",unique,3.2,x-wing,hard,true",
                    "b," + two_solutions + ",multiple,,,,"}));
  BOOST_TEST(
      run("dlx rate --format jsonl", needs_an_x_wing).out ==
      R"({"puzzle":")" + needs_an_x_wing +
          R"(","dlx_status":"unique","dlx_rating":3.2,"dlx_technique":"x-wing","dlx_grade":"hard","dlx_rating_exact":true})" +
          '\n');
  BOOST_TEST(run("dlx explain | dlx rate --format line", table).out == "3.2 x-wing\nmultiple\n");
}

BOOST_AUTO_TEST_CASE(explain_names_each_house_by_its_shape) {
  for (const auto& [flags, name] :
       {std::pair("--variant diagonal", "the diagonal from r1c9 to r9c1"),
        std::pair("--variant windoku", "the window from r2c2 to r4c4"),
        std::pair("--size 4 --regions aaababbbcccdcddd", "the region that holds r1c4")}) {
    const std::string command =
        std::string("dlx generate -n 20 --seed 1 ") + flags + " | dlx explain " + flags;
    BOOST_TEST(has(run(command).out, name), name);
  }
}

BOOST_AUTO_TEST_CASE(explain_numbers_its_steps_in_the_files_symbols) {
  BOOST_TEST(
      run("dlx explain --symbols WXYZ", "WXY.YZWXXWZYZYX.").out ==
      lines({"1. full-house (1.0): In row 1, only Z is missing, so r1c4 is Z.",
             "2. full-house (1.0): In row 4, only W is missing, so r4c4 is W.", "Rating: 1.0 full-house"}));
  const RunResult refused = run("dlx explain", two_solutions);
  BOOST_TEST((refused.code == 1 && refused.out == "multiple\n"));
}

BOOST_AUTO_TEST_CASE(the_trace_solves_the_puzzle) {
  const auto record = nlohmann::json::parse(run("dlx explain --format jsonl", needs_an_x_wing).out);
  const std::string answer = run("dlx solve", needs_an_x_wing).out.substr(0, 81);
  std::string grid = needs_an_x_wing;
  double hardest = 0;
  std::size_t eliminations = 0;
  for (const auto& step : record.at("dlx_steps")) {
    for (const auto& mark : step.at("place")) {
      grid.at(cell_named(mark.at("cell"))) = static_cast<char>('0' + mark.at("digit").get<int>());
    }
    for (const auto& mark : step.at("eliminate")) {
      BOOST_TEST(answer.at(cell_named(mark.at("cell"))) - '0' != mark.at("digit").get<int>());
      ++eliminations;
    }
    BOOST_TEST((step.size() == 6U && cell_named(step.at("because").at(0)) < 81U));
    BOOST_TEST((step.at("technique").is_string() && step.at("text").is_string()));
    hardest = std::max(hardest, step.at("rating").get<double>());
  }
  BOOST_TEST(grid == answer);
  BOOST_TEST((hardest == 3.2 && record.at("dlx_rating") == 3.2 && eliminations > 0U));
}

BOOST_AUTO_TEST_CASE(next_ends_with_the_first_placement) {
  const auto steps_of = [&](const std::string& flag, const std::string& grid) {
    return nlohmann::json::parse(run("dlx explain --format jsonl " + flag, grid).out).at("dlx_steps");
  };
  // Fill in what comes before the first elimination, so that the hint needs several steps.
  std::string half_solved = needs_an_x_wing;
  for (const auto& step : steps_of("", needs_an_x_wing)) {
    if (step.at("place").empty()) break;
    const auto& mark = step.at("place").at(0);
    half_solved.at(cell_named(mark.at("cell"))) = static_cast<char>('0' + mark.at("digit").get<int>());
  }
  const auto hint = steps_of("--next", half_solved);
  const auto all = steps_of("", half_solved);
  BOOST_REQUIRE(hint.size() > 1 && hint.size() < all.size());
  for (std::size_t index = 0; index < hint.size(); ++index) {
    BOOST_TEST(hint[index] == all[index]);
    BOOST_TEST(hint[index].at("place").empty() == (index + 1 < hint.size()));
  }
}

BOOST_AUTO_TEST_CASE(pencil_marks_count) {
  std::string marks = as_candidates(two_solutions);
  BOOST_TEST(run("dlx rate --format line", marks).out == "multiple\n");
  marks[9] = '.';  // r1c2 is not 1.
  BOOST_TEST(has(run("dlx explain --format line", marks).out, "so r1c2 is 7."));
}

BOOST_AUTO_TEST_CASE(limits_are_kept) {
  const RunResult late = run("dlx rate --timeout 0.000001", needs_nested_chains);
  BOOST_TEST((late.code == 1 && late.out == "timeout\n"));
  const RunResult large = run("dlx rate $FORMATS/read/size25-AY.txt");
  BOOST_TEST((large.code == 2 && large.out.empty() && has(large.err, "up to 16x16")));
}

BOOST_AUTO_TEST_CASE(threads_change_nothing) {
  const RunResult ran = run(R"(set -e; dlx generate --seed 0 -n 150 >p
    for command in rate explain; do dlx $command -j1 p >one; dlx $command -j4 p | cmp - one; done
    dlx generate -n 100 --seed 0 --grade hard -j1 >one; dlx generate -n 100 --seed 0 --grade hard -j4 | cmp - one)");
  BOOST_TEST(ran.code == 0, ran.err);
}

BOOST_AUTO_TEST_CASE(generate_meets_a_grade_a_rating_and_a_range_of_clues) {
  for (const std::string grade : {"easy", "medium", "hard", "diabolical"}) {
    BOOST_TEST(
        run("dlx generate --seed 0 -n 20 --grade " + grade + " | dlx rate --format csv | cut -d, -f5 | uniq")
            .out == "dlx_grade\n" + grade + '\n');
  }
  BOOST_TEST(run("dlx generate --seed 0 -n 50 --rating 2.6..2.8 | dlx rate | sort -u").out ==
             "2.6 pointing\n2.8 claiming\n");
  BOOST_TEST(run("dlx generate --seed 0 -n 5 --rating 4.2 | dlx rate | uniq").out == "4.2 xy-wing\n");
  BOOST_TEST(
      run("dlx generate --seed 0 -n 50 --clues 30..32 | tr -d . | awk '{ print length }' | sort -u").out ==
      "30\n31\n32\n");
}

BOOST_AUTO_TEST_CASE(generate_refuses_what_it_cannot_do) {
  const auto refused = [&](const std::string& flags, const std::string& message) {
    return is_refused("dlx generate --seed 0 " + flags, message);
  };
  for (const std::string range : {"3..2", "2..", "2-3", "nan", "2,6"}) {
    BOOST_TEST(refused("--rating " + range, "such as 2.6..4.4"));
  }
  BOOST_TEST(refused("--clues 26.5", "such as 26..30"));
  BOOST_TEST(refused("--rating 3 --grade hard", "not both"));
  BOOST_TEST(refused("--size 4 --clues 15 --grade hard", "could not reach that rating"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

// MPS and OR-Library files mean what they mean to a solver of integer programs, or are refused.
#include <algorithm>
#include <bit>
#include <boost/test/unit_test.hpp>
#include <map>
#include <sstream>

#include "cover_samples.hpp"

namespace dlx::test {
namespace {

using ReadForm = ParsedProblem (*)(std::istream&);

/// Each solution's columns, with its objective.
using Listing = std::map<std::string, std::string>;

ParsedProblem read_with(ReadForm read, std::string text) {
  std::ranges::replace(text, '/', '\n');
  std::istringstream in(text);
  return read(in);
}

Listing listing_of(const ParsedProblem& parsed) {
  Listing listing;
  for (const PricedSolution& solution : Solver(parsed.problem).cheapest(1000)) {
    std::string names;
    for (const Option option : solution.options) {
      if (option < parsed.problem.option_count() - parsed.added_options) {
        names += parsed.option_lines[option] + ';';
      }
    }
    BOOST_REQUIRE(listing.emplace(names, parsed.objective(solution.cost)).second);
  }
  return listing;
}

std::string refusal_of(ReadForm read, const std::string& text) {
  try {
    read_with(read, text);
  } catch (const ParseError& error) {
    return std::to_string(error.line()) + ": " + error.what();
  }
  return "accepted";
}

/// A random model with every kind of row, bound and sign, and its solutions by the definition.
struct RandomModel {
  explicit RandomModel(unsigned seed) : random(seed), maximise(below(2) == 0), constant(below(5) - 2) {
    for (int row = below(4); row > 0; --row) add_row("r" + std::to_string(row));
    for (int column = 0; column < columns; ++column) add_column(column);
  }

  int below(int bound) { return static_cast<int>(random() % static_cast<unsigned>(bound)); }

  void add_row(const std::string& name) {
    const char type = "ELG"[below(3)];
    const int sign = below(4) == 0 ? -1 : 1;
    const int halves = sign * (below(3) == 0 ? below(7) - 1 : 2);
    Constraint row{name, sign, static_cast<unsigned>(below(1 << columns)), type == 'L' ? -99 : halves,
                   type == 'G' ? 99 : halves};
    rows_text += std::string(" ") + type + ' ' + name + '/';
    sides_text += " rhs " + name + ' ' + std::to_string(halves * 5) + "e-1/";
    if (below(3) == 0) {
      const int range = below(5) - 2;
      ranges_text += ' ' + name + ' ' + std::to_string(range) + '/';
      const bool down = type == 'L' || (type == 'E' && range < 0);
      (down ? row.low_halves : row.high_halves) = halves + (down ? -2 : 2) * std::abs(range);
    }
    rows.push_back(row);
  }

  void add_column(int column) {
    const std::string name = " x" + std::to_string(column) + ' ';
    costs.push_back(below(21) - 10);
    columns_text += name + "cost " + std::to_string(costs.back()) + '/';
    for (const Constraint& row : rows) {
      if ((row.members >> column & 1) != 0) {
        columns_text += name + row.name + ' ' + std::to_string(row.sign) + '/';
      }
    }
    const int kind = below(12);
    bounds_text += kind < 2 ? " FX b" + name + std::to_string(kind) + '/' : " BV b" + name + '/';
    if (kind < 2) (kind == 0 ? zeros : ones) |= 1U << column;
  }

  [[nodiscard]] std::string text() const {
    return std::string("NAME/OBJSENSE/ ") + (maximise ? "MAX" : "MIN") + "/ROWS/ N cost/" + rows_text +
           "COLUMNS/" + columns_text + "RHS/ rhs cost " + std::to_string(-constant) + '/' + sides_text +
           "RANGES/" + ranges_text + "BOUNDS/" + bounds_text + "ENDATA/";
  }

  [[nodiscard]] Listing solutions() const {
    Listing listing;
    for (unsigned chosen = 0; chosen < 1U << columns; ++chosen) {
      const auto holds = [&](const Constraint& row) {
        const int halves = 2 * row.sign * std::popcount(row.members & chosen);
        return row.low_halves <= halves && halves <= row.high_halves;
      };
      if ((chosen & zeros) != 0 || (~chosen & ones) != 0 || !std::ranges::all_of(rows, holds)) continue;
      std::string names;
      int objective = constant;
      for (int column = 0; column < columns; ++column) {
        if ((chosen >> column & 1) == 0) continue;
        names += 'x' + std::to_string(column) + ';';
        objective += costs[column];
      }
      listing[names] = std::to_string(objective);
    }
    return listing;
  }

  struct Constraint {
    std::string name;
    int sign;
    unsigned members;
    int low_halves;
    int high_halves;
  };

  static constexpr int columns = 5;
  std::mt19937 random;
  bool maximise;
  int constant;
  std::vector<Constraint> rows;
  std::vector<int> costs;
  unsigned zeros = 0;
  unsigned ones = 0;
  std::string rows_text, columns_text, sides_text, ranges_text, bounds_text;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(mps)

BOOST_AUTO_TEST_CASE(random_models_keep_their_solutions_and_their_best) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    const RandomModel model(seed);
    const ParsedProblem parsed = read_with(read_mps, model.text());
    const Listing expected = model.solutions();
    BOOST_REQUIRE_MESSAGE(listing_of(parsed) == expected, model.text());
    for (const PricedSolution& best : Solver(parsed.problem).cheapest(1)) {
      const int sign = model.maximise ? -1 : 1;
      const auto beats = [&](const auto& other) {
        return sign * std::stoi(other.second) < sign * std::stoi(parsed.objective(best.cost));
      };
      BOOST_REQUIRE_MESSAGE(std::ranges::none_of(expected, beats), model.text());
    }
  }
}

BOOST_AUTO_TEST_CASE(damaged_files_are_read_or_refused) {
  constexpr std::string_view noise = " /0129.e-+*xNEL";
  int accepted = 0;
  for (unsigned seed = 0; seed < 2000; ++seed) {
    RandomModel model(seed);
    const bool orlib = seed % 4 == 0;
    std::string text = orlib ? "3 3/10 2 1 3/2.5 1 2/-4 3 1 2 3/" : model.text();
    const auto at = static_cast<std::size_t>(model.below(static_cast<int>(text.size())));
    text.replace(at, model.below(3), model.below(3), noise[model.below(noise.size())]);
    try {
      listing_of(read_with(orlib ? read_orlib : read_mps, text));
      ++accepted;
    } catch (const ParseError& error) {
      const auto lines = static_cast<std::size_t>(std::ranges::count(text, '/') + 1);
      BOOST_REQUIRE_MESSAGE(error.line() >= 1 && error.line() <= lines, text);
    }
  }
  BOOST_TEST((accepted > 200 && accepted < 1800));
}

BOOST_AUTO_TEST_CASE(the_fixed_form_has_spaces_in_names_and_decimals_are_exact) {
  const ParsedProblem parsed = read_with(read_mps,
                                         "* A comment.\r/"
                                         "NAME          TWO LEGS\r/"
                                         "ROWS/"
                                         " N  COST/"
                                         " E  LEG 1/"
                                         " E  LEG 2/"
                                         "COLUMNS/"
                                         "    MARKER                 'MARKER'                 'INTORG'/"
                                         "    CREW A    COST                .1   LEG 1               1./"
                                         "    CREW B    COST             2D-01   LEG 2           1.0000/"
                                         "    BOTH      COST           +1.25E1   LEG 1                1/"
                                         "    BOTH      LEG 2                1/"
                                         "RHS/"
                                         "              LEG 1                1   LEG 2                1/"
                                         "ENDATA");
  BOOST_CHECK(listing_of(parsed) == (Listing{{"CREW A;CREW B;", "0.3"}, {"BOTH;", "12.5"}}));
  BOOST_TEST(parsed.problem.name(1) == "LEG 2");
}

BOOST_AUTO_TEST_CASE(what_is_not_exact_cover_is_refused_with_its_line) {
  const std::string head = "ROWS/ N c/ G r/COLUMNS/ m 'MARKER' 'INTORG'/";
  const std::pair<std::string, std::string> cases[] = {
      {head + " x r 2/ENDATA", "6: column 'x' has the coefficient '2' in row 'r'"},
      {head + " x r 1/ y r -1/ENDATA", "7: column 'y' has the coefficient '-1'"},
      {head + " x r 1 r 1/ENDATA", "6: column 'x' is in row 'r' twice"},
      {head + " x r 1/ y r 1/ x c 1/ENDATA", "8: the entries of column 'x' are not together"},
      {head + " x s 1/ENDATA", "6: unknown row 's'"},
      {head + " x r 1,5/ENDATA", "6: '1,5' is not a number"},
      {head + " x r 1/BOUNDS/ UP b x 2/ENDATA", "8: column 'x' may be more than 1"},
      {head + " x r 1/BOUNDS/ MI b x/ENDATA", "8: column 'x' may be negative"},
      {head + " x r 1/BOUNDS/ SC b x 1/ENDATA", "8: a bound of type 'SC'"},
      {head + " m 'MARKER' 'INTEND'/ x r 1/ENDATA", "7: column 'x' is not marked as an integer"},
      {head + " x r 1/RHS/ a r 1/ b c 1/ENDATA", "9: 'b' starts a second set"},
      {head + " x c 1e-15/ y c 1e5/ENDATA",
       "7: this cost does not fit in 64 bits with the 15 decimal places of line 6"},
      {head + " x r 1/QUADOBJ/ x x 1/ENDATA", "7: 'QUADOBJ' is not a section"},
      {head + " x r 1", "6: the input ends without ENDATA"},
      {head + "ENDATA/QMATRIX", "7: 'QMATRIX' follows ENDATA"},
      {"", "1: the input ends without ENDATA"}};
  for (const auto& [text, start] : cases) {
    BOOST_TEST(refusal_of(read_mps, text).substr(0, start.size()) == start);
  }
}

BOOST_AUTO_TEST_CASE(the_sense_may_stand_in_a_comment_as_pulp_writes_it) {
  const auto best = [](const std::string& head) {
    const ParsedProblem parsed = read_with(
        read_mps,
        head + "ROWS/ N c/ E r/COLUMNS/ x c 1 r 1/ y c 5 r 1/RHS/ s r 1/BOUNDS/ BV b x/ BV b y/ENDATA");
    return parsed.objective(Solver(parsed.problem).cheapest(1).at(0).cost);
  };
  BOOST_TEST(best("*SENSE:Maximize/NAME m/") == "5");
  BOOST_TEST(best("*SENSE:Minimize/NAME m/") == "1");
  BOOST_TEST(best("*SENSE:Maximize/OBJSENSE MIN/") == "1");
}

BOOST_AUTO_TEST_CASE(a_star_or_a_dollar_may_begin_a_name_or_a_comment) {
  const ParsedProblem free =
      read_with(read_mps,
                "ROWS/ * The rows./ N c $ cost/ E $r/ L *s/COLUMNS/ *m 'MARKER' 'INTORG'/"
                " *x c 1 $r 1 $ c 9/ * gone c 5 $r 1/ *the next costs more/"
                " $y c 2 $r 1/ * c 3 $r 1/ * *s 1 $note/*z c 4 $r 1/"
                "RHS/ $r 1/ *s 1/BOUNDS/ UP b $y 1 $ at most/ENDATA");
  BOOST_CHECK(listing_of(free) == (Listing{{"*x;", "1"}, {"$y;", "2"}, {"*;", "3"}}));
  const ParsedProblem fixed = read_with(read_mps,
                                        "ROWS/"
                                        " N  COST      $ A comment that runs over the ends of the fields./"
                                        " E  LEG 1/"
                                        "COLUMNS/"
                                        "   * So does this one, which is indented./"
                                        "    MARKER                 'MARKER'                 'INTORG'/"
                                        "    *CREW A   LEG 1                1   $ LEG 1 is the only one./"
                                        "RHS/"
                                        "              LEG 1                1/"
                                        "ENDATA");
  BOOST_CHECK(listing_of(fixed) == (Listing{{"*CREW A;", "0"}}));
}

BOOST_AUTO_TEST_CASE(text_after_the_end_is_skipped_with_a_warning_unless_it_is_a_section) {
  const std::string model = "ROWS/ N c/ E r/COLUMNS/ x r 1/RHS/ r 1/ENDATA/";
  BOOST_TEST(read_with(read_mps, model + "* A comment./").warnings.empty());
  BOOST_TEST(read_with(read_mps, model + "IMPORTANCES/ x 2/").warnings.at(0).line == 9U);
  BOOST_TEST(refusal_of(read_mps, model + "notes/" + model).starts_with("10: 'ROWS' follows ENDATA"));
}

BOOST_AUTO_TEST_CASE(a_continuous_column_is_read_only_if_a_row_makes_it_whole) {
  const auto model = [](const std::string& slack, const std::string& sides) {
    return "ROWS/ N c/ E r/COLUMNS/ x c 2 r 1/" + slack + "RHS/" + sides + "BOUNDS/ BV x/ENDATA";
  };
  BOOST_CHECK(listing_of(read_with(read_mps, model(" s r 1/", " r 1/"))) ==
              (Listing{{"x;", "2"}, {"s;", "0"}}));
  for (const std::string& text : {model(" s r 1/ t r 1/", " r 1/"), model(" s r 1/", " r 0.5/"),
                                  model(" s r 1/", " r 0.5/RANGES/ r 1/")}) {
    BOOST_TEST(refusal_of(read_mps, text).starts_with("6: column 's' is not marked as an integer"), text);
  }
  BOOST_TEST(refusal_of(read_mps, model(" s r 1/", " r 2/")).starts_with("6: column 's' may be more than 1"));
}

BOOST_AUTO_TEST_CASE(costs_that_are_printed_doubles_lose_their_noise_and_others_are_exact) {
  const auto costs_of = [](const std::string& first, const std::string& second) {
    const ParsedProblem parsed = read_with(read_orlib, "1 2/" + first + " 1 1/" + second + " 1 1");
    return parsed.objective(parsed.problem.cost(0)) + ' ' + parsed.objective(parsed.problem.cost(1));
  };
  BOOST_TEST(costs_of("0.10000000000000001", "250.5") == "0.1 250.5");
  BOOST_TEST(costs_of("9.949999999999999", "0.1") == "9.95 0.1");
  BOOST_TEST(costs_of("1.000000000000000056e-01", "1152921504606846976") == "0.1 1152921504606846976");
  BOOST_TEST(costs_of("0.10000000000000001", "0.1") == "0.10000000000000001 0.1");
  BOOST_TEST(costs_of("1.00000000000000001", "1") == "1.00000000000000001 1");
}

BOOST_AUTO_TEST_CASE(costs_that_do_not_fit_leave_the_solutions_known) {
  const Listing expected{{"1e-15 1 1;", "0"}, {"-1e5 1 1;", "0"}};
  BOOST_CHECK_EXCEPTION(read_with(read_orlib, "1 2/1e-15 1 1/-1e5 1 1"), CostError,
                        [&](const CostError& error) {
                          return error.line() == 3 && listing_of(error.without_costs()) == expected;
                        });
}

BOOST_AUTO_TEST_CASE(set_covering_is_not_taken_for_partitioning) {
  // The same numbers make a covering file or a partitioning one, and only the line ends tell which.
  BOOST_TEST(refusal_of(read_orlib, "2 2/1 1/1 2/1 2/").starts_with("1: this seems to be set covering"));
  BOOST_TEST(listing_of(read_with(read_orlib, "2 2/1 1 1/2 1 2/")).size() == 1U);
  BOOST_TEST(refusal_of(read_orlib, "1 3/5 6 7/2/1 3/").starts_with("1: this seems to be set covering"));
}

BOOST_AUTO_TEST_CASE(both_layouts_of_set_covering_let_a_row_be_covered_twice) {
  const Listing expected{
      {"3 2 1 2;4 2 2 3;", "7"}, {"3 2 1 2;4 2 2 3;9 1 3;", "16"}, {"3 2 1 2;9 1 3;", "12"}};
  BOOST_CHECK(listing_of(read_with(read_rail, "3 3/3 2 1 2/4 2 2 3/9 1 3/")) == expected);
  BOOST_CHECK(listing_of(read_with(read_scp, "3 3/3 4 9/1/1/2/2 1/2 2 3/")) == expected);
  BOOST_TEST(refusal_of(read_rail, "3 3/3 4 9/1/1/2/2 1/2 2 3/").find("its format is scp") !=
             std::string::npos);
  BOOST_TEST(refusal_of(read_scp, "3 3/3 2 1 2/4 2 2 3/9 1 3/").starts_with("1: this file seems to list"));
  BOOST_TEST(refusal_of(read_scp, "2 2/5 1 1/2 1 2/").starts_with("1: this file seems to list"));
  BOOST_TEST(refusal_of(read_scp, "1 2/3 4/2/1 1/").starts_with("4: column 1 is repeated in a row"));
  BOOST_TEST(refusal_of(read_scp, "1 2/3 4/1/3/") == "4: '3': a column must be a whole number from 1 to 2");
  BOOST_TEST(refusal_of(read_scp, "2 2/3 4/1/2/").starts_with("4: the input ends before a row's number"));
}

BOOST_AUTO_TEST_CASE(orlib_columns_may_span_lines) {
  BOOST_CHECK(listing_of(read_with(read_orlib, " 3 3/ 10 2 1/ 3/ 2.5 1 2 -4 3/1 2 3/")) ==
              (Listing{{"10 2 1 3;2.5 1 2;", "12.5"}, {"-4 3 1 2 3;", "-4"}}));
  BOOST_TEST(refusal_of(read_orlib, "2 1/5 1 3") == "2: '3': a row must be a whole number from 1 to 2");
  BOOST_TEST(refusal_of(read_orlib, "2 1/5 2 1 1").starts_with("2: row 1 is repeated in a column"));
  BOOST_TEST(refusal_of(read_orlib, "2 2/5 2 1 2").starts_with("2: the input ends before a column's cost"));
  BOOST_TEST(refusal_of(read_orlib, "2 1/5 2 1 2/7").starts_with("3: '7' follows the last column"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

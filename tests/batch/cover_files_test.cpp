// `dlx cover` on files as modelling tools write them, and on input beyond its limits.
#include <boost/test/unit_test.hpp>

#include "cover_samples.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(cover_files, Shell)

BOOST_AUTO_TEST_CASE(mps_files_have_their_least_costs) {
  const std::pair<std::string, std::string> cases[]{{"star-column", "3"},    {"after-endata", "3"},
                                                    {"dollar-comment", "3"}, {"pyomo-tenth", "2.1"},
                                                    {"pyomo-zero", "0"},     {"negative-costs", "-2"}};
  for (const auto& [name, cost] : cases) {
    const RunResult ran = run("dlx cover --cheapest 1 '" DLX_COVER_SAMPLES "'/" + name + ".mps");
    BOOST_TEST((ran.code == 0 && has(ran.err, "costing " + cost + ' ')), name + ran.err);
  }
}

BOOST_AUTO_TEST_CASE(a_set_covering_file_is_named_as_such) {
  const RunResult ran = run("dlx cover --from orlib '" DLX_COVER_SAMPLES "/covering-rows.txt'");
  BOOST_TEST((ran.code == 2 && has(ran.err, "set covering")), ran.err);
}

BOOST_AUTO_TEST_CASE(the_same_columns_are_partitioning_or_covering_as_the_flag_says) {
  write("p.txt", "3 3\n3 2 1 2\n4 2 2 3\n9 1 3\n");
  const RunResult ran = run("dlx cover --from orlib p.txt --cheapest 1");
  BOOST_TEST((has(ran.err, "costing 12") && has(ran.err, "set partitioning") && has(ran.err, "--from rail")),
             ran.err);
  BOOST_TEST(run("dlx cover --from rail p.txt --cheapest 1").out == "3 2 1 2\n4 2 2 3\n");
}

BOOST_AUTO_TEST_CASE(only_a_search_by_cost_needs_costs_that_fit) {
  write("p.txt", "1 2\n0.33333333333333331 1 1\n250000 1 1\n");
  BOOST_TEST(run("dlx cover --from orlib p.txt --count").out == "2\n");
  const RunResult ran = run("dlx cover --from orlib p.txt --cheapest 1");
  BOOST_TEST((ran.code == 2 && ran.out.empty() && has(ran.err, "p.txt:3: this cost does not fit")), ran.err);
}

BOOST_AUTO_TEST_CASE(an_endless_line_is_refused_in_every_form) {
  for (const std::string form : {"dlx", "matrix", "orlib", "mps"}) {
    const RunResult ran = run("{ echo 1; tr '\\0' 1 </dev/zero; } | dlx cover --from " + form);
    BOOST_TEST((ran.code == 2 && has(ran.err, "<stdin>:2: this line is longer than the limit of 256 MiB")),
               ran.err);
  }
}

BOOST_AUTO_TEST_CASE(the_limit_is_on_a_line_and_not_on_the_file) {
  write("comment", '|' + std::string(1 << 20, '-') + '\n');
  BOOST_TEST(run("{ echo a; yes comment | head -260 | xargs cat; echo a; } | dlx cover --count").out ==
             "1\n");
}

BOOST_AUTO_TEST_CASE(an_estimate_says_when_no_probe_found_a_solution) {
  write("p.dlx", to_text(pigeons(20)));
  BOOST_TEST(
      has(run("dlx cover p.dlx --estimate --probes 10").out, "\nsolutions unknown: no probe found one"));
  BOOST_TEST(has(run("dlx cover p.dlx --estimate --probes 10 --format jsonl").out,
                 R"("solutions":null,"solutions_error":null})"));
  BOOST_TEST(has(run("dlx cover --estimate", "a b c\na b\nb c\n").out, "\nsolutions 0 +- 0\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

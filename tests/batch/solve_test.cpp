// dlx solve and dlx typo as whole commands: statuses, messages and exit codes.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(solve_command, Shell)

BOOST_AUTO_TEST_CASE(every_sample_file_gives_its_expected_output) {
  const Ran ran = run(R"(
    for file in "$FORMS"/read/* "$FORMS"/refuse/*; do
      [[ $file == *.expected ]] && continue
      cmp <(dlx solve --format line "$file") "${file%.*}.expected" && echo -n .
    done
    cd "$FORMS/reference"
    for name in boxed python-list; do dlx solve $name.txt | cmp - $name.expected && echo -n .; done
    cmp <(dlx typo --format line typos.txt) typos.expected && echo -n .)");
  BOOST_TEST(ran.out == std::string(32, '.'));
}

BOOST_AUTO_TEST_CASE(each_status_on_each_engine) {
  const std::string input =
      puzzle + '\n' + clashing + '\n' + std::string(79, '.') + "77\n" + unsolvable + '\n' + solution;
  const std::string expected = solution + "\ninvalid\ninvalid\nunsolvable\n" + solution + '\n';
  for (const std::string engine : {"auto", "simd", "dlx", "backtrack"}) {
    const Ran ran = run("dlx solve --engine " + engine, input);
    BOOST_TEST(ran.out == expected);
    BOOST_TEST(has(ran.err, "<stdin>:2: givens clash: 1 is at both r1c1 and r1c5\n"));
    BOOST_TEST(ran.code == 1);
  }
}

BOOST_AUTO_TEST_CASE(several_solutions_are_a_fault_unless_the_first_will_do) {
  for (const std::string& input : {two_solutions, std::string(81, '.')}) {
    const Ran ran = run("dlx solve", input);
    BOOST_TEST(ran.out.substr(81) == " multiple\n");
    BOOST_TEST(ran.code == 1);
    BOOST_TEST(run("dlx typo", ran.out.substr(0, 81)).out == "ok\n");
    BOOST_TEST(run("dlx solve --first | wc -c", input).out == "82\n");
    BOOST_TEST(run("dlx solve --first", input).code == 0);
  }
}

BOOST_AUTO_TEST_CASE(a_cell_without_candidates_is_not_a_blank) {
  BOOST_TEST(run("dlx solve", "........." + repeated("123456789", 80)).out == "unsolvable\n");
}

BOOST_AUTO_TEST_CASE(a_damaged_first_line_is_no_title) {
  write("p.txt", "My puzzles\n" + puzzle.substr(0, 80) + "\r\n\n# note\n" + puzzle + "\nend\n");
  const Ran ran = run("dlx solve -q p.txt");
  BOOST_TEST(ran.out == "malformed\n" + solution + "\nmalformed\n");
  BOOST_TEST(ran.err.starts_with("p.txt:2: the puzzle has 80 cells, not 81\np.txt:6: "));
  BOOST_TEST(run("dlx solve", puzzle.substr(0, 80)).out == "malformed\n");
}

BOOST_AUTO_TEST_CASE(messages_stop_at_twenty_and_keep_their_line_numbers) {
  write("p.txt", repeated(repeated(puzzle + '\n', 999) + "oops\n", 25));
  for (const std::string source : {"dlx solve -j3 - <p.txt", "cat p.txt | dlx solve -j3"}) {
    const Ran ran = run(source);
    BOOST_TEST((ran.out == repeated(repeated(solution + '\n', 999) + "malformed\n", 25)));
    BOOST_TEST(has(ran.err, "<stdin>:20000: "));
    BOOST_TEST(!has(ran.err, "<stdin>:21000: "));
    BOOST_TEST(has(ran.err, "... and 5 more\n25,000 records in "));
    BOOST_TEST(ran.err.ends_with(": 24,975 unique, 25 malformed\n"));
  }
}

BOOST_AUTO_TEST_CASE(output_is_the_same_at_any_thread_count_and_on_any_instruction_set) {
  std::string input;
  for (std::size_t index = 0; index < 6000; ++index) {
    std::string changed = puzzle;
    changed[index * 7 % 81] = ".123456789?"[index % 11];
    input += changed + '\n';
  }
  write("p.txt", input);
  const Ran ran = run(R"(
    { for threads in 1 2 7; do dlx solve -qj$threads p.txt 2>err | cksum; cksum <err; done
      for set in $(dlx --version | sed -n 's/.*offer: //p'); do DLX_SIMD=$set dlx solve p.txt | cksum; done
    } | sort -u | wc -l)");
  BOOST_TEST(ran.out == "2\n");
}

BOOST_AUTO_TEST_CASE(running_out_of_time_is_not_unsolvable) {
  const Ran ran = run("dlx solve --engine backtrack --timeout 0.02", slow_puzzle + '\n' + solution);
  BOOST_TEST(ran.out == "timeout\n" + solution + '\n');
  for (const std::string engine : {"simd", "dlx"}) {
    BOOST_TEST(
        run("dlx count --limit 1000000000000 --timeout 0.02 --engine " + engine, std::string(81, '.')).out ==
        "timeout\n");
  }
  BOOST_TEST(ran.code == 1);
}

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

BOOST_AUTO_TEST_CASE(typo_words) {
  const Ran ran =
      run("dlx typo", solution + '\n' + puzzle + '\n' + mistyped_grid + '\n' + two_solutions + "\n?\n");
  BOOST_TEST(ran.out == "ok\nok\ntypo r1c1 9->2\nmultiple\nmalformed\n");
  BOOST_TEST(ran.code == 1);
  BOOST_TEST(run("dlx typo --max-typos 0", mistyped_grid).out == "unrepairable\n");
  BOOST_TEST(run("dlx typo --format csv", mistyped_grid).out ==
             "puzzle,dlx_status,dlx_repairs\n" + mistyped_grid + ",typo,r1c1 9->2\n");
}

BOOST_AUTO_TEST_CASE(fix_changes_only_the_wrong_cells) {
  const auto table = [](const std::string& grid) {
    return "Grids, 2026\nid;\"grid\";note\n# checked\n1;\"" + grid + "\";\"a;\nb\"\n2;short;\n\n3;" +
           solution + ";\n";
  };
  write("t.csv", table(mistyped_grid));
  BOOST_TEST(run("dlx typo --fix t.csv -o t.csv").code == 1);
  BOOST_TEST(read("t.csv") == table(solution));

  const Ran arrays =
      run(R"(dlx typo --fix "$FORMS/reference/typos.txt" -o f && dlx typo f --format line | uniq &&
                            { cmp -l f "$FORMS/reference/typos.txt" 2>&1 | grep -c '^ *[0-9]'; })");
  BOOST_TEST(arrays.out == "ok\n5\n");
  BOOST_TEST(run("dlx solve --format grid | sed '2s/2/9/' | dlx typo --fix", puzzle).out ==
             run("dlx solve --format grid", puzzle).out);
  BOOST_TEST(run("dlx typo --fix --format jsonl", mistyped_grid).out ==
             "{\"puzzle\":\"" + solution + "\"}\n");
}

BOOST_AUTO_TEST_CASE(records_that_are_written_back_lose_no_field) {
  const std::string note = "\"a\r\nb\",";
  write("t.csv", "note,grid\r\n" + note + mistyped_grid + "\r\n" + note + solution + "\r\n");
  BOOST_TEST(run("dlx typo --fix t.csv").out == "note,grid\n" + repeated(note + solution + '\n', 2));
  BOOST_TEST(has(run("dlx dedup t.csv").out, note));
  const Ran mixed = run("dlx typo --fix - t.csv -o t.csv", puzzle);
  BOOST_TEST((mixed.code == 2 && has(mixed.err, "t.csv: it would lose its columns")));
}

BOOST_AUTO_TEST_CASE(notes_say_what_a_run_did_not_do) {
  write("t.csv", "puzzle,answer\n" + puzzle + ',' + mistyped_grid);
  BOOST_TEST(has(run("dlx typo t.csv").err, "--column answer"));
  BOOST_TEST(!has(run("dlx typo t.csv --column answer").err, "--column"));
  BOOST_TEST(has(run("dlx solve t.csv -o out.jsonl.gz").err, "add --format jsonl"));
  BOOST_TEST(!has(run("dlx solve t.csv -o out.csv").err, "--format"));
}

BOOST_AUTO_TEST_CASE(usage_errors_suggest_a_remedy) {
  const auto refused = [&](const std::string& command, const std::string& message) {
    const Ran ran = run(command, puzzle);
    return ran.code == 2 && ran.out.empty() && has(ran.err, message);
  };
  BOOST_TEST(refused("dlx", "Commands:"));
  BOOST_TEST(refused("dlx slove", "did you mean 'solve'?"));
  BOOST_TEST(refused("dlx solve --fromat=line", "did you mean '--format'?"));
  BOOST_TEST(refused("dlx solve --thr 2", "did you mean '--threads'?"));
  BOOST_TEST(refused("dlx solve --format json", "did you mean 'jsonl'?"));
  BOOST_TEST(refused("dlx solve --threads=-1", "whole number"));
  BOOST_TEST(refused("dlx solve --timeout nan", "above 0"));
  BOOST_TEST(refused("dlx solve -o --first", "needs a value"));
  BOOST_TEST(refused("dlx solve --engine simd --variant diagonal --format csv", "simd"));
  BOOST_TEST(refused("DLX_SIMD=abacus dlx solve", "DLX_SIMD"));
}

BOOST_AUTO_TEST_CASE(each_help_page_is_short_and_has_examples) {
  const Ran ran = run(R"(
    for command in $(dlx --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
      dlx $command --help >page && grep -q '^  .*dlx '$command page && (($(wc -l <page) <= 56 && $(wc -L <page) <= 80)) ||
        echo "$command" >&2
      echo $command
    done)");
  BOOST_TEST(has(ran.out, "solve\ntypo\n"));
  BOOST_TEST(ran.err == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

// Compression, pipes, signals and everything that can go wrong around a run.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(failure, Shell)

BOOST_AUTO_TEST_CASE(compressed_files_are_read_whole_or_refused) {
  write("p.txt", repeated(puzzle + '\n' + solution + '\n', 1500));
  for (const std::string name : {"s.gz", "s.zst", "s.xz", "s.bz2", "s.zip"}) {
    BOOST_TEST_CONTEXT(name) {
      BOOST_TEST(run("dlx solve p.txt -o " + name).code == 0);
      const std::string packed = read(name);
      BOOST_TEST(packed.size() < 10000U);
      BOOST_TEST(run("dlx solve " + name + " | uniq -c").out == "   3000 " + solution + '\n');
      BOOST_TEST(run("cat | dlx solve | uniq -c", packed).out == "   3000 " + solution + '\n');
      for (const std::size_t size : {std::size_t{8}, packed.size() / 2, packed.size() - 1}) {
        BOOST_TEST(run("dlx solve", packed.substr(0, size)).code == 2);
      }
      std::string flipped = packed;
      flipped[packed.size() / 2] ^= 4;
      BOOST_TEST(run("dlx solve", flipped).code == 2);
    }
  }
}

BOOST_AUTO_TEST_CASE(gzip_members_join) {
  BOOST_TEST(run("gzip >a.gz; cat a.gz a.gz | dlx solve", puzzle + '\n').out == repeated(solution + '\n', 2));
  BOOST_TEST(run("head -c -1 a.gz | dlx solve").code == 2);
}

BOOST_AUTO_TEST_CASE(input_without_a_record_is_an_error) {
  for (const std::string input : {"", "\n# none\n", "hello\n", "quizzes,solutions\n"}) {
    BOOST_TEST(run("dlx solve", input).code == 2);
  }
  BOOST_TEST(has(run("iconv -t utf-16 | dlx solve", puzzle).err, "UTF-16"));
  BOOST_TEST(has(run("iconv -t utf-16be | dlx solve", puzzle).err, "UTF-16"));
  BOOST_TEST(has(run("cat >p; tar cz p | dlx solve", puzzle).err, "tar archive"));
  BOOST_TEST(has(run("dlx solve .").err, "directory"));
}

BOOST_AUTO_TEST_CASE(an_overlong_line_is_one_malformed_record) {
  write("p.txt", puzzle + '\n' + std::string(3 << 20, '1') + "\r\n" + puzzle + "\n?");
  for (const std::string source : {"dlx solve <p.txt", "cat p.txt | dlx solve"}) {
    const RunResult ran = run(source);
    BOOST_TEST(ran.out == repeated(solution + "\nmalformed\n", 2));
    BOOST_TEST(ran.err.starts_with("<stdin>:2: the record is longer than 1 MiB\n<stdin>:4: "));
  }
  BOOST_TEST(run("dlx solve", std::string(5 << 20, '.')).out == "malformed\n");
  BOOST_TEST(run("dlx typo --fix p.txt -o p.txt").code == 2);
  BOOST_TEST(read("p.txt").size() > 3U << 20);
}

BOOST_AUTO_TEST_CASE(an_older_output_survives_a_failure) {
  write("p.txt", repeated(puzzle + '\n', 100));
  write("empty", "");
  write("out", "old");
  for (const std::string script : {"dlx solve p.txt missing -o out", "dlx solve p.txt empty -o out",
                                   "ulimit -f 1; dlx solve p.txt -o out", "dlx solve out -o ./out"}) {
    BOOST_TEST(run(script).code == 2, script);
    BOOST_TEST(run("cat out; ls -A").out == "oldempty\nout\np.txt\n", script);
  }
  BOOST_TEST(run("dlx solve p.txt >>p.txt").code == 2);
  BOOST_TEST(
      run("chmod 640 out; ln -s out link; dlx solve -o link; stat -c %a out; cat out", "x" + puzzle).out ==
      "640\nmalformed\n");
}

BOOST_AUTO_TEST_CASE(devices_and_pipes_are_written_directly) {
  const RunResult full = run("dlx solve -o /dev/full", puzzle);
  BOOST_TEST(full.code == 2);
  BOOST_TEST(has(full.err, "No space left"));
  BOOST_TEST(run("dlx solve >/dev/full", puzzle).code == 2);
  BOOST_TEST(run("mkfifo f; cat f & dlx solve -o f; wait; test -p f", puzzle).out == solution + '\n');
}

BOOST_AUTO_TEST_CASE(a_closed_standard_stream_corrupts_no_file) {
  BOOST_TEST(run("dlx solve -o out 2>&-; cat out", clashing).out == "invalid\n");
  BOOST_TEST(run("dlx solve >&-", puzzle).code == 2);
}

BOOST_AUTO_TEST_CASE(a_closed_pipe_ends_the_run_quietly) {
  const RunResult ran = run("yes " + puzzle + " 2>/dev/null | dlx solve | head -1");
  BOOST_TEST(ran.out == solution + '\n');
  BOOST_TEST(ran.err == "");
}

BOOST_AUTO_TEST_CASE(each_record_from_a_pipe_is_answered_at_once) {
  const std::string talk = R"sh(
    coproc dlx solve --format line
    say() { printf '%s\n' "$1" >&"${COPROC[1]}"; read -t 60 -r answer <&"${COPROC[0]}"; echo "$answer"; }
  )sh";
  BOOST_TEST(run(talk + "say " + puzzle.substr(1) + "; say " + puzzle + "; say '?'").out ==
             "malformed\n" + solution + "\nmalformed\n");
  for (const std::string file : {"reference/boxed.txt", "reference/python-list.txt", "read/sudocue.sdk"}) {
    const std::string answer = run("dlx solve --format line $FORMATS/" + file).out;
    const std::string twice = "for turn in 1 2; do say \"$(cat $FORMATS/" + file + ")\"; done";
    BOOST_TEST(run(talk + twice).out == answer + answer);
  }
}

BOOST_AUTO_TEST_CASE(progress_and_colour_appear_on_a_terminal_only) {
  write("p.txt", repeated(slow_puzzle + '\n', 4));
  write("grid.txt", mistyped_grid);
  const auto on_terminal = [&](const std::string& command) {
    return run("script -qec '" + command + "' /dev/null").out;
  };
  const std::string slow = "dlx solve -j1 --engine backtrack --timeout 0.06 p.txt";
  BOOST_TEST(has(on_terminal(slow), " left"));
  BOOST_TEST(!has(on_terminal(slow + " -q"), "records"));
  BOOST_TEST(!has(run(slow).err, "\r"));
  BOOST_TEST(has(on_terminal("NO_COLOR= dlx typo --format grid grid.txt"), "\x1B[1;7;31m9"));
  BOOST_TEST(!has(on_terminal("NO_COLOR=1 dlx typo -q --format grid grid.txt"), "\x1B"));
  BOOST_TEST(has(on_terminal("dlx solve"), "Usage: dlx solve"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

// Where output goes, under whatever name, and what becomes of the file that was there.
#include <unistd.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <random>
#include <thread>

#include "pipeline/io/output.hpp"
#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(output, Shell)

BOOST_AUTO_TEST_CASE(a_descriptor_is_shared_under_any_name) {
  write("p", puzzle);
  BOOST_TEST(run("ln -s /dev/stdout link; ln -s /dev/fd fds").code == 0);
  for (const std::string name : {"/dev/stdout", "/dev/stderr", "/dev/fd/1", "/dev/fd/7", "/proc/self/fd/2",
                                 "/dev//fd/./1", "link", "fds/7"}) {
    const std::string script = "(echo a; dlx solve -q p -o " + name + "; echo b) >f 2>&1 7>&1; cat f";
    BOOST_TEST(run(script).out == lines({"a", solution, "b"}), name);
  }
  BOOST_TEST(run("dlx solve p -o /dev/fd/99").code == 2);
}

BOOST_AUTO_TEST_CASE(a_link_stays_a_link) {
  const RunResult ran =
      run("mkdir sub; ln -s ../second sub/first; ln -s sub/new second; dlx solve -o sub/first; "
          "test -L sub/first -a -L second && cat sub/new",
          puzzle);
  BOOST_TEST(ran.out == solution + '\n');
  BOOST_TEST(run("ln -s loop loop; dlx solve -o loop; echo $?; test -L loop && echo link", puzzle).out ==
             "2\nlink\n");
  BOOST_TEST(has(run("ln -s none/new lost; dlx solve -o lost", puzzle).err, "lost: No such file"));
}

BOOST_AUTO_TEST_CASE(a_replaced_file_keeps_its_owner,
                     *boost::unit_test::precondition([](auto) { return geteuid() == 0; })) {
  write("f", mistyped_grid + '\n');
  BOOST_TEST(run("chown 1234:567 f; chmod 664 f; dlx typo --fix f -o f; stat -c '%u %g %a' f; cat f").out ==
             lines({"1234 567 664", solution}));
}

BOOST_AUTO_TEST_CASE(two_outputs_cannot_be_one_file) {
  write("p.dlx", "a\na\n");
  write("p", puzzle);
  BOOST_TEST(run("ln -s c link; ln -s . here").code == 0);
  for (const std::string other :
       {"-o ./c", "-o link", "-o here/c", "-o $PWD/c", ">>c", "-o /dev/fd/5 5>>c"}) {
    BOOST_TEST(has(run("dlx cover p.dlx --count --checkpoint c " + other).err, "its own file"), other);
    BOOST_TEST(has(run("dlx check p --report c " + other).err, "its own file"), other);
  }
  BOOST_TEST(run("rm c; dlx cover p.dlx --count --checkpoint c -o d; head -1 c; cat d").out ==
             "dlx checkpoint 1\n1\n");
  BOOST_TEST(
      run("dlx check p --report /dev/stdout >both && dlx check p --report /dev/null -o /dev/null").code == 0);
}

BOOST_AUTO_TEST_CASE(text_is_never_written_under_the_name_of_a_binary_format) {
  for (const std::string command :
       {"solve -o f.npy", "solve --format csv -o f.parquet", "typo --fix -o f.PDF", "generate -o f.npy.gz",
        "check --report f.xlsx", "split --test 1 --test-output f.parquet", "bench --plot f.png",
        "cover -o f.npy", "cover --count --checkpoint f.db", "tile --board 2x2 --pieces dominoes -o f.png"}) {
    BOOST_TEST(is_refused("dlx " + command, "dlx writes only text", puzzle), command);
  }
  BOOST_TEST(run("ls -A").out == "");
  BOOST_TEST(run("echo a >p; echo a >>p; dlx cover p --count --checkpoint c; mv c c.db; dlx cover p --count "
                 "--checkpoint c.db")
                 .out == "1\n1\n");
}

BOOST_AUTO_TEST_CASE(a_name_that_suggests_another_text_format_gets_a_warning) {
  BOOST_TEST(has(run("dlx solve -o f.svg", puzzle).err, "holds plain text"));
  BOOST_TEST(has(run("dlx cover -o f.html", "a\na\n").err, "holds plain text"));
  BOOST_TEST(!has(run("mkdir a.csv.d; dlx solve -o a.csv.d/f.txt", puzzle).err, "its name"));
  const std::string advice = run("dlx generate --seed 0 -o f.csv").err;
  BOOST_TEST((has(advice, "add --format csv") && !has(advice, "input")), advice);
}

BOOST_AUTO_TEST_CASE(messages_spell_out_control_characters) {
  const std::string message =
      run("dlx solve --column nope", "a\x1B[2J,\u009Bb\u00e9,puzzle\n1,2," + puzzle).err;
  BOOST_TEST((has(message, "a\\u001b[2J") && has(message, "\\u009bb\u00e9") && !has(message, "\x1B")),
             message);
}

BOOST_AUTO_TEST_CASE(a_column_without_a_name_takes_no_other_columns_key) {
  BOOST_TEST(run("dlx solve --format jsonl", ",1,puzzle,1_\na,b," + puzzle + ",c")
                 .out.starts_with(R"({"1__":"a","1":"b",)"));
}

BOOST_AUTO_TEST_CASE(objects_of_many_keys_become_rows) {
  std::string forwards;
  std::string backwards;
  std::string header;
  std::string values;
  constexpr int keys = 50'000;
  const auto member = [](int key) {
    return "\"k" + std::to_string(key) + "\":" + std::to_string(key % 1000) + ',';
  };
  for (int key = 0; key < keys; ++key) {
    forwards += member(key);
    backwards += member(keys - 1 - key);
    header += 'k' + std::to_string(key) + ',';
    values += std::to_string(key % 1000) + ',';
  }
  const std::string end = R"("puzzle":")" + puzzle + "\"}\n";
  const std::string row = values + puzzle + ",unique," + solution;
  BOOST_TEST((run("dlx solve --format csv", '{' + forwards + end + '{' + backwards + end).out ==
              lines({header + "puzzle,dlx_status,dlx_solution", row, row})));
}

BOOST_AUTO_TEST_CASE(writes_may_be_finished_in_any_order_on_any_thread) {
  std::mt19937 random(1);
  std::string block(1 << 20, '\0');
  for (char& byte : block) byte = static_cast<char>(random());
  batch::Output output(path("f"));
  std::string expected;
  std::vector<batch::PendingWrite> writes(20);
  for (batch::PendingWrite& pending : writes) {
    pending = output.begin_write(std::string_view(block).substr(random() % block.size()));
    expected += pending.bytes;
  }
  std::shuffle(writes.begin(), writes.end(), random);
  std::vector<std::jthread> writers(3);
  for (std::size_t first = 0; first < writers.size(); ++first) {
    writers[first] = std::jthread([&, first] {
      for (std::size_t index = first; index < writes.size(); index += 3) output.finish_write(writes[index]);
    });
  }
  writers.clear();
  output.commit();
  BOOST_TEST((read("f") == expected));
}

BOOST_AUTO_TEST_CASE(a_file_gets_the_bytes_that_a_pipe_does) {
  BOOST_TEST(run(R"(set -e; dlx generate --seed 0 -n 40 | dlx augment -n 1000 >p.txt
    for job in solve 'solve --all --format grid' dedup; do
      dlx $job -j16 p.txt -o out; dlx $job -j1 p.txt | cmp - out; test -s out
    done)")
                 .code == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

// Signals, stop requests, and the limits that a machine puts on threads.
#include <sys/stat.h>

#include <boost/test/unit_test.hpp>
#include <dlx/batch/audit.hpp>
#include <thread>

#include "parallel/threads.hpp"
#include "pipeline/io/file.hpp"
#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

/// Defines `start COMMAND...`, which returns once the command runs in the background with its output open.
const std::string define_start = R"(ulimit -c 0
  start() { env --default-signal "$@" & until ls -A | grep -q part; do sleep 0.01; done; }
)";

/// Sanitizers need more address space than any limit that would stop a thread.
bool runs_in_little_memory(boost::unit_test::test_unit_id /*test*/) {
  return Shell().run("ulimit -v 200000; dlx --version").code == 0;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(stopping, Shell)

BOOST_AUTO_TEST_CASE(a_signal_ends_the_run_and_leaves_no_file) {
  write("p.txt", repeated(slow_puzzle + '\n', 1000));
  const RunResult ran = run(define_start + R"(
    for signal in HUP INT QUIT TERM XCPU ALRM USR1 USR2 ABRT; do
      start dlx solve --engine backtrack p.txt -o out
      kill -$signal $!; wait $!; kill -l $?
    done; ls -A)");
  BOOST_TEST(ran.out ==
             lines({"HUP", "INT", "QUIT", "TERM", "XCPU", "ALRM", "USR1", "USR2", "ABRT", "p.txt"}));
}

BOOST_AUTO_TEST_CASE(an_ignored_signal_stays_ignored) {
  const RunResult ran = run(define_start + R"(mkfifo in
    start env --ignore-signal=INT,HUP,QUIT,TERM dlx solve in -o out
    for signal in INT HUP QUIT TERM; do kill -$signal $!; done
    timeout 20 tee in >/dev/null; wait $! && cat out)",
                            puzzle);
  BOOST_TEST(ran.out == solution + '\n');
}

BOOST_AUTO_TEST_CASE(a_signal_lets_a_count_save_its_checkpoint) {
  const RunResult ran = run(define_start + R"(echo 1$(printf %080d 0) | dlx export >p.dlx
    for signal in TERM INT XCPU; do
      start dlx cover p.dlx --count --checkpoint saved -o out
      until grep -qs ^pending saved; do sleep 0.01; done; sleep 0.2; rm saved
      kill -$signal $!; kill -$signal $!; wait $!; kill -l $?; head -1 saved | cut -c-14; rm saved
    done; ls -A)");
  const std::string saved = "dlx checkpoint";
  BOOST_TEST(ran.out == lines({"TERM", saved, "INT", saved, "XCPU", saved, "p.dlx"}));
}

BOOST_AUTO_TEST_CASE(a_stop_ends_a_file_job_and_leaves_no_file) {
  write("p.txt", repeated(puzzle + '\n' + clashing + '\n', 50'000));
  for (const int threads : {1, 3}) {
    std::stop_source source;
    const batch::Options options{.inputs = {path("p.txt")},
                                 .output = path("out"),
                                 .threads = threads,
                                 .solver = {.stop = source.get_token()},
                                 .on_message = [&](std::string_view) { source.request_stop(); }};
    BOOST_CHECK_THROW(batch::solve_files(options), Interrupted);
    BOOST_CHECK_THROW(batch::solve_files(options, {.all = true}), Interrupted);
    BOOST_CHECK_THROW(batch::typo_check_files(options), Interrupted);
    BOOST_CHECK_THROW(batch::check_files(options), Interrupted);
    BOOST_CHECK_THROW(batch::count_files(options), Interrupted);
    BOOST_TEST(run("ls -A").out == "p.txt\n");
  }
}

BOOST_AUTO_TEST_CASE(a_stop_ends_the_wait_for_a_silent_pipe) {
  BOOST_TEST_REQUIRE(mkfifo(path("in").c_str(), 0600) == 0);
  const batch::Descriptor writer(open(path("in").c_str(), O_RDWR));
  std::stop_source source;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    source.request_stop();
  });
  const batch::Options options{
      .inputs = {path("in")}, .output = path("out"), .solver = {.stop = source.get_token()}};
  BOOST_CHECK_THROW(batch::solve_files(options), Interrupted);
}

BOOST_AUTO_TEST_CASE(a_thread_that_cannot_start_is_an_error,
                     *boost::unit_test::precondition(runs_in_little_memory)) {
  write("p.txt", repeated(puzzle + '\n', 10'000));
  const RunResult ran = run("ulimit -s 8192 -v 200000; dlx solve -j64 p.txt -o out; echo $?; ls -A");
  BOOST_TEST(ran.out == "2\np.txt\n");
  BOOST_TEST(has(ran.err, "cannot start a thread"), ran.err);
}

BOOST_AUTO_TEST_CASE(the_cpu_quota_is_the_tightest_of_the_groups_above) {
  const auto quota_after = [&](const std::string& script) {
    const std::string put = R"(put() { mkdir -p "${1%/*}"; printf "$2\n" >"$1"; }; groups=sys/fs/cgroup; )";
    BOOST_TEST(run(put + script).code == 0);
    return batch::cpu_quota(path("")).value_or(0);
  };
  BOOST_TEST(quota_after("true") == 0);
  BOOST_TEST(quota_after("put proc/self/cgroup 0::/a/b; put $groups/a/b/cpu.max 'max 100000'") == 0);
  BOOST_TEST(quota_after("put $groups/a/b/cpu.max '800000 100000'") == 8);
  BOOST_TEST(quota_after("put $groups/a/cpu.max '250000 100000'") == 3);
  BOOST_TEST(quota_after("put proc/self/cgroup 0::/; put $groups/cpu.max '1000 100000'") == 1);
  BOOST_TEST(quota_after("put proc/self/cgroup '5:cpuset:/\\n4:cpu,cpuacct:/docker/unseen'; "
                         "put $groups/cpu/cpu.cfs_quota_us -1; put $groups/cpu/cpu.cfs_period_us 50000") ==
             0);
  BOOST_TEST(quota_after("put $groups/cpu/cpu.cfs_quota_us 100000") == 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

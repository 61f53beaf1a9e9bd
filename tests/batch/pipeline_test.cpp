// The pipeline as jobs and other programs use it.
#include <boost/test/unit_test.hpp>
#include <stdexcept>

#include "parallel/chunk_sizer.hpp"
#include "pipeline/job.hpp"
#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

using batch::Chunk;
using batch::Results;

namespace {

batch::Job job_of(const batch::Worker& worker, batch::Writes writes = batch::Writes::results) {
  return {.writes = writes, .min_chunk_size = 1, .make_worker = [worker](const sudoku::Rules&) {
            return worker;
          }};
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(pipeline, Shell)

BOOST_AUTO_TEST_CASE(the_library_solves_and_fixes_files) {
  write("in", puzzle + '\n' + mistyped_grid + '\n');
  std::string messages;
  batch::Options options{.inputs = {path("in")}, .output = path("out")};
  options.on_message = [&](std::string_view message) { messages += message; };
  const batch::Summary summary = batch::solve_files(options);
  BOOST_TEST(read("out") == solution + "\ninvalid\n");
  BOOST_TEST(summary.records == 2U);
  BOOST_TEST(summary.faults == 1U);
  BOOST_TEST(summary.statuses.at("unique") == 1U);
  BOOST_TEST(messages.starts_with(path("in") + ":2: clues clash"));

  BOOST_TEST(batch::typo_check_files(options, {.fix = true}).faults == 0U);
  BOOST_TEST(read("out") == puzzle + '\n' + solution + '\n');
  BOOST_CHECK_THROW(batch::solve_files({.inputs = {path("missing")}}), std::runtime_error);
}

BOOST_AUTO_TEST_CASE(serial_steps_run_in_order_around_malformed_records) {
  write("in", repeated(puzzle + '\n' + puzzle + "\n?\n", 2000));
  int number = 0;
  const auto step = [&](const Chunk& chunk, Results& results) {
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const std::string text = std::to_string(number++);
      for (int copy = 0; copy < 20; ++copy) results.add(index, {.verdict = batch::Status::ok, .text = text});
    }
  };
  const batch::Job job = job_of([&](const Chunk&, Results& results) { results.in_order(step); });
  BOOST_TEST(batch::run(job, {.inputs = {path("in")}, .output = path("out"), .threads = 4}).records == 6000U);
  std::string expected;
  for (int index = 0; index < 4000; ++index) {
    expected += repeated(std::to_string(index) + '\n', 20) + (index % 2 == 1 ? "malformed\n" : "");
  }
  BOOST_TEST((read("out") == expected));
}

BOOST_AUTO_TEST_CASE(records_are_copied_with_their_grids_replaced) {
  write("in",
        "solution,id,puzzle\n" + solution + ",1," + puzzle + '\n' + solution + ",2," + puzzle + "\n,3,?\n");
  const auto swap_grids = [](const Chunk& chunk, Results& results) {
    sudoku::Grid stored(81);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      BOOST_TEST(chunk.read_grid(chunk.solution(index), stored));
      const sudoku::text::Replacement solution_cells{chunk.solution(index), chunk.givens(index)};
      if (chunk.other(index) == "1") results.copy(index, {batch::Status::kept, stored, {&solution_cells, 1}});
      results.drop(index, batch::Status::duplicate);
    }
  };
  batch::Job job = job_of(swap_grids, batch::Writes::records);
  job.other_column = "id";
  batch::run(job, {.inputs = {path("in")}, .output = path("out"), .threads = 1});
  BOOST_TEST(read("out") == "solution,id,puzzle\n" + puzzle + ",1," + solution + "\n,3,?\n");
}

BOOST_AUTO_TEST_CASE(a_job_may_have_no_input) {
  batch::Job job = job_of([](const Chunk& chunk, Results& results) {
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      results.add(index, {.verdict = batch::Status::ok, .text = std::to_string(chunk.number(index))});
    }
  });
  job.items = 10000;
  batch::run(job, {.output = path("out"), .threads = 3});
  BOOST_TEST(run("seq 0 9999 | cmp - out").code == 0);
}

BOOST_AUTO_TEST_CASE(a_job_cannot_lose_a_record) {
  write("in", repeated(puzzle + '\n', 100));
  const batch::Job job = job_of([](const Chunk&, Results&) {});
  BOOST_CHECK_THROW(batch::run(job, {.inputs = {path("in")}, .output = path("out"), .threads = 2}),
                    std::logic_error);
  BOOST_TEST(run("ls -A").out == "in\n");
}

BOOST_AUTO_TEST_CASE(chunk_sizes_adapt_to_the_measured_time) {
  batch::ChunkSizer sizer(1, 82, 4);
  for (int round = 0; round < 10; ++round) {
    const std::size_t size = sizer.next_size(std::nullopt);
    sizer.measure({size, size / 82, size, 1e-4});
  }
  BOOST_TEST(sizer.next_size(std::nullopt) >= 1000U * 82);
  BOOST_TEST(sizer.next_size(800 * 82) <= 200U * 82);
  sizer.measure({8200, 100, 8200, 100.0});
  BOOST_TEST(sizer.next_size(std::nullopt) < 2U * 82);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

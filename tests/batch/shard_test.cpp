// --shard for the record commands: the parts, joined, are the whole.
#include <boost/test/unit_test.hpp>
#include <dlx/batch/audit.hpp>
#include <filesystem>
#include <random>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

struct Sharding : Shell {
  using FileJob = std::function<batch::Summary(const batch::Options&)>;

  struct Total {
    std::string output;
    std::string messages;
    std::uint64_t records = 0;
    std::uint64_t skipped_lines = 0;
  };

  [[nodiscard]] Total run_parts(const FileJob& job, batch::Options options, std::uint32_t count) const {
    Total total;
    options.output = path("part");
    options.threads = 2;
    options.on_message = [&](std::string_view message) { (total.messages += message) += '\n'; };
    for (std::uint32_t index = 1; index <= count; ++index) {
      options.shard = {index, count};
      const batch::Summary summary = job(options);
      total.output += read("part");
      std::filesystem::remove(path("part"));
      total.records += summary.records;
      total.skipped_lines += summary.skipped_lines;
    }
    return total;
  }

  /// The file must have too few faults to use up the messages of one run.
  void check_parts(const std::string& file, std::initializer_list<std::uint32_t> counts) const {
    const FileJob solve = [](const batch::Options& options) { return batch::solve_files(options); };
    const FileJob fix = [](const batch::Options& options) {
      return batch::typo_check_files(options, {.fix = true});
    };
    for (const auto& [job, format] :
         {std::pair(solve, std::optional<batch::Format>()), {solve, batch::Format::grid}, {fix, {}}}) {
      const batch::Options options{.inputs = {file}, .format = format};
      const Total whole = run_parts(job, options, 1);
      for (const std::uint32_t count : counts) {
        BOOST_TEST_CONTEXT(file << " in " << count) {
          const Total parts = run_parts(job, options, count);
          BOOST_TEST((parts.output == whole.output));
          BOOST_TEST(parts.messages == whole.messages);
          BOOST_TEST(parts.records == whole.records);
          BOOST_TEST(parts.skipped_lines == whole.skipped_lines);
        }
      }
    }
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(shard, Sharding)

BOOST_AUTO_TEST_CASE(every_sample_file_can_be_divided) {
  const std::filesystem::path forms = run("printf %s $FORMATS/read").out;
  int samples = 0;
  for (const auto& entry : std::filesystem::directory_iterator(forms)) {
    if (entry.path().extension() == ".expected" || has(entry.path().filename(), "size25")) continue;
    check_parts(entry.path(), {2, 7});
    ++samples;
  }
  BOOST_TEST(samples > 20);
}

BOOST_AUTO_TEST_CASE(a_shard_may_start_at_any_byte) {
  const std::string small = "123434122143432.";
  const std::string drawn = "1 2 3 4\r\n3 4 1 2\r\n2 1 4 3\r\n4 3 2 .\r\n";
  const std::string texts[]{"Title\r\n" + small + "\r\njunk\r\n\r\n# note\r\n" + small,
                            "note,puzzle\n\"a\nb\"," + small + "\nshort\nc," + small + '\n',
                            "Grid 1\r\n" + drawn + "\r\nGrid 2\r\n" + drawn,
                            "[{\"puzzle\": \"" + small + "\"},\n {\"puzzle\":\n\"" + small + "\"}]"};
  for (const std::string& text : texts) {
    write("p", text);
    check_parts(path("p"), {static_cast<std::uint32_t>(text.size() + 3)});
  }
}

BOOST_AUTO_TEST_CASE(shards_of_large_files_start_in_the_middle) {
  const auto scattered = [](const std::string& usual, const std::string& rare) {
    std::mt19937 random(1);
    std::string text;
    for (int run = 0; run < 12; ++run) text += repeated(usual, static_cast<int>(random() % 1500)) + rare;
    return text;
  };
  const std::string drawn = run("dlx solve --format grid", puzzle).out;
  for (const std::string& text :
       {scattered(puzzle + "\r\n", "junk\r\n"),
        "note,puzzle\n" + scattered("\"a,b\"," + puzzle + '\n', "\"two\nlines\"," + clashing + '\n'),
        scattered(R"({"puzzle": ")" + puzzle + "\"}\n", "{\"cut\n"), scattered(drawn + '\n', "A label\n")}) {
    write("p", text);
    check_parts(path("p"), {5});
  }
}

BOOST_AUTO_TEST_CASE(large_files_of_records_that_span_lines_are_divided_too) {
  const std::string row = "a," + puzzle + '\n';
  const std::string tall = "\"two\nlines\"," + puzzle + '\n';
  const std::string holds_a_row = "\"as in\n" + row + "above\"," + puzzle + '\n';
  const std::string object = "{\n  \"puzzle\": \"" + puzzle + "\"\n}";
  const std::string texts[]{"note,puzzle\n" + tall + repeated(holds_a_row, 4000),
                            "note,puzzle\n" + repeated(row, 3000) + repeated(tall, 5000),
                            "[\n" + repeated(object + ",\n", 6000) + object + "\n]\n"};
  for (const std::string& text : texts) {
    write("p", text);
    check_parts(path("p"), {4});
  }
}

BOOST_AUTO_TEST_CASE(an_overlong_line_belongs_to_one_part) {
  write("p", lines({puzzle, std::string(3 << 20, '1'), puzzle}));
  BOOST_TEST(run("for part in {1..7}; do dlx solve p --shard $part/7; done").out ==
             lines({solution, "malformed", solution}));
}

BOOST_AUTO_TEST_CASE(each_record_command_has_the_flag_and_an_exit_code_for_its_own_part) {
  write("p.csv", "puzzle\n" + repeated(puzzle + '\n', 3) + "junk\n");
  for (const std::string command : {"solve", "typo", "check", "count", "canon", "rate", "explain"}) {
    const RunResult parts =
        run("for part in {1..9}; do dlx " + command + " -q p.csv --shard $part/9; echo -n $? >>codes; done");
    BOOST_TEST(parts.out == run("dlx " + command + " p.csv").out);
    BOOST_TEST(parts.err.starts_with("p.csv:5: "));
    BOOST_TEST(run("cat codes; rm codes").out == "000000001");
  }
}

BOOST_AUTO_TEST_CASE(parts_are_even_and_a_report_covers_its_own) {
  write("p", repeated(puzzle + '\n', 3000));
  BOOST_TEST(
      has(run("dlx check --shard 2/3 --report - -o /dev/null <p | tr -d ' '").out, "\"records\":1000,"));
}

BOOST_AUTO_TEST_CASE(what_cannot_be_divided_is_refused) {
  write("p", repeated(mistyped_grid + '\n', 4));
  for (const std::string script :
       {"cat p | dlx solve --shard 1/2", "gzip -k p; dlx solve p.gz --shard 1/2", "dlx solve p p --shard 1/2",
        "dlx typo --fix p -o p --shard 1/2", "dlx solve p --shard 0/2", "dlx solve p --shard 3/2",
        "dlx dedup p --shard 1/2"}) {
    const RunResult ran = run(script);
    BOOST_TEST((ran.code == 2 && ran.out.empty() && has(ran.err, "shard")), script);
  }
  BOOST_TEST(read("p") == repeated(mistyped_grid + '\n', 4));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

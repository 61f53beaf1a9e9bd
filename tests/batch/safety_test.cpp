// With default flags, no command changes a puzzle into another, loses a record or hides a fault.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

struct WithSamples : Shell {
  WithSamples() { BOOST_TEST_REQUIRE(run("cp \"$FORMATS\"/../batch/samples/* .").code == 0); }

  /// Whether the script exits with 2, has `words` in its standard error, and leaves no file `out`.
  [[nodiscard]] boost::test_tools::predicate_result stops(const std::string& script, const std::string& words,
                                                          const std::string& input = "") const {
    const RunResult ran = run(script, input);
    boost::test_tools::predicate_result result(ran.code == 2 && has(ran.err, words) &&
                                               run("test -e out").code == 1);
    result.message() << script << '\n' << ran.err;
    return result;
  }
};

std::string row(const std::string& first, const std::string& second) { return first + ',' + second; }

const std::string solution_with_a_blank = with(solution, 80, '.');

}  // namespace

BOOST_FIXTURE_TEST_SUITE(safety, WithSamples)

BOOST_AUTO_TEST_CASE(a_repair_that_nothing_confirms_is_not_made) {
  for (const std::string file : {"typo-swap.txt", "typo-move.txt", "typo-two.txt"}) {
    const RunResult ran = run("dlx typo --fix " + file);
    BOOST_TEST((ran.code == 1 && ran.out == read(file)), file);
  }
  const std::string mistyped = lines({with(solution_with_a_blank, 0, '9')});
  const RunResult left = run("dlx typo --fix", mistyped);
  BOOST_TEST((left.out == mistyped && has(left.err, "1 unconfirmed") && has(left.err, "--guess makes")));
  BOOST_TEST(run("dlx typo --fix --guess", mistyped).out == lines({solution_with_a_blank}));
  BOOST_TEST(stops("dlx typo --guess", "--guess needs --fix", mistyped));
}

BOOST_AUTO_TEST_CASE(a_correct_stored_solution_is_the_key) {
  BOOST_TEST(run("dlx typo --format line typo-ok-vs-stored.csv").out ==
             "ambiguous r1c1 8->. r2c1 .->8 | r1c1 8->3\n");
  BOOST_TEST(run("dlx typo --format line --no-key typo-ok-vs-stored.csv").out == "ok\n");
  BOOST_TEST(run("dlx typo --fix typo-ok-vs-stored.csv | cmp - <(sed 2s/8/3/ typo-ok-vs-stored.csv)").code ==
             0);
  const std::string mistyped = with(solution_with_a_blank, 0, '9');
  const std::string table =
      lines({"puzzle,solution", mistyped + ',' + mistyped_grid, mistyped + ',', mistyped + ',' + solution});
  BOOST_TEST(run("dlx typo --fix -q | cut -c 1 | tr -d '\\n'", table).out == "p992");
}

BOOST_AUTO_TEST_CASE(a_full_grid_with_other_boxes_is_not_mistyped) {
  BOOST_TEST_REQUIRE(run("dlx generate -q --box 3x2 -n 300 --seed 1 | dlx solve -q -o tall.txt").code == 0);
  BOOST_TEST(has(run("dlx typo tall.txt").out, "typo"));
  BOOST_TEST(run("dlx typo --fix tall.txt").out == read("tall.txt"));
}

BOOST_AUTO_TEST_CASE(in_place_only_the_corrected_cells_change) {
  for (const std::string around : {"\xEF\xBB\xBF# mine\r\n@\r\n\r\n@", "id,grid\r\n1,@\r\n\"2\r\n\",@\r\n",
                                   "@\r@\r", "[{\"grid\":\r\n\"@\"},\n{\"grid\":\"@\"}]"}) {
    const auto with = [&](const std::string& grid) {
      std::string text = around;
      for (int count = 0; count < 2; ++count) text.replace(text.find('@'), 1, grid);
      return text;
    };
    write("file", with(mistyped_grid));
    BOOST_TEST(run("dlx typo --fix file -o file").code == 0);
    BOOST_TEST(read("file") == with(solution));
  }
}

BOOST_AUTO_TEST_CASE(what_cannot_be_corrected_in_place_is_refused) {
  write("k.csv", lines({"id,grid", "1," + mistyped_grid}));
  BOOST_TEST_REQUIRE(run("zip -q k.zip k.csv; gzip -k k.csv; cp k.csv.gz packed; cp k.csv plain.gz").code ==
                     0);
  const std::string before = run("cksum k.csv k.zip packed plain.gz").out;
  BOOST_TEST(stops("dlx typo --fix k.csv --format line -o k.csv", "--format would change"));
  BOOST_TEST(stops("dlx typo --fix k.zip -o k.zip", "zip archive"));
  BOOST_TEST(stops("dlx typo --fix packed -o packed", "compression"));
  BOOST_TEST(stops("dlx typo --fix plain.gz -o plain.gz", "compression"));
  BOOST_TEST(run("cksum k.csv k.zip packed plain.gz").out == before);
  BOOST_TEST(run("dlx typo -q --fix k.csv.gz -o k.csv.gz && zcat k.csv.gz").out ==
             lines({"id,grid", "1," + solution}));
}

BOOST_AUTO_TEST_CASE(no_output_replaces_the_map_of_regions) {
  write("map.txt", "aabbaabbccddccdd\n");
  BOOST_TEST(stops("dlx generate --regions map.txt -o map.txt", "map of --regions"));
  BOOST_TEST(stops("dlx check --regions map.txt --report ./map.txt", "map of --regions", "1..............."));
  BOOST_TEST(read("map.txt") == "aabbaabbccddccdd\n");
}

BOOST_AUTO_TEST_CASE(each_run_of_generate_has_its_own_seed_and_names_it) {
  const RunResult first = run("dlx generate -n 20");
  BOOST_TEST(first.out.substr(0, 81) != run("dlx generate").out.substr(0, 81));
  BOOST_TEST(run("dlx generate -n 20 " + first.err.substr(first.err.find("--seed"))).out == first.out);
}

BOOST_AUTO_TEST_CASE(generated_puzzles_carry_their_rules) {
  BOOST_TEST_REQUIRE(run("dlx generate -n 5 --seed 1 --variant diagonal -o x.txt").code == 0);
  BOOST_TEST(run("dlx augment x.txt").out == read("x.txt"));
  BOOST_TEST(run("dlx solve x.txt").out ==
             run("dlx generate -n 5 --seed 1 --variant diagonal --plain | dlx solve --variant diagonal").out);
  BOOST_TEST(stops("dlx generate --variant diagonal --format grid -o out", "--plain"));
  BOOST_TEST(stops("dlx generate --variant killer --plain -o out", "--plain"));
  BOOST_TEST(
      run("dlx generate -n 9 --seed 1 --box 3x2 --solutions | dlx augment -n 2 | dlx dedup | dlx check "
          "--box 3x2")
          .out == repeated("ok\n", 9));
}

BOOST_AUTO_TEST_CASE(augment_stops_at_a_field_that_it_cannot_transform) {
  BOOST_TEST(stops("dlx augment augment-chat.jsonl -o out", "jsonl:1: \"question\" holds a grid"));
  BOOST_TEST(stops("dlx augment augment-chat.jsonl --keep question -o out", "\"answer\""));
  BOOST_TEST(stops("dlx augment augment-stale.jsonl -o out", "--drop prompt, or --keep prompt"));
  BOOST_TEST(stops("dlx augment augment-nested.jsonl -o out", "\"question\""));
  BOOST_TEST(stops("dlx explain -q --format jsonl | dlx augment -o out", "\"dlx_steps\"", puzzle));
  for (const std::string& field :
       {std::string("r1c1=2"), std::string("start with row 3"), repeated("001", 27)}) {
    BOOST_TEST(stops("dlx augment -o out", "\"more\"", lines({"puzzle,more", row(puzzle, field)})));
  }
  BOOST_TEST(stops("dlx augment -o out", "--keep text", puzzle + " # r1c1 is 2"));
  BOOST_TEST(stops("dlx augment --drop puzzle -o out", "puzzle itself", lines({"id,puzzle", "1," + puzzle})));
}

BOOST_AUTO_TEST_CASE(augment_stops_at_labels_of_cells_however_they_are_written) {
  const auto record = [](const std::string& members) {
    return R"({"puzzle":")" + puzzle + "\"," + members + '}';
  };
  for (const std::string& members : std::vector<std::string>{
           R"("row":0,"col":0,"value":4)", R"("next":"0,0,4")", R"("a":[0,0,4])", R"("a":[{"r":0,"c":1}])",
           R"("why":"Cell (1,1) must be 4.")", R"("hint":"A1=4")", R"("target":"A1=4")",
           R"("answer":{"17":3})", R"("clues":{"A3":3})", R"("clues":{"0,2":3})", R"("sol1":123456789)",
           R"("clues":{"r1c2":5})", R"("sol":{"row1":"123456789"})",
           R"("a":")" + solution.substr(0, 50) + '"', R"("a":")" + repeated("x..", 27) + '"',
           R"("a":")" + repeated("#..", 27) + '"', R"("response_mask":")" + repeated("100", 27) + '"'}) {
    BOOST_TEST(stops("dlx augment -o out", "may be wrong once the puzzle is transformed", record(members)),
               members);
  }
  const RunResult ran =
      run("dlx augment", record(R"("row_id":4,"date":"1/2/2024 1:05","steps":53,"color":"red",)"
                                R"("task":"Use the digits 1 to 9.","tags":["a","b"],"seed":123456789)"));
  BOOST_TEST((ran.code == 0 && has(ran.err, ": color, date, row_id, seed, steps, tags, task.")), ran.err);
  BOOST_TEST(stops("(echo 'Puzzle 1, r1c1 = 2'; dlx dedup -q --format grid) | dlx augment -o out",
                   "--keep text", puzzle));
  BOOST_TEST(stops("(echo Diagonal Sudoku; dlx dedup -q --format grid) | dlx augment -o out",
                   "may hold rules", puzzle));
}

BOOST_AUTO_TEST_CASE(augment_drops_and_keeps_what_it_is_told_to) {
  const std::string image = run("dlx augment", puzzle).out.substr(0, 81);
  const std::string object =
      R"({"a":"r1c1", "b":"r1c1", "puzzle":")" + puzzle + R"(", "m":{"c":1,"d":"r1c1"}, "e":"r1c1"})";
  BOOST_TEST(run("dlx augment --drop a --drop b --drop m.d --keep e", object).out ==
             R"({"puzzle":")" + image + R"(", "m":{"c":1}, "e":"r1c1"})" + '\n');
  BOOST_TEST(run("dlx augment --drop a --drop b --drop m --keep e --format csv", object).out ==
             lines({"puzzle,e", image + ",r1c1"}));
  BOOST_TEST(run("dlx augment --drop hint", lines({"hint;puzzle;id", "r1c1;" + puzzle + ";7"})).out ==
             lines({"puzzle;id", image + ";7"}));
  BOOST_TEST(
      run("dlx augment --keep question --keep answer augment-chat.jsonl | dlx check --format line").out ==
      "ok\n");
}

BOOST_AUTO_TEST_CASE(augment_transforms_every_grid_but_the_canonical_form) {
  const RunResult ran = run("dlx canon augment-label.csv | dlx solve | dlx augment -n 3 -o images.csv");
  BOOST_TEST_REQUIRE(ran.code == 0, ran.err);
  BOOST_TEST(run("dlx check --prediction target --format line images.csv").out == repeated("ok\n", 3));
  BOOST_TEST(run("dlx canon images.csv | dlx solve").out == read("images.csv"));
}

BOOST_AUTO_TEST_CASE(augment_takes_a_missing_value_for_no_solution) {
  for (const std::string missing : {"", "null", "NaN"}) {
    const RunResult ran =
        run("dlx augment", lines({"puzzle,solution", row(puzzle, solution), row(puzzle, missing)}));
    BOOST_TEST((ran.code == 0 && ran.out.ends_with(',' + missing + '\n') && !has(ran.out, puzzle)), ran.err);
  }
}

BOOST_AUTO_TEST_CASE(a_field_that_may_hold_rules_stops_whatever_changes_or_moves_records) {
  const std::string late = repeated(R"({"puzzle":")" + puzzle + "\"}\n", 3000) + R"({"puzzle":")" + puzzle +
                           R"(","thermos":[[0,1]]})";
  for (const std::string command :
       {"dedup", "augment", "typo --fix", "split --test 0.5 --test-output test"}) {
    BOOST_TEST(stops("dlx " + command + " unread-cages.csv -o out", "csv:2: \"cage_sums\" may hold rules"));
    BOOST_TEST(stops("sed 1s/cage_sums/more/ unread-cages.csv | dlx " + command + " -o out", "--keep more"));
    BOOST_TEST(stops("dlx " + command + " -o out", ":3001: \"thermos\"", late));
    BOOST_TEST(run("dlx " + command, lines({"puzzle,variant,cages", puzzle + ",classic,[]"})).code == 0);
    BOOST_TEST(run("dlx " + command + " --keep region", lines({"puzzle,region", puzzle + ",Europe"})).code ==
               0);
  }
}

BOOST_AUTO_TEST_CASE(stored_solutions_that_differ_tell_puzzles_apart) {
  const std::string killers = read("unread-cages.csv");
  BOOST_TEST(run("dlx dedup --keep cage_sums unread-cages.csv unread-cages.csv").out == killers);
  BOOST_TEST(run("head -2 unread-cages.csv | dlx dedup --keep cage_sums unread-cages.csv --against - | "
                 "cmp - <(sed 2d unread-cages.csv)")
                 .code == 0);
  // These clues allow one solution, so the other is just a wrong label.
  BOOST_TEST(run("dlx dedup", lines({puzzle + ',' + solution, puzzle + ',' + mistyped_grid})).out ==
             lines({puzzle + ',' + solution}));
}

BOOST_AUTO_TEST_CASE(records_keep_their_titles_and_columns) {
  BOOST_TEST(run("dlx dedup \"$FORMATS/read/euler96.txt\"").out.starts_with("Grid 01\n"));
  write("first.txt", lines({solution}));
  BOOST_TEST(stops("dlx dedup first.txt - -o out", "<stdin>:2: the record would lose its columns",
                   lines({"id,puzzle", "1," + puzzle})));
  BOOST_TEST(
      stops("dlx typo --fix \"$FORMATS/pitfalls/pencil-marks.txt\" --format grid -o out", "candidates"));
}

BOOST_AUTO_TEST_CASE(text_around_the_records_is_not_dropped_by_default) {
  const std::string list = R"([{"puzzle":")" + puzzle + R"("}])";
  const std::vector<std::string> documents{R"({"id":7,"puzzles":)" + list + '}',
                                           R"({"easy":)" + list + R"(,"hard":)" + list + '}',
                                           R"({"easy":[")" + puzzle + R"("],"hard":[")" + puzzle + R"("]})"};
  for (const std::string& document : documents) {
    BOOST_TEST(stops("dlx dedup -o out", "the keys around the records", document));
    BOOST_TEST(run("dlx dedup --format line", document).out == lines({puzzle}));
    BOOST_TEST(run("dlx typo --fix", document).out == lines({document}));
  }
  BOOST_TEST(run("dlx dedup", R"({"puzzles":)" + list + '}').code == 0);
  const std::string drawn = run("dlx dedup --format grid", puzzle).out;
  BOOST_TEST(stops("dlx augment -o out", "caption", repeated(drawn + "Rating 3\n\n", 2)));
  BOOST_TEST(stops("dlx augment -o out", "caption", repeated(drawn + "Rating 3\n", 2)));
  BOOST_TEST(run("dlx augment", repeated("Rating 3\n" + drawn, 2)).code == 0);
  BOOST_TEST(has(run("dlx solve --format csv", "a7," + puzzle + ",3.4").err, "this format leaves them out"));
}

BOOST_AUTO_TEST_CASE(inputs_share_an_output_only_if_it_reads_back) {
  const std::string files =
      "dlx generate -q -n 3 > lines; dlx generate -q -n 3 --symbols 012345678 > zero; "
      "dlx generate -q -n 3 | sed -E 's/\\./0/g; s/.{9}/[&]/g; s/[0-9]/&,/g; s/,]/],/g; s/(.*),/[\\1]/' > "
      "arrays; ";
  BOOST_TEST(stops(files + "dlx dedup lines zero -o out", "its symbols differ"));
  BOOST_TEST(stops(files + "dlx dedup arrays lines -o out", "holds arrays"));
  BOOST_TEST(run(files + "dlx dedup arrays lines --format grid | dlx count --format line").out ==
             repeated("1\n", 6));
  const std::string indented = R"(sed 's/.*/{"puzzle":&}/; s/,/,\n/g' arrays)";
  BOOST_TEST(run(files + indented + " | dlx dedup --format csv | dlx count --format line").out ==
             repeated("1\n", 3));
}

BOOST_AUTO_TEST_CASE(a_table_of_fpuzzles_objects_reads_back_as_a_table) {
  std::string grid;
  std::string digits;
  for (std::size_t cell = 0; cell < puzzle.size(); ++cell) {
    grid += cell == 0 ? "[[" : cell % 9 == 0 ? "],[" : ",";
    grid += puzzle[cell] == '.' ? "{}" : R"({"given":true,"value":)" + puzzle.substr(cell, 1) + '}';
    (digits += cell == 0 ? '[' : ',') += solution[cell];
  }
  const std::string object = R"({"size":9,"grid":)" + grid + R"(]],"solution":)" + digits + "]}";
  const RunResult ran = run("dlx dedup -q --format csv | dlx check --format line", object);
  BOOST_TEST((ran.out == "ok\n" && has(ran.err, "Read as a table")), ran.err);
}

BOOST_AUTO_TEST_CASE(a_grid_of_another_size_is_no_title) {
  const std::string large = run("dlx generate --seed 1 --size 16 --clues 150 --symbols ABCDEFGHIJKLMNOP").out;
  BOOST_TEST(run("dlx solve", large + puzzle).out == lines({"malformed", solution}));
  const std::string drawn = run("fold -w9", lines({puzzle})).out + '\n';
  const std::string book = "Puzzles\n" + drawn + run("fold -w16", large).out + '\n' + drawn;
  BOOST_TEST(stops("dlx dedup -o out", "another size would be lost", book));
  const std::string lists = R"({"4x4":["..23..411..4...2"],"9x9":[")" + puzzle + R"("]})";
  for (const std::string& text : {book, lists}) {
    BOOST_TEST(has(run("dlx check", text).err, "another size was skipped"));
  }
}

BOOST_AUTO_TEST_CASE(answers_may_have_numbered_rows_of_letters_and_bold_cells) {
  const std::string verdict = " | dlx check --prediction reply --extract --format line";
  BOOST_TEST(
      run("dlx generate --seed 1 --size 16 --clues 150 --symbols ABCDEFGHIJKLMNOP --solutions | awk '{"
          R"(printf "{\"puzzle\":\"%s\",\"reply\":\"", $1; for (r = 0; r < 16; ++r) printf "Row %d: %s\\n", r + 1, substr($2, 16 * r + 1, 16); print "\"}"}')" +
          verdict)
          .out == "ok\n");
  const std::string bold =
      R"({"puzzle":"1.42..3...14.12.","reply":"1 **3** 4 2\n**2** **4** 3 **1**\n**3** **2** 1 4\n**4** 1 2 **3**"})";
  BOOST_TEST(run("cat" + verdict, bold).out == "ok\n");
}

BOOST_AUTO_TEST_CASE(only_a_true_header_names_the_columns) {
  BOOST_TEST(run("dlx solve", lines({"Puzzle 1", puzzle})).out == lines({solution}));
  const std::string table = lines({"id,puzzle,level", "1," + puzzle + ",5"});
  BOOST_TEST(run("dlx solve", table + table).code == 0);
  BOOST_TEST(run("dlx solve", table + lines({"level,puzzle,id", "5," + puzzle + ",2"})).code == 1);
}

BOOST_AUTO_TEST_CASE(a_header_that_names_the_puzzle_decides_the_separator) {
  const std::string table =
      lines({"puzzle,reply", puzzle + ",I get " + solution + " and so it is " + solution});
  BOOST_TEST(run("dlx dedup", table).out == table);
}

BOOST_AUTO_TEST_CASE(an_object_with_one_inner_puzzle_is_the_record) {
  const std::string record = lines({R"({"id":7,"metadata":{"puzzle":")" + puzzle + "\"}}"});
  BOOST_TEST(run("dlx dedup", record + record).out == record);
  BOOST_TEST(run("dlx solve", record).out.starts_with(R"({"id":7,"metadata":)"));
  const std::string reply =
      R"({"puzzle":")" + puzzle + R"(","reply":{"answer":")" + with(solution, 0, '9') + "\"}}";
  BOOST_TEST(
      run("dlx check --prediction reply --extract --format line", reply).out.starts_with("wrong-prediction"));
}

BOOST_AUTO_TEST_CASE(every_line_above_a_grid_stays_with_it_and_may_state_rules) {
  const std::string drawn = run("dlx dedup --format grid", puzzle).out;
  const std::string titled = "ID: 100\nDifficulty: hard\n" + drawn;
  BOOST_TEST(run("dlx dedup", titled + '\n' + titled).out.ends_with("Difficulty: hard\n" + drawn));
  BOOST_TEST(run("dlx dedup", "Puzzle 1\n" + titled).out == "Puzzle 1\n" + titled);
  BOOST_TEST(stops("dlx augment -o out", "may hold rules", "Puzzle 1\nDiagonal Sudoku\n" + drawn));
  BOOST_TEST(stops("dlx augment -o out", "--keep text", lines({"# Diagonal Sudoku", puzzle})));
}

BOOST_AUTO_TEST_CASE(a_row_within_another_is_reported) {
  const std::string row = "1," + puzzle + ',';
  BOOST_TEST(
      has(run("dlx solve", lines({"id,puzzle,source", row + '"', row + '"'})).err, "looks like a row"));
  const std::string table = lines({"id,puzzle,source", row + "book", row + "book" + row + "book"});
  BOOST_TEST(has(run("dlx solve", table).err, ":3: warning: a grid beyond the header's columns"));
}

BOOST_AUTO_TEST_CASE(a_header_without_the_rows_names_keeps_its_columns) {
  const RunResult ran = run("dlx dedup", lines({"puzzle\tsolution", "1\t" + puzzle + '\t' + solution}));
  BOOST_TEST(ran.out == lines({"\"\"\tpuzzle\tsolution", "1\t" + puzzle + '\t' + solution}));
}

BOOST_AUTO_TEST_CASE(a_clue_that_spoils_the_symmetry_is_not_corrected_into_a_new_one) {
  // Each first blank gets a digit. Those that agree with the solution are no typo.
  const RunResult ran = run(
      "dlx generate -q --seed 1 -n 100 --clues 30 --symmetry rotate180 --solutions | sed 's/\\./1/' > stray;"
      "dlx typo --fix stray | cmp - stray");
  BOOST_TEST((ran.out.empty() && has(ran.err, "unconfirmed")), ran.out << ran.err);
}

BOOST_AUTO_TEST_CASE(only_what_the_model_gives_as_its_answer_counts) {
  const auto verdict = [&](const std::string& reply) {
    const std::string record = R"({"puzzle":")" + puzzle + R"(","reply":)" + reply + '}';
    return run("dlx check --prediction reply --extract --format line", record).out.substr(0, 2);
  };
  const std::string quoted_chat = R"("[{\"from\":\"human\",\"value\":\")" + solution + R"(\"}]")";
  for (const std::string& reply :
       {quoted_chat, "\"[{'role': 'user', 'content': '" + solution + "'}]\"",
        R"({"parts":[{"text":")" + solution + R"(","thought":true},{"text":"no"}]})",
        "\"<thinking>" + solution + "</thinking> no\"", "\"[THINK]" + solution + "[/THINK] no\"",
        "\"<|channel|>analysis " + solution + " <|channel|>final no\"",
        "\"<solution>no</solution> " + solution + '"',
        R"({"content":"no","reasoning_content":")" + solution + "\"}",
        R"([{"role":"user","content":")" + solution + R"("},{"role":"assistant","content":"no"}])"}) {
    BOOST_TEST(verdict(reply) == "wr", reply);
  }
  std::string indented = "\"Final:\\n```json\\n[";
  for (std::size_t cell = 0; cell < solution.size(); ++cell) {
    indented += (cell % 9 == 0 ? "\\n  [\\n    " : "\\n    ") + solution.substr(cell, 1) +
                (cell % 9 == 8 ? "\\n  ]," : ",");
  }
  for (const std::string& reply :
       {R"("\\textcolor{red}{)" + solution.substr(0, 1) + '}' + solution.substr(1) + '"',
        indented + "\\n]\\n```\"", R"({"choices":[{"message":{"content":"So:\n)" + solution + "\"}}]}",
        R"({"content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":")" + solution + "\"}]}"}) {
    BOOST_TEST(verdict(reply) == "ok", reply);
  }
}

BOOST_AUTO_TEST_CASE(split_stops_if_the_sides_would_share_a_solution) {
  std::string puzzles;
  for (std::size_t cell = 0; cell < 40; ++cell) {
    puzzles += solution.substr(0, cell) + puzzle.substr(cell) + '\n';
  }
  const std::string split = "dlx split --test 0.5 -o out --test-output test";
  BOOST_TEST(stops(split, "--disjoint solution", puzzles));
  BOOST_TEST(run("test -e test").code == 1);
  BOOST_TEST(run(split + " --disjoint puzzle && test -s out && test -s test", puzzles).code == 0);
  BOOST_TEST(run(split + " --disjoint solution && ! (test -s out && test -s test)", puzzles).code == 0);
}

BOOST_AUTO_TEST_CASE(a_later_command_never_hides_an_earlier_fault) {
  for (const std::string later :
       {"rate", "explain", "solve", "count", "canon", "typo", "solve --format jsonl"}) {
    const RunResult ran = run("dlx check -q bad-label.csv >checked.csv; dlx " + later + " checked.csv");
    BOOST_TEST((ran.code == 1 && has(ran.out, "wrong-solution") && has(ran.err, "an earlier run")), later);
  }
  BOOST_TEST(has(run("dlx solve --format csv | dlx canon", std::string(81, '.')).out, "multiple"));
  BOOST_TEST(run("sed s/3421,/3412,/ checked.csv | dlx check").code == 0);
}

BOOST_AUTO_TEST_CASE(where_rules_may_be_unread_only_the_stored_solution_is_right) {
  const std::string check = " unread-rules.jsonl | dlx check --prediction reply --extract";
  BOOST_TEST(has(run("cat" + check).out, R"("dlx_prediction_ok":false)"));
  BOOST_TEST(has(run("sed s/4321214334121234/1234341221434321/" + check).out, R"("dlx_prediction_ok":true)"));
  BOOST_TEST(has(run("sed 's/\"solution\": \"[0-9]*\",//'" + check).out, R"("dlx_prediction_ok":null)"));
}

BOOST_AUTO_TEST_CASE(text_that_becomes_csv_is_no_formula) {
  std::string dashes = puzzle;
  std::ranges::replace(dashes, '.', '-');
  const std::string object =
      R"({"puzzle":")" + dashes + R"(","=a":"=1+1","b":"-2.5","c":"@x","d":-3,"e":"-x"})";
  BOOST_TEST(run("dlx dedup --format csv", object).out ==
             lines({"puzzle,'=a,b,c,d,e", dashes + ",'=1+1,-2.5,'@x,-3,'-x"}));
  BOOST_TEST(run("dlx count --format csv", lines({dashes, "=1+1"})).out ==
             lines({"puzzle,dlx_status,dlx_count", dashes + ",1,1", "'=1+1,malformed,"}));
  BOOST_TEST(has(run("dlx solve", lines({"puzzle,sum", puzzle + ",=1+1"})).out, ",=1+1,"));
}

BOOST_AUTO_TEST_CASE(messages_name_the_cause) {
  BOOST_TEST(
      stops("dlx check --by a --by b", "--by takes one column", lines({"puzzle,a,b", puzzle + ",1,2"})));
  BOOST_TEST(has(run("dlx check", lines({"puzzle,solution", puzzle + ",4.63715E+80"})).err, "spreadsheet"));
  write("a\x1B[2J", lines({puzzle}));
  BOOST_TEST(run("dlx bench -q --budget 0.01 a?[[]2J").out.starts_with("a\\u001b[2J"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

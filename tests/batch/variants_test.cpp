// Puzzles that carry their own rules, through every form and command.
#include <boost/test/unit_test.hpp>

#include "shell.hpp"

namespace dlx::test {
namespace {

// Without its cage, the killer has two solutions: the 2 and 4 below r2c1 could change places.
const std::string caged_givens = "~R1C2_2~R1C4_4~R2C1_3~R2C2_4~R2C3_1~R2C4_2~R3C2_1~R3C4_3";
const std::string caged = ".Shape~4x4.Cage~3~R1C1~R3C1." + caged_givens;
const std::string caged_solution = "1234341221434321";
const std::string caged_json =
    R"({"size":4,"title":"a \"b\" <c>","grid":[[{},{"value":2,"given":true},{},{"value":4,"given":true}],)"
    R"([{"value":3,"given":true},{},{"value":1,"given":true},{"value":2,"given":true}],)"
    R"([{},{},{},{"value":3,"given":true}],[{},{},{},{}]],)"
    R"("killercage":[{"cells":["R1C1","R3C1"],"value":"3"}]})";
const std::string classic_puzzle =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const std::string classic_solution =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

std::string replace_all(std::string text, const std::string& old, const std::string& replacement) {
  for (std::size_t place = 0; (place = text.find(old, place)) != std::string::npos;
       place += replacement.size()) {
    text.replace(place, old.size(), replacement);
  }
  return text;
}

/// One puzzle in each form of file.
std::vector<std::string> in_every_format(const std::string& word, const std::string& json) {
  const std::string escaped = replace_all(replace_all(json, "\\", "\\\\"), "\"", "\\\"");
  return {word,
          replace_all(replace_all(word, ".", " ."), "~R2", " ~R2"),
          "# A comment\r\nA7 " + word + " hard\r\n",
          "id,puzzle,rules\n1," + word + ",\"Normal rules, and a cage.\"\n",
          "puzzle\tsolution\n" + word + '\t' + caged_solution + '\n',
          "id,puzzle\n1,\"" + replace_all(json, "\"", "\"\"") + "\"\n",
          R"({"id":1,"puzzle":")" + word + "\"}\n",
          R"({"id":1,"puzzle":)" + json + "}\n",
          R"({"id":1,"puzzle":")" + escaped + "\"}\n",
          "[\"" + word + "\"]",
          "[\"" + escaped + "\"]",
          "https://example.org/?q=" + word + '\n',
          json,
          replace_all(json, ",", ",\n  "),
          "{\"puzzles\": [" + json + "]}"};
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(variants, Shell)

BOOST_AUTO_TEST_CASE(every_input_format_can_hold_rules) {
  for (const std::string& file : in_every_format(caged, caged_json)) {
    const RunResult ran = run("dlx solve --format line", file);
    BOOST_TEST(ran.out == lines({caged_solution}), file << " gave " << ran.out << ran.err);
    BOOST_TEST(!has(ran.err, "warning"), file << ran.err);
  }
}

BOOST_AUTO_TEST_CASE(a_typo_is_corrected_in_every_input_format) {
  const std::string mistyped = replace_all(caged, "R1C4_4", "R1C4_2");
  for (const std::string& file :
       in_every_format(mistyped, replace_all(caged_json, ":4,\"given", ":2,\"given"))) {
    BOOST_TEST(run("dlx typo --format line", file).out == "typo r1c4 2->4\n", file);
    BOOST_TEST(run("dlx typo --fix --guess | dlx solve --format line", file).out == lines({caged_solution}),
               file);
  }
  BOOST_TEST(run("dlx typo --fix --guess", mistyped).out == lines({caged}));
}

BOOST_AUTO_TEST_CASE(sudokupad_and_killers_in_one_line_go_wherever_other_variants_do) {
  const std::string pad =
      R"({"metadata":{"title":"a"},"cells":[[{},{"value":2},{},{"value":4}],[{"value":3},{},{"value":1},{"value":2}],)"
      R"([{},{},{},{"value":3}],[{},{},{},{}]],"regions":[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],)"
      R"([[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]],"cages":[{"cells":[[0,0],[2,0]],"value":"3"}]})";
  std::string killer = "3x3::k:";
  for (int cell = 0; cell < 81; ++cell) {
    killer.append(std::to_string((classic_solution[cell] - '0') * 256 + cell)).append(":");
  }
  BOOST_TEST(has(run("dlx solve", "https://example.org/short").err, "the link has no puzzle in it"));
  BOOST_TEST(run("dlx solve", replace_all(killer, "6:", "6: ")).out == lines({classic_solution}));
  for (const std::string& file : in_every_format(killer, pad)) {
    const std::string solution = lines({has(file, "3x3") ? classic_solution : caged_solution});
    if (file.starts_with("https")) continue;
    const RunResult ran = run("dlx solve --format line", file);
    BOOST_TEST((ran.out == solution && !has(ran.err, "warning")), file << ran.err);
    BOOST_TEST(run("dlx count --format csv | dlx solve --format line", file).out == solution, file);
  }
}

BOOST_AUTO_TEST_CASE(a_wrong_number_in_a_rule_is_found_with_a_key_or_without) {
  const std::string mistyped = replace_all(caged, "Cage~3", "Cage~8");
  const std::string keyed = lines({"puzzle,solution", mistyped + ',' + caged_solution});
  const RunResult found = run("dlx typo --format line", keyed);
  BOOST_TEST((found.out == "typo cage r1c1 8->3\n" && !has(found.err, "key")), found.out << found.err);
  BOOST_TEST(run("dlx typo --fix", keyed).out == replace_all(keyed, "Cage~8", "Cage~3"));
  BOOST_TEST(run("dlx typo", mistyped).out == "ambiguous cage r1c1 8->3 | cage r1c1 8->5\n");
  BOOST_TEST(run("dlx typo --fix --guess", mistyped).out == lines({mistyped}));
  BOOST_TEST(run("dlx typo --slips swap", mistyped).out == "unrepairable\n");
  BOOST_TEST(has(run("dlx solve", mistyped).err, "a rule can never hold: cage 8 at r1c1 r3c1"));

  for (const std::string& file : in_every_format(
           mistyped + "~R3C1_2", replace_all(replace_all(caged_json, "\"3\"", "\"8\""), "[{},{},{},{\"v",
                                             R"([{"value":2,"given":true},{},{},{"v)"))) {
    const bool has_key = has(file, caged_solution);
    BOOST_TEST(run("dlx typo --format line", file).out == "typo cage r1c1 8->3\n", file);
    BOOST_TEST(run("dlx typo --fix", file).code == (has_key ? 0 : 1), file);
    BOOST_TEST(run("dlx typo --fix --guess | dlx solve --format line", file).out == lines({caged_solution}),
               file);
  }
}

BOOST_AUTO_TEST_CASE(a_sound_puzzle_is_not_changed_to_suit_its_stored_solution) {
  const std::string table = lines({"puzzle,solution",
                                   ".Shape~4x4.Cage~5~R1C1~R2C2.~R1C3_3~R1C4_4~R2C1_3~R2C2_4~R2C3_1~R2C4_2~"
                                   "R3C3_4~R3C4_3~R4C1_4~R4C2_3,2134341212434321"});
  const RunResult ran = run("dlx typo --fix", table);
  BOOST_TEST((ran.out == table && ran.code == 1 && has(ran.err, "typo cage r1c1 5->6 is only a guess")),
             ran.err);
  BOOST_TEST(run("dlx typo --fix --key solution", table).out == replace_all(table, "Cage~5", "Cage~6"));
}

BOOST_AUTO_TEST_CASE(a_key_is_not_blamed_where_a_rule_may_be_wrong) {
  const RunResult ran =
      run("dlx typo", lines({"puzzle,solution", ".Shape~4x4.WhiteDot~R1C1~R2C1," + caged_solution}));
  BOOST_TEST((has(ran.err, "it breaks a rule: white-dot") && !has(ran.err, "mistyped")), ran.err);
}

BOOST_AUTO_TEST_CASE(candidates_are_written_as_they_are_read) {
  const RunResult ran = run("dlx solve --candidates", lines({std::string(81, '.'), ".Cage~3~R1C1~R1C2"}));
  BOOST_TEST(ran.code == 0);
  BOOST_TEST(ran.out.starts_with(repeated("123456789", 81) + "\n12.......12.........3456789"));
  const std::string loose = replace_all(classic_puzzle, "3", ".");
  const std::string candidates = run("dlx solve --candidates", loose).out;
  BOOST_TEST(run("dlx count", candidates).out == run("dlx count", loose).out);
  BOOST_TEST(run("dlx solve --candidates", candidates).out == candidates);
  BOOST_TEST(run("dlx solve --candidates --format grid | dlx solve --candidates --format line", loose).out ==
             candidates);
  BOOST_TEST(run("dlx solve --candidates", ".Shape~4x4.AntiKing").out == "unsolvable\n");
  BOOST_TEST(run("dlx solve --candidates", std::string(256, '.')).out ==
             lines({repeated("123456789ABCDEFG", 256)}));
  BOOST_TEST(run("dlx solve --candidates --all", loose).code == 2);
}

BOOST_AUTO_TEST_CASE(a_rule_in_prose_or_in_colours_is_not_dropped_silently) {
  const std::string loose = replace_all(caged_json, ",\"value\":\"3\"", "");
  for (const std::string command : {"dlx solve", "dlx count", "dlx solve --candidates"}) {
    BOOST_TEST(has(run(command, replace_all(loose, "\"title\"", "\"ruleset\"")).err, "\"ruleset\" may hold"));
    BOOST_TEST(
        has(run(command, replace_all(loose, "[[{}", R"([[{"c":"#A8A8A8"})")).err, "\"colours\" may hold"));
    BOOST_TEST(!has(run(command, loose).err, "may hold"));
  }
}

BOOST_AUTO_TEST_CASE(one_file_may_mix_rules_sizes_and_faults) {
  write("mixed", repeated(lines({classic_puzzle, caged, ".Lunchbox~10~R1", classic_puzzle.substr(1), caged,
                                 ".Shape~4x4.AntiKing"}),
                          200));
  const std::string results =
      lines({classic_solution, caged_solution, "malformed", "malformed", caged_solution, "unsolvable"});
  for (const std::string flags : {"-j1", "-j3", "-j3 --all"}) {
    const RunResult ran = run("dlx solve mixed " + flags);
    BOOST_TEST(ran.out == repeated(results, 200), flags);
    BOOST_TEST(has(ran.err, "mixed:3: the rule \"Lunchbox\" is not supported\nmixed:4: "));
  }
  BOOST_TEST(run("dlx typo --fix mixed").out == read("mixed"));
  BOOST_TEST(run("dlx solve", repeated(lines({classic_puzzle}), 9000) + caged).out ==
             repeated(lines({classic_solution}), 9000) + lines({caged_solution}));
  BOOST_TEST(run("dlx solve", lines({caged, "0023004110040002"})).out ==
             lines({caged_solution, "4123234112343412"}));
}

BOOST_AUTO_TEST_CASE(no_line_is_lost_beside_one_in_another_notation) {
  const std::pair<std::string, std::string> records[]{
      {classic_puzzle, classic_solution},
      {caged, caged_solution},
      {caged_json, caged_solution},
      {"https://example.org/short", "malformed"},
      {"0023004110040002", "4123234112343412"},
      {"https://example.org/?x=1&q=" + caged, caged_solution}};
  const std::string variants[]{caged, caged_json, "https://example.org/?q=" + caged};
  for (const auto& [line, result] : records) {
    for (const std::string& variant : variants) {
      BOOST_TEST(
          run("dlx solve --format line", lines({line, variant})).out == lines({result, caged_solution}),
          line << variant);
      BOOST_TEST(
          run("dlx solve --format line", lines({variant, line})).out == lines({caged_solution, result}),
          variant << line);
    }
  }
  BOOST_TEST(run("dlx solve", "0023004110040002 .AntiKnight").out == "malformed\n");
  BOOST_TEST(has(run("dlx solve", ".Shape~4x4.Cage~3~R1C1 R1C2").err, "splits a rule"));
}

BOOST_AUTO_TEST_CASE(a_line_as_long_as_a_large_grid_is_still_its_own_puzzle) {
  const std::string padded = caged + std::string(169 - caged.size(), '.');
  BOOST_TEST(run("dlx count", lines({"0023004110040002", padded})).out == "1\n1\n");
}

BOOST_AUTO_TEST_CASE(another_format_keeps_the_rules_or_says_so) {
  for (const std::string& file : in_every_format(caged, caged_json)) {
    for (const std::string format : {"csv", "jsonl"}) {
      BOOST_TEST(run("dlx count --format " + format + " | dlx solve --format line", file).out ==
                     lines({caged_solution}),
                 format << ' ' << file);
    }
  }
  write("in", caged);
  BOOST_TEST((run("dlx typo --fix in --format grid -o in").code == 2 && read("in") == caged));
  BOOST_TEST(
      has(run("dlx dedup --format csv", classic_puzzle + ' ' + classic_solution).err, "leaves them out"));
  BOOST_TEST(run("dlx generate --seed 0 --variant anti-king --symbols ABCDEFGHI").code == 2);
}

BOOST_AUTO_TEST_CASE(the_solution_beside_a_puzzle_is_its_key) {
  for (const std::string kind : {"--size 6", "--size 6 --variant killer", "--variant anti-king"}) {
    BOOST_TEST(run("dlx generate --seed 0 -n 2 --solutions " + kind + " | dlx typo --key solution").out ==
                   "ok\nok\n",
               kind);
  }
}

BOOST_AUTO_TEST_CASE(a_rule_beside_a_plain_puzzle_is_never_lost_unseen) {
  const std::string twice = caged + ' ' + caged;
  for (const std::string& line : {".AntiKnight " + classic_puzzle, classic_puzzle + " .AntiKnight", twice,
                                  caged + ".Thermo~R1C1,R1C2,R1C3", caged + ".Cage~3~R1C1 R1C2",
                                  caged + ",.Odd", std::string("0023004110040002 .AntiKnight")}) {
    BOOST_TEST(run("dlx solve --from lines", lines({classic_puzzle, line})).out ==
                   lines({classic_solution, "malformed"}),
               line);
  }
  BOOST_TEST(has(run("dlx solve", lines({"puzzle,more", classic_puzzle + ",.AntiKnight"})).err,
                 "warning: column \"more\""));
  BOOST_TEST(has(run("dlx solve", R"({"puzzle":")" + classic_puzzle + R"(","antiknight":true})").err,
                 "\"antiknight\" may change"));
  BOOST_TEST(run("dlx generate --seed 0 --variant anti-knight --format grid").code == 2);
  BOOST_TEST(run("dlx typo --slips move", caged + "~R4C4_1_2").out == "malformed\n");
  BOOST_TEST(run("dlx count --variant anti-king", caged).out == "0\n");
  BOOST_TEST(run("dlx count --box 2x2", caged).out == "malformed\n");
}

BOOST_AUTO_TEST_CASE(commands_that_cannot_follow_a_rule_name_it) {
  for (const std::string command : {"canon", "dedup", "augment", "rate", "explain",
                                    "solve --engine backtrack", "split --test 0.5 --test-output t"}) {
    const RunResult ran = run("dlx " + command, caged);
    BOOST_TEST((ran.code == 1 && has(ran.err, "the rule Cage")), command << ": " << ran.err);
  }
  for (const std::string command : {"rate", "explain", "solve --engine simd"}) {
    const RunResult ran = run("dlx " + command + " --variant anti-knight", classic_puzzle);
    BOOST_TEST((ran.code == 2 && has(ran.err, "the rule AntiKnight")), command << ": " << ran.err);
  }
}

BOOST_AUTO_TEST_CASE(commands_that_cannot_follow_a_rule_still_process_plain_puzzles) {
  write("mixed", lines({classic_puzzle, caged, classic_puzzle}));
  for (const std::string command : {"canon", "augment -n 1", "rate", "split --test 0 --test-output t"}) {
    const RunResult ran = run("dlx " + command + " -j1 mixed");
    BOOST_TEST((ran.code == 1 && std::ranges::count(ran.out, '\n') == 3),
               command << ": " << ran.out << ran.err);
  }
}

BOOST_AUTO_TEST_CASE(check_count_and_export_follow_the_rules) {
  const std::string open = ".Shape~4x4.Cage~3~R1C1~R1C2";
  BOOST_TEST(run("dlx count", open).out == "48\n");
  BOOST_TEST(run("dlx export | dlx cover --count", open).out == "48\n");
  BOOST_TEST(run("dlx solve --all | sort -u | wc -l", open).out == "48\n");
  BOOST_TEST(run("dlx export", lines({open, caged})).code == 2);
  const std::string rows = lines({caged + ',' + caged_solution, caged + ",1234341241232341"});
  for (const std::string header : {"puzzle,solution", "puzzle,dlx_solution", "puzzle,answer"}) {
    const std::string table = lines({header}) + rows;
    BOOST_TEST(run("dlx check --format line | cut -d' ' -f1", table).out == lines({"ok", "wrong-solution"}),
               header);
  }
}

BOOST_AUTO_TEST_CASE(generated_puzzles_read_back_without_flags) {
  for (const std::string variant : {"killer", "jigsaw --size 7", "anti-knight", "anti-king --size 6",
                                    "disjoint", "latin --size 5", "killer --variant jigsaw --size 6"}) {
    for (const char* format : {"line", "csv", "jsonl"}) {
      const std::string make =
          "dlx generate -n 3 --seed 0 --solutions --variant " + variant + " --format " + format;
      const RunResult ran = run(make + " -j2 -o made && dlx check made --format line");
      BOOST_TEST(ran.out == repeated("ok\n", 3), make << ran.err);
      BOOST_TEST(run(make + " -j1").out == read("made"));
    }
  }
  const std::string first_row = " --solutions --format jsonl | grep -o 'dlx_solution.\\{12\\}'";
  BOOST_TEST(run("dlx generate --seed 0 --variant killer" + first_row).out !=
             run("dlx generate --seed 0 --variant killer --variant anti-king" + first_row).out);
  BOOST_TEST(run("dlx generate --seed 0 --variant diagonal --plain").out.size() == 82U);
}

BOOST_AUTO_TEST_CASE(regions_may_be_laid_out_or_come_from_a_file) {
  write("map", "a a a b\r\nc a b b\r\nc c d b\r\nc d d d\r\n");
  const std::string expected = run("dlx count --regions aaabcabbccdbcddd", "1...............").out;
  BOOST_TEST(expected != run("dlx count", "1...............").out);
  for (const std::string value : {"map", "'aaab cabb ccdb cddd'", "'10 10 10 2 3 10 2 2 3 3 4 2 3 4 4 4'"}) {
    BOOST_TEST(run("dlx count --regions " + value, "1...............").out == expected, value);
  }
}

BOOST_AUTO_TEST_CASE(draw_writes_one_drawing_or_numbered_pages) {
  BOOST_TEST(has(run("dlx draw -o one.svg && cat one.svg", caged_json).out, ">a \"b\" &lt;c&gt;</text>"));
  BOOST_TEST(run("dlx draw -o two.svg || ls", lines({caged, caged})).out == "one.svg\n");
  BOOST_TEST(has(run("dlx draw -o BOOK.HTML && cat BOOK.HTML", caged).out, "<section"));
  const RunResult ran =
      run("dlx draw --per-page 2 --answers -o book.html", lines({caged, classic_puzzle, ".AntiKing"}));
  BOOST_TEST((ran.code == 1 && has(ran.err, ":3: the puzzle has more than one solution")));
  BOOST_TEST(
      run("grep -c '<section' book.html; grep -c '<svg' book.html; grep -c '>Answer [12]<' book.html").out ==
      lines({"3", "5", "2"}));
}

BOOST_AUTO_TEST_CASE(a_book_has_a_title_page_numbers_credits_and_tighter_answers) {
  write("t", "puzzle,Author,dlx_grade,title\n" + classic_puzzle + ",A & B,hard,<i>\n" +
                 repeated(classic_puzzle + ",,,\n", 12));
  const std::string book = output_of("dlx draw t --answers --title 'x < y' -o b.html; cat b.html");
  BOOST_TEST((has(book, "<title>x &lt; y</title>") && has(book, "<h1>x &lt; y</h1>")));
  BOOST_TEST((has(book, "<b>1. &lt;i&gt;</b><i>hard, by A &amp; B</i>") && has(book, "<b>2</b><i></i>")));
  BOOST_TEST(output_of("awk '/<svg/ { ++n } /<footer/ { gsub(/[^0-9]/, \"\"); printf \"%s:%d \", $0, n; n = "
                       "0 }' b.html") == "1:4 2:4 3:4 4:1 5:12 6:1 ");
  const std::string credited = R"({"author":"Ann","difficulty":"easy",)" + caged_json.substr(1);
  BOOST_TEST(has(run("dlx draw --per-page 1", credited).out, "<i>easy, by Ann</i>"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

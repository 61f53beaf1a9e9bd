// The notation, f-puzzles JSON and links.
#include <array>
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/variants.hpp>
#include <random>

using namespace dlx::sudoku;

namespace {

/// A 4x4 puzzle with a 2 in r1c1, and a player's 3 beside it.
std::string fpuzzle(const std::string& members) {
  return R"({"size":4,"grid":[[{"value":2,"given":true},{"value":3},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]])" +
         members + '}';
}

// Both were packed by lz-string 1.5.0 itself.
const std::string packed_cage =
    "N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54AmVNCImAOwQBcMqBfZYHv3lwC6yQv3GCRYwTL5SBC8UJEgA"
    "1hDJkYGAMYk01QiB0xNYfCABKARgDC1kKhu2aIFaUrUQAZhDCuQA==";
const std::string packed_title =
    "N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54AmVNCImAOwQBcMqBfZYHv3lwC6yQv3GCRYwTL5SBC8UJEg2"
    "ENmWogAwiQBmAS4AEgXg3AAHsguQA=";

std::string as_notation(const std::string& text) {
  const VariantPuzzle puzzle = read_variant(text);
  return to_notation(puzzle.rules, puzzle.clues.givens[0], puzzle.clues.exclusions);
}

std::string error_in(const std::string& text) {
  try {
    read_variant(text);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "";
}

/// The solutions of a 6x6 puzzle whose first row is in order.
std::uint64_t count_of(const Rules& rules) {
  Grid givens{1, 2, 3, 4, 5, 6};
  givens.resize(36);
  return Solver(rules).solve(givens, 100'000).solutions;
}

/// The same in SudokuPad's format.
std::string sudokupad(const std::string& members) {
  return R"({"cells":[[{"value":2},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"regions":[[[0,0],[0,1],[1,0],[1,1]],)"
         R"([[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]])" +
         members + '}';
}

// Shortened as SudokuPad does it, with the title "Ann's", a cage and the knight's rule.
const std::string sudokupad_link =
    "https://sudokupad.app/"
    "sclN4SwJgXA5AHlA0BbApgFwIZnRix0DtUQBrfEAcwAtUJV4aoBBffAHSgGcoBfeAYw4QArAAZ+"
    "yCAG1JwAG4QATL3jwAuvEkq1Gres0rV6gE4TpksSL1iAjHuvxLG+7b3n4Cq/"
    "ADMd975+uCg56QbYaXsHh8C4akkEeGkE+UQmSEQHqfOhSwACuZACOuRJ0AGYA9oQAwhAAxGJ8pm6ObjHyXtyq3EA";

/// A cage with the sum 3 in r1c1 and r1c2, one with 9 in r9c9, and no cage elsewhere.
std::string killer_line(const std::string& heading = "3x3::k:", const std::string& first = "768:768:") {
  std::string line = heading + first;
  for (int cell = 2; cell < 80; ++cell) line.append(std::to_string(cell)).append(":");
  return line + "2384:";
}

using Pairs = std::vector<std::pair<std::string, std::string>>;

}  // namespace

BOOST_AUTO_TEST_SUITE(reading)

BOOST_AUTO_TEST_CASE(fpuzzles_has_the_same_rules_as_the_notation) {
  for (const auto& [members, notation] :
       Pairs{{R"("killercage":[{"cells":["R1C1","R1C2"],"value":"3"},{"cells":["R4C4"]}])",
              ".Cage~3~R1C1~R1C2.Cage~0~R4C4"},
             {R"("antiknight":true,"antiking":false,"disjointgroups":true,"sandwichsum":[])",
              ".AntiKnight.DisjointSets"},
             {R"("diagonal+":true)", ".Diagonal~1"},
             {R"("diagonal-":true,"nonconsecutive":true)", ".Diagonal~-1.AntiConsecutive"},
             {R"("thermometer":[{"lines":[["R1C1","R1C2"],["R1C1","R2C1"]]}])",
              ".Thermo~R1C1~R1C2.Thermo~R1C1~R2C1"},
             {R"("arrow":[{"cells":["R2C2"],"lines":[["R2C2","R3C3","R3C4"]]}])", ".Arrow~R2C2~R3C3~R3C4"},
             {R"("whispers":[{"lines":[["R1C1","R1C2"]],"value":"3"}],)"
              R"("line":[{"lines":[["R1C1","R1C2"]],"isNewConstraint":true}])",
              ".Whisper~3~R1C1~R1C2"},
             {R"("renban":[{"lines":[["R1C1","R1C2"]]}],"palindrome":[{"lines":[["R1C2","R2C3"]]}])",
              ".Renban~R1C1~R1C2.Palindrome~R1C2~R2C3"},
             {R"("littlekillersum":[{"cell":"R3C0","direction":"UR","value":"5"}])", ".LittleKiller~5~R1C2"},
             {R"("ratio":[{"cells":["R1C1","R1C2"]}],"negative":["ratio"],"nonconsecutive":true)",
              ".BlackDot~R1C1~R1C2.StrictKropki"},
             {R"("xv":[{"cells":["R1C1","R1C2"],"value":"V"}],"negative":["xv"])", ".V~R1C1~R1C2.StrictXV"},
             {R"("difference":[{"cells":["R1C1","R1C2"]}],"extraregion":[{"cells":["R2C2","R3C3"]}])",
              ".WhiteDot~R1C1~R1C2.AllDifferent~R2C2~R3C3"}}) {
    BOOST_TEST(as_notation(fpuzzle(',' + members)) == ".Shape~4x4" + notation + ".~R1C1_2");
  }
}

BOOST_AUTO_TEST_CASE(each_further_key_of_fpuzzles_has_its_rule) {
  const std::string line = R"([{"lines":[["R1C1","R1C2","R1C3"]]}])";
  const std::string cells = "~R1C1~R1C2~R1C3";
  for (const auto& [members, notation] : Pairs{
           {R"("odd":[{"cell":"R1C2"}],"even":[{"cell":"R2C2"}])", ".Odd~R1C2.Even~R2C2"},
           {R"("maximum":[{"cell":"R1C2"},{"cell":"R1C3"}],"minimum":[{"cell":"R4C4"}])",
            ".Maximum~R1C2~R1C3.Minimum~R4C4"},
           {R"("quadruple":[{"cells":["R2C3","R1C2","R1C3","R2C2"],"values":[1,1,4]}])", ".Quad~R1C2~1~1~4"},
           {R"("clone":[{"cells":["R1C1","R1C2"],"cloneCells":["R3C3","R3C4"]}])",
            ".SameValues~2~R1C1~R3C3.SameValues~2~R1C2~R3C4"},
           {R"("rowindexer":[{"cells":["R1C2"]}],"cage":[{"cells":["R1C2"],"fromConstraint":"Row Indexer"}])",
            ".Indexing~R~R1C2"},
           {R"("columnindexer":[{"cells":["R1C2"]}],"boxindexer":[{"cells":["R2C2"]}])",
            ".Indexing~C~R1C2.Indexing~B~R2C2"},
           {R"("sandwichsum":[{"cell":"R5C2","value":"0"},{"cell":"R1C0"}])", ".Sandwich~0~C2"},
           {R"("xsum":[{"cell":"R2C5","value":"7"}],"skyscraper":[{"cell":"R0C3","value":"2"}])",
            ".XSum~R2~~7.Skyscraper~C3~2~"},
           {R"("betweenline":)" + line, ".Between" + cells},
           {R"("rectangle":[{"cells":["R1C1"],"angle":45}],"lockout":)" + line, ".Lockout~2" + cells},
           {R"("regionsumline":)" + line, ".RegionSumLine" + cells},
           {R"("entropicline":)" + line, ".Entropic" + cells},
           {R"("modularline":)" + line, ".Modular~3" + cells},
           {R"("zipperline":)" + line, ".Zipper" + cells},
           {R"("doublearrow":)" + line, ".DoubleArrow" + cells},
           {R"("arrow":[{"cells":["R1C1","R1C2"],"lines":[["R1C1","R2C1"]]}])",
            ".PillArrow~2~R1C1~R1C2~R2C1"},
           {R"("ratio":[{"cells":["R1C1","R1C2"],"value":"3"}],"negative":["ratio"])",
            ".Ratio~3~R1C1~R1C2.StrictRatio~3"},
           {R"("difference":[{"cells":["R1C1","R1C2"],"value":"2"}],"nonconsecutive":true)",
            ".Difference~2~R1C1~R1C2.StrictDifference~1"}}) {
    BOOST_TEST(as_notation(fpuzzle(',' + members)) == ".Shape~4x4" + notation + ".~R1C1_2");
  }
}

BOOST_AUTO_TEST_CASE(a_killer_may_be_written_in_one_line) {
  const std::string cages = ".Cage~3~R1C1~R1C2.Cage~9~R9C9";
  BOOST_TEST(as_notation(killer_line()) == cages);
  BOOST_TEST(as_notation(killer_line("3x3:d:k:")) == ".Diagonal~1.Diagonal~-1" + cages);
  Grid givens(81);
  givens[0] = 1;
  BOOST_TEST(with_givens(killer_line(), givens) == cages + ".~R1C1_1");
  BOOST_TEST(error_in(killer_line("3x3::k:", "768:1024:")) ==
             "the killer gives the cage of r1c2 two sums: 3 and 4");
  BOOST_TEST(error_in(killer_line("3x3::k:", "768:")).ends_with("but has 80"));
}

BOOST_AUTO_TEST_CASE(sudokupad_is_read_where_its_rules_are_data) {
  for (const auto& [members, notation] : Pairs{
           {R"(,"id":"x","cellSize":50,"lines":[],"metadata":{"rules":"Fill the kingfisher."})", ""},
           {R"(,"cages":[{"cells":[[0,0],[0,1]],"value":"3"}])", ".Cage~3~R1C1~R1C2"},
           {R"(,"cages":[{"cells":[[0,0],[2,2]],"unique":true},{"value":"title: Mine"}])",
            ".Cage~0~R1C1~R3C3"},
           {R"(,"cages":[{"cells":[[0,0],[2.0,2]],"sum":4.0,"unique":false}])", ".Sum~4~R1C1~R3C3"},
           {R"(,"global":["antiking"],"metadata":{"rules":"A king's move apart differs."})", ".AntiKing"}}) {
    BOOST_TEST(as_notation(sudokupad(members)) == ".Shape~4x4" + notation + ".~R1C1_2");
  }
  BOOST_TEST(as_notation(sudokupad_link) == ".Shape~4x4.Cage~3~R1C1~R1C2.AntiKnight.~R1C1_2");
  BOOST_TEST(error_in(sudokupad("").insert(12, R"("pencilMarks":[1],)")) ==
             R"(the rule "SudokuPad cell pencilMarks" is not supported)");
  BOOST_TEST(read_variant(sudokupad_link).title == "Ann's");
  for (const auto& [members, cause] :
       Pairs{{R"(,"lines":[{}],"overlays":[{}])", R"("SudokuPad lines" and "SudokuPad overlays")"},
             {R"(,"cages":[{"cells":[[0,0],[0,1]]}])", "only drawn"},
             {R"(,"cages":[{"cells":[[0,0],[0,1]],"value":"<5","unique":true}])", "label"},
             {R"(,"metadata":{"rules":"Cells a Knight's move apart differ."})",
              R"("knight" only in its prose)"},
             {R"(,"metadata":{"norowcol":true})", "norowcol"},
             {R"(,"cages":[{"cells":[[0,0]],"value":"0","unique":false}])", "only drawn"},
             {R"(,"thermos":[{}])", "thermos"}}) {
    BOOST_TEST(error_in(sudokupad(members)).find(cause) != std::string::npos, error_in(sudokupad(members)));
  }
}

BOOST_AUTO_TEST_CASE(a_number_in_a_rule_is_changed_in_every_format) {
  const RuleChange change{{"Cage", 3, {0, 1}}, {"Cage", 5, {0, 1}}, 3, 5};
  const auto as_sudokupad = [](const std::string& sum) {
    return sudokupad(R"(,"cages":[{"cells":[[0,0],[0,1]],"value":")" + sum + R"(","sum":)" + sum + "}]");
  };
  BOOST_TEST(with_rule_change(".Sum~3~R1C1~R1C2 .Cage~3~R1C1~R1C2", change).value() ==
             ".Sum~3~R1C1~R1C2 .Cage~5~R1C1~R1C2");
  BOOST_TEST(with_rule_change(killer_line(), change).value() == killer_line("3x3::k:", "1280:1280:"));
  BOOST_TEST(with_rule_change(as_sudokupad("3"), change).value() == as_sudokupad("5"));
  for (const std::string& link : {packed_cage, sudokupad_link}) {
    BOOST_TEST(
        as_notation(with_rule_change(link, change).value()).starts_with(".Shape~4x4.Cage~5~R1C1~R1C2."));
  }
  const auto below = [](const std::string& sum) {
    return sudokupad(R"(,"cages":[{"value":")" + sum + R"(","cells":[[3,2],[3,1]],"sum":)" + sum + "}]");
  };
  BOOST_TEST(with_rule_change(below("3"), {{"Cage", 3, {14, 13}}, {"Cage", 5, {14, 13}}, 3, 5}).value() ==
             below("5"));
  BOOST_TEST(!with_rule_change(killer_line(), {change.before, {"Cage", 5, {0, 99}}, 3, 5}));
  const auto dot = [](const std::string& value) {
    return fpuzzle(R"(,"difference":[{"cells":["R1C1","R1C2"],"value":)" + value + "}]");
  };
  BOOST_TEST(
      with_rule_change(dot("3"), {{"Difference", 3, {0, 1}}, {"Difference", 1, {0, 1}}, 3, 1}).value() ==
      dot("1"));
  BOOST_TEST(!with_rule_change(".Cage~4~R1C1~R1C2", change));
}

BOOST_AUTO_TEST_CASE(links_hold_the_same_puzzle) {
  const std::string notation = ".Shape~4x4.Cage~3~R1C1~R1C2.~R1C1_2";
  for (const char* start : {"https://www.f-puzzles.com/?load=", "https://sudokupad.app/fpuzzles",
                            "sudokupad.app/?puzzleid=fpuz", ""}) {
    BOOST_TEST(as_notation(start + packed_cage) == notation);
  }
  BOOST_TEST(as_notation("https://example.org/?q=.Shape%7E4x4.Cage~3~R1C1~R1C2.~R1C1_2&x=1") == notation);
  BOOST_TEST(read_variant(packed_title).title == "Caf\u00E9 \U0001F600");
}

BOOST_AUTO_TEST_CASE(candidates_are_written_back) {
  for (const std::string text : {".Shape~4x4.~R1C1_2~R4C4_1_3", ".Shape~4x4.~R1C1_1~R1C1_2"}) {
    BOOST_TEST(as_notation(text) == text);
  }
}

BOOST_AUTO_TEST_CASE(braces_in_a_title_are_text) {
  const std::string puzzle = R"({"title":"\"{ a",)" + fpuzzle("").substr(1);
  BOOST_TEST(read_variant(puzzle).title == "\"{ a");
  BOOST_TEST(!is_variant(R"({"title":"}","puzzle":)" + fpuzzle("") + '}'));
}

BOOST_AUTO_TEST_CASE(a_refusal_names_its_cause) {
  for (const auto& [text, cause] :
       Pairs{{".Sandwich~10~R0", "not a row or column"},
             {".Quad~R9C1~1", "top left"},
             {".NoBoxes.RegionSumLine~R1C1~R1C2", "needs boxes"},
             {".AntiKnight.AntiTaxicab", "\"AntiTaxicab\""},
             {".Sum~5_=_1_2~R1C1~R1C2", "coefficients"},
             {".Shape~6x8", "\"Shape\""},
             {".Shape~99x99", "from 4 to 25"},
             {".Cage~3~R1C1~R0C1", "\"R0C1\""},
             {".Shape~4x4.~R1C1_5", "\"R1C1_5\""},
             {".~R1C1", "needs a digit"},
             {fpuzzle(R"(,"line":[{"lines":[["R1C1","R1C2"]],"fromConstraint":"Entropic"}])"), "\"line\""},
             {R"({"size":4,"grid":[[{"region":1},{"region":1},{},{}],[{"region":1},{"region":1},{},{}],)"
              R"([{},{},{},{}],[{},{},{},{}]]})",
              "4 cells each"},
             {".WhiteDot~R1C1~R3C3", "share a side"},
             {fpuzzle(R"(,"nabner":[{}])"), "\"nabner\""},
             {fpuzzle(R"(,"line":[{"lines":[["R1C1","R1C2"]]}])"), "\"line\""},
             {fpuzzle(R"(,"text":[{"cells":["R0C1"],"fromConstraint":"X Sum"}])"), "\"text\""},
             {fpuzzle(R"(,"xsum":[{"cell":"R1C1","value":"3"}])"), "not beside a row or a column"},
             {fpuzzle(R"(,"arrow":[{"cells":["R1C2","R1C1"],"lines":[["R1C1","R2C1"]]}])"), "reading order"},
             {fpuzzle(R"(,"killercage":[3])"), "wrong type"},
             {fpuzzle(R"(,"title":)" + std::string(100'000, '[')), "too deeply"},
             {packed_cage.substr(0, 60), "cut off"}}) {
    BOOST_TEST(error_in(text).find(cause) != std::string::npos, text.substr(0, 200)
                                                                    << ": " << error_in(text));
  }
}

BOOST_AUTO_TEST_CASE(every_rule_that_is_not_supported_is_named) {
  BOOST_TEST(error_in(".Lunchbox~10~R1.Cage~3~VA1.Sum~5_=_1~R1C1.Lunchbox~3~R2.Regex~R1C1~1") ==
             R"(the rules "Lunchbox", "Sum" with coefficients and "Regex" are not supported)");
  BOOST_TEST(error_in(fpuzzle(R"(,"nabner":[{},{}],"fog":true,"negative":["sum"])")) ==
             R"(the rules "nabner", "fog" and "negative sum" are not supported)");
}

BOOST_AUTO_TEST_CASE(metadata_may_hold_rules_prose_and_the_solution) {
  for (
      const char* members :
      {R"(,"antiking":true,"ruleset":"Be nice.","solution":"2143341212344321")",
       R"(,"metadata":{"antiking":true,"rules":"Be nice.","solution":"2143341212344321","tags":["a"]})",
       R"(,"cage":[{"value":"AntiKing: true"},{"value":"rules: Be nice."},{"value":"solution: 2143341212344321"}])"}) {
    const std::string text = fpuzzle(members);
    BOOST_TEST(as_notation(text) == ".Shape~4x4.AntiKing.~R1C1_2");
    BOOST_TEST(read_variant(text).ruleset == "Be nice.");
    BOOST_TEST(embedded_solution(text) == "2143341212344321");
  }
  BOOST_TEST(embedded_solution(fpuzzle(R"(,"solution":[0,0])")).empty());
  BOOST_TEST(error_in(fpuzzle(R"(,"metadata":{"norowcol":true})")) ==
             R"(the rule "norowcol" is not supported)");
}

BOOST_AUTO_TEST_CASE(boxes_of_any_shape_are_written_back) {
  for (const BoxShape box : {BoxShape{3, 2}, {4, 2}, {2, 6}, {4, 3}, {8, 2}}) {
    const Rules rules(box, Variant::diagonal);
    BOOST_TEST((read_variant(to_notation(rules, Grid(rules.cells()))).rules == rules));
  }
  const Grid empty(36);
  for (const Variant variant : {Variant::windoku, Variant::disjoint, Variant::windoku | Variant::diagonal}) {
    const Rules rules(BoxShape{3, 2}, variant);
    BOOST_TEST(count_of(read_variant(to_notation(rules, empty)).rules) == count_of(rules));
  }
  // These two rules follow the usual boxes, so beside them the regions stay a jigsaw.
  const std::string tall = to_notation(Rules(BoxShape{3, 2}), empty);
  for (const char* rule : {".Windoku", ".DisjointSets"}) BOOST_TEST(!read_variant(tall + rule).rules.box());
}

BOOST_AUTO_TEST_CASE(a_link_may_not_unpack_to_more_than_a_mebibyte) {
  // Each code names the phrase that it makes itself, which is one character longer than the last.
  std::string bits =
      "00"
      "11011110"
      "000"
      "01000100";
  for (unsigned code = 6; code < 3000; ++code) {
    for (unsigned rest = code; rest != 0; rest >>= 1) bits += rest % 2 == 0 ? '0' : '1';
  }
  std::string link = "fpuzzles";
  for (std::size_t start = 0; start + 6 <= bits.size(); start += 6) {
    link += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[std::stoi(
        bits.substr(start, 6), nullptr, 2)];
  }
  BOOST_TEST(error_in(link) == "the link unpacks to more than 1 MiB");
}

BOOST_AUTO_TEST_CASE(new_givens_keep_the_format_and_the_rules) {
  Grid givens(16);
  givens[5] = 4;
  for (const std::string& text : {as_notation(packed_cage), "f-puzzles.com/?load=" + packed_cage,
                                  fpuzzle(R"(,"killercage":[{"cells":["R1C1","R1C2"],"value":3}])")}) {
    const std::string changed = with_givens(text, givens);
    BOOST_TEST(changed.substr(0, 20) == text.substr(0, 20));
    BOOST_TEST(as_notation(changed) == ".Shape~4x4.Cage~3~R1C1~R1C2.~R2C2_4");
  }
}

BOOST_AUTO_TEST_CASE(damaged_text_is_refused_or_is_a_puzzle_that_every_call_takes) {
  const std::string sound[]{
      ".Shape~4x4.NoBoxes.Jigsaw~0001021122312333.Cage~3~R1C1~R1C2.~R1C1_2~R4C4_1_3",
      ".Shape~4x4.Arrow~R2C2~R3C3.LittleKiller~5~R1C2.X~R1C1~R1C2.~R1C1_2",
      fpuzzle(
          R"(,"littlekillersum":[{"cell":"R3C0","direction":"UR","value":"5"}],"whispers":[{"lines":[["R1C1","R1C2"]]}])"),
      packed_cage,
      ".Shape~4x4.Quad~R1C1~1~2.XSum~R1~3~7.Sandwich~2~C2.Indexing~B~R2C2.PillArrow~2~R3C1~R3C2~R4C1",
      ".Shape~4x4.SameValues~2~R1C1~R2C3.Lockout~2~R1C1~R1C2~R1C3.Modular~3~R4C1~R4C2.Skyscraper~C1~2",
      ".Shape~4x4.Between~R2C1~R2C2~R2C3.Zipper~R1C4~R2C4",
      sudokupad(R"(,"cages":[{"cells":[[0,0],[0,1]],"value":"3","unique":true}])"),
      sudokupad_link};
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string& source = sound[round % std::size(sound)];
    std::string text = source;
    for (auto edits = 1 + random() % 2; edits > 0; --edits) {
      // Braces fix the order of the calls, which would be unspecified among arguments.
      const std::array<std::size_t, 4> drawn{random() % text.size(), random() % 3, random() % source.size(),
                                             random() % 3};
      text.replace(drawn[0], drawn[1], source.substr(drawn[2], drawn[3]));
    }
    if (!error_in(text).empty()) continue;
    ++accepted;
    const VariantPuzzle puzzle = read_variant(text);
    const Answer answer = Solver(puzzle.rules, {.max_guesses = 100}).solve(puzzle.clues.givens[0]);
    BOOST_REQUIRE(to_svg(puzzle, answer.solution).find("nan") == std::string::npos);
    BOOST_REQUIRE(read_variant(with_givens(text, answer.solution)).rules == puzzle.rules);
  }
  BOOST_TEST(accepted > 500);
}

BOOST_AUTO_TEST_SUITE_END()

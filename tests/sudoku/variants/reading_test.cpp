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
       Pairs{{".Sandwich~10~R1", "\"Sandwich\""},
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
             {fpuzzle(R"(,"quadruple":[{}])"), "\"quadruple\""},
             {fpuzzle(R"(,"line":[{"lines":[["R1C1","R1C2"]]}])"), "\"line\""},
             {fpuzzle(R"(,"ratio":[{"cells":["R1C1","R1C2"],"value":"3"}])"), "\"ratio\""},
             {fpuzzle(R"(,"negative":["ratio"])"), "\"negative ratio\""},
             {fpuzzle(R"(,"arrow":[{"cells":["R1C1","R1C2"],"lines":[["R1C1","R2C1"]]}])"), "\"arrow\""},
             {fpuzzle(R"(,"killercage":[3])"), "wrong type"},
             {fpuzzle(R"(,"title":)" + std::string(100'000, '[')), "too deeply"},
             {packed_cage.substr(0, 60), "cut off"}}) {
    BOOST_TEST(error_in(text).find(cause) != std::string::npos, text.substr(0, 200)
                                                                    << ": " << error_in(text));
  }
}

BOOST_AUTO_TEST_CASE(every_rule_that_is_not_supported_is_named) {
  BOOST_TEST(error_in(".Sandwich~10~R1.Cage~3~VA1.Sum~5_=_1~R1C1.Sandwich~3~R2.Quad~R1C1~1") ==
             R"(the rules "Sandwich", "Sum" with coefficients and "Quad" are not supported)");
  BOOST_TEST(error_in(fpuzzle(R"(,"odd":[{},{}],"fog":true,"negative":["sum"])")) ==
             R"(the rules "odd", "fog" and "negative sum" are not supported)");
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
      ".Shape~4x4.NoBoxes.Jigsaw~0001021122312333.Cage~3~R1C1~R1C2.Arrow~R2C2~R3C3.LittleKiller~5~R1C2.X~"
      "R1C1~R1C2.~R1C1_2~R4C4_1_3",
      fpuzzle(
          R"(,"littlekillersum":[{"cell":"R3C0","direction":"UR","value":"5"}],"whispers":[{"lines":[["R1C1","R1C2"]]}])"),
      packed_cage};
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

// Exported problems keep to the limits of Knuth's programs, and keep their solutions.
#include <boost/test/unit_test.hpp>
#include <dlx/dlx.hpp>
#include <dlx/sudoku/exact_cover.hpp>
#include <dlx/sudoku/variants.hpp>
#include <sstream>

BOOST_AUTO_TEST_SUITE(exporting)

BOOST_AUTO_TEST_CASE(names_have_at_most_8_characters_and_colours_one) {
  for (const char* notation : {".LittleKiller~70~R1C1", ".Shape~16x16.LittleKiller~200~R1C1"}) {
    const dlx::sudoku::VariantPuzzle puzzle = dlx::sudoku::read_variant(notation);
    std::stringstream text;
    dlx::write_problem(text, to_exact_cover(puzzle.clues, 0, puzzle.rules));
    int colours = 0;
    for (std::string word; text >> word;) {
      const std::size_t name_length = std::min(word.find(':'), word.size());
      BOOST_REQUIRE_MESSAGE(name_length <= 8 && word.size() <= name_length + 2, word);
      colours += name_length < word.size() ? 1 : 0;
    }
    BOOST_TEST(colours > 0);
  }
}

// Five rows of a 6x6 grid add up to 105, so the partial sums pass 62 and only the one further cell is
// limited.
BOOST_AUTO_TEST_CASE(sums_that_need_two_characters_keep_their_solutions) {
  std::string cells;
  for (int cell = 0; cell <= 30; ++cell) {
    cells += "~R" + std::to_string(cell / 6 + 1) + 'C' + std::to_string(cell % 6 + 1);
  }
  const std::string givens = ".~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R1C5_5~R2C1_4~R2C2_5~R2C4_1~R2C5_2~R3C2_1~R3C3_2";
  const auto count = [&](const std::string& rule) {
    const dlx::sudoku::VariantPuzzle puzzle = dlx::sudoku::read_variant(".Shape~6x6" + givens + rule);
    return dlx::Solver(to_exact_cover(puzzle.clues, 0, puzzle.rules)).count();
  };
  const dlx::Count expected = count(".~R6C1_3");
  BOOST_TEST((expected > 0 && expected < count("")));
  BOOST_TEST(count(".Sum~108" + cells) == expected);
  BOOST_TEST(count(".Sum~" + std::to_string(108 - 62) + cells) == 0);
}

BOOST_AUTO_TEST_SUITE_END()

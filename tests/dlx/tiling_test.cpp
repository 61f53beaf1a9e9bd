// The tiling model, and the reader of drawings. tests/python/test_tiling.py has the published counts.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <dlx/tiling.hpp>
#include <set>
#include <sstream>

#include "cover_samples.hpp"

namespace dlx::test {
namespace {

/// '/' stands for a line end, and '%' for a slash.
tiling::Puzzle puzzle_of(std::string text) {
  std::ranges::replace(text, '/', '\n');
  std::ranges::replace(text, '%', '/');
  std::istringstream in(text);
  return tiling::read_puzzle(in);
}

std::set<tiling::Cell> cells_from_corner(const tiling::Shape& shape) {
  const int left = std::ranges::min(shape, {}, &tiling::Cell::column).column;
  std::set<tiling::Cell> cells;
  for (const tiling::Cell cell : shape) cells.insert({cell.row, cell.column - left, cell.layer});
  return cells;
}

std::string drawing_error(const std::string& text) {
  try {
    puzzle_of(text);
  } catch (const ParseError& error) {
    return std::to_string(error.line()) + ": " + error.what();
  }
  return "none";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tilings)

BOOST_AUTO_TEST_CASE(the_named_sets_have_every_fixed_polyomino_once) {
  // OEIS A001168 counts the polyominoes with their turns and reflections.
  for (const auto& [name, fixed] : {std::pair("dominoes", 2U),
                                    {"trominoes", 6},
                                    {"tetrominoes", 19},
                                    {"pentominoes", 63},
                                    {"hexominoes", 216}}) {
    const tiling::Tiling model({.board = tiling::box(6, 6), .pieces = tiling::piece_set(name)});
    std::set<std::set<tiling::Cell>> shapes;
    for (Option option = 0; option < model.problem().option_count(); ++option) {
      const std::set<tiling::Cell> shape = cells_from_corner(model.cells(option));
      if (shape.begin()->row == 0) shapes.insert(shape);
    }
    BOOST_TEST(shapes.size() == fixed);
  }
}

BOOST_AUTO_TEST_CASE(each_way_to_draw_a_shape_gives_the_same_cells) {
  const std::set<tiling::Cell> expected{{0, 0}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {2, 1}};
  for (const std::string drawing :
       {"#.#/###/.#.", "# #/###/ #", "   X X/   XXX/    X", "\t* *\r/\t***\r/\t *\r", "# . #/# # #/. # .",
        "#   #/# # #/  #", "101/111/010", "1 0 1/1 1 1/0 1 0", "█·█/███/·█·", "x,,x/x,x,x/,x,",
        "x\t\tx/x\tx\tx/\tx", "o_o %% top/%% middle/ooo/_o_", "#\u00A0#/###/\u00A0#"}) {
    BOOST_TEST_CONTEXT(drawing) {
      BOOST_TEST((cells_from_corner(puzzle_of("Board:/" + drawing).board) == expected));
      BOOST_TEST((cells_from_corner(puzzle_of("piece Q/" + drawing).pieces.at(0).cells) == expected));
      BOOST_TEST((cells_from_corner(puzzle_of("pieces//" + drawing).pieces.at(0).cells) == expected));
    }
  }
}

BOOST_AUTO_TEST_CASE(named_cells_may_be_lined_up_or_not) {
  const std::map<tiling::Cell, std::string> expected{{{0, 0}, "Jan"}, {{0, 1}, "Feb"}, {{1, 0}, "1"},
                                                     {{1, 1}, "2"},   {{1, 2}, "10"},  {{2, 2}, "Sat"}};
  for (const std::string drawing : {"Jan Feb/1 2 10/. . Sat", "Jan Feb/  1   2  10/        Sat",
                                    "Jan  Feb  ./1    2    10/.    .    Sat", "Jan,Feb,/1,2,10/,,Sat"}) {
    BOOST_TEST((puzzle_of("board/" + drawing).cell_names == expected), drawing);
  }
}

BOOST_AUTO_TEST_CASE(headings_give_names_and_numbers) {
  const tiling::Puzzle puzzle =
      puzzle_of("board 2 x 3 x 4/piece 7 x2/#. | ##/pieces any/AABB/pieces soma x0:1");
  BOOST_TEST((puzzle.board == tiling::box(3, 4, 2)));
  BOOST_REQUIRE(puzzle.pieces.size() == 10U);
  BOOST_TEST((puzzle.pieces[0].name == "7" && puzzle.pieces[0].times == Multiplicity{2}));
  BOOST_TEST((puzzle.pieces[0].cells == tiling::Shape{{0, 0, 0}, {0, 0, 1}, {0, 1, 1}}));
  BOOST_TEST(
      (puzzle.pieces[2].name == "B" && puzzle.pieces[2].times == Multiplicity{0, Multiplicity::unlimited}));
  BOOST_TEST((puzzle.pieces[9].times == Multiplicity{0, 1}));
}

BOOST_AUTO_TEST_CASE(a_mistake_gets_its_line_and_cause) {
  for (const auto& [text, start] : std::initializer_list<std::pair<std::string, std::string>>{
           {"##/##", "1: '##' is no heading"},
           {"board/# the tray/##", "2: 't' may not be meant as a cell"},
           {"board 6by10", "1: '6by10' is not the size"},
           {"board 9999x9999", "1: a board or a piece must fit"},
           {"board/##//##", "4: this drawing has no heading"},
           {"board 2x2/board 3x3", "2: this is a second board"},
           {"board/../..", "2: this drawing has no cells"},
           {"board/+-+/|#|", "3: a bar separates two layers"},
           {"board/Jan Feb Mar/1 2 3/        Sat", "4: it is not clear which column 'Sat'"},
           {"/piece L 2/##", "2: '2': a piece's name is one word"},
           {"piece L/#o", "2: 'o' may not be meant as a cell"},
           {"piece Z/##  | ##/ ## | ##", "3: a bar separates two layers"},
           {"pieces pentominos", "1: 'pentominos' has no drawing"}}) {
    BOOST_TEST(drawing_error(text).starts_with(start), text + " gives " + drawing_error(text));
  }
}

BOOST_AUTO_TEST_CASE(a_stray_mark_never_becomes_a_cell) {
  for (const std::string drawing :
       {"x,x,x/x,0,x", "TRUE,FALSE,TRUE", "1.0,0.0,1.0", "[[1 1]/ [1 0]]", "[1,1,0]/[1,1,0]", "####,/####,",
        "##\t###/#", "⬛⬜⬛", "XOX/XXX", "=====/###", "  1 2/a # #", "##/--/##", "6x10", "dominoes", "L/#./##",
        "## x2", "# top row/##"}) {
    for (const std::string heading : {"board/", "pieces/", "piece A/"}) {
      BOOST_TEST(drawing_error(heading + drawing).find("may not be meant as a cell") != std::string::npos,
                 heading + drawing);
    }
  }
  BOOST_TEST(puzzle_of("board/Пн Вт Ср/Чт Пт *").cell_names.size() == 5U);
  BOOST_TEST(puzzle_of("board/1  2  3/9  10 11").cell_names.at({1, 2}) == "11");
}

BOOST_AUTO_TEST_CASE(plain_obstacles_are_named) {
  for (const auto& [text, obstacle] : std::initializer_list<std::pair<std::string, std::string>>{
           {"board 8x8/pieces pentominoes", "wrong area: the board has 64 cells, but the pieces cover 60"},
           {"board 99x99/pieces tetrominoes any",
            "wrong area: the board has 9801 cells, but the pieces cover a multiple of 4"},
           {"board 2x30/pieces pentominoes", "piece 'F' fits nowhere on the board"},
           {"board 3x9/pieces soma", "piece 'A' fits nowhere on the board"}}) {
    const tiling::Tiling model(puzzle_of(text));
    BOOST_TEST(model.obstacle() == obstacle);
    BOOST_TEST(!Solver(model.problem(), {.max_guesses = 0}).first());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

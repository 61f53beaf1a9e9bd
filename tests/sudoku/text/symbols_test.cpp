// Cells and sizes.
#include "writings.hpp"

namespace dlx::test {

BOOST_AUTO_TEST_SUITE(symbols_text)

BOOST_AUTO_TEST_CASE(floats_are_cells_if_they_are_whole) {
  for (const std::string fraction : {".", ".0", ".00", ".000000000000000000e+00"}) {
    const auto floats = [&](const std::string& givens, const std::string& after_row) {
      return drawn(givens, fraction + ' ', "0", fraction + after_row);
    };
    check_reads(floats(puzzle, "\n") + floats(top_empty, "\n"), both);
    check_reads(floats(puzzle, " ") + '\n' + floats(top_empty, ",") + '\n', both);
    check_reads(replaced("[[" + floats(puzzle, "]\n [") + ']', "\n []", "]"), puzzle + ' ');
    check_reads('[' + floats(puzzle, "\n ") + "]\n", puzzle + ' ');
  }
  const text::Symbols numbers = text::Symbols::numbers(16);
  BOOST_TEST(numbers.digit("1.200e+01") == 12);
  BOOST_TEST(numbers.digit("12.") == 12);
  BOOST_TEST(numbers.digit("-1.0") == sudoku::blank);
  for (const char* cell : {"1.5", "1.25e+01", "1.7e+01", "1.0e+02", "1.0e-01", "-2.0"}) {
    BOOST_TEST(numbers.digit(cell) == text::not_a_cell, cell);
  }
  check_reads(replaced(drawn(puzzle, " ", "."), "8 4 1", "8. 4 1"), "malformed ");
}

BOOST_AUTO_TEST_CASE(the_fast_conversion_agrees_with_the_table) {
  const text::Symbols symbols;
  int wrong = 0;
  for (std::size_t cell = 0; cell < 81; ++cell) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string word = puzzle;
      word[cell] = static_cast<char>(byte);
      sudoku::Grid grid(81);
      const sudoku::Digit digit = symbols.read_word(word, grid.data()) ? grid[cell] : text::not_a_cell;
      wrong += digit != symbols.digit(word[cell]);
    }
  }
  BOOST_TEST(wrong == 0);
}

BOOST_AUTO_TEST_CASE(every_size_is_read_as_it_is_written) {
  for (const int size : {4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25}) {
    const sudoku::Rules rules(size);
    sudoku::Grid grid(rules.cells());
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
      grid[cell] = static_cast<sudoku::Digit>(cell % (size + 1));
    }
    const std::string line = sudoku::to_line(grid, rules);
    for (const std::string& written : {line, sudoku::to_drawing(grid, rules)}) {
      BOOST_TEST(sudoku::parse_grid(written, rules) == grid);
      BOOST_TEST(records_of(written) == line + ' ');
    }
  }
  BOOST_CHECK_THROW(sudoku::to_line(sudoku::Grid(81, 10)), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

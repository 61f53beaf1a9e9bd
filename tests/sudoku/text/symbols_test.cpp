// Cells and sizes.
#include "samples.hpp"

namespace dlx::test {
namespace {

/// A Latin square.
std::string full_grid(std::string_view symbols) {
  std::string cells;
  for (std::size_t row = 0; row < symbols.size(); ++row) {
    (cells += symbols.substr(row)) += symbols.substr(0, row);
  }
  return cells;
}

std::string with_dots(std::string cells) {
  for (std::size_t cell = 0; cell < cells.size(); cell += 7) cells.replace(cell, 1, ".");
  return cells;
}

/// Why the text is refused, or else why its first record is malformed.
std::string error_in(const std::string& source) {
  try {
    text::Records found;
    text::read_records(layout_of(source), source, {}, found);
    return found.errors.empty() ? "" : found.errors[0];
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace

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

BOOST_AUTO_TEST_CASE(a_double_must_be_the_whole_text_and_in_range) {
  for (const auto& [written, value] : {std::pair("0.1", 0.1),
                                       {"-.5", -0.5},
                                       {"5.", 5.0},
                                       {"1.200e+01", 12.0},
                                       {"1E1", 10.0},
                                       {"25e-3", 0.025},
                                       {"12345678901", 12345678901.0}}) {
    BOOST_TEST((text::to_number<double>(written) == value), written);
  }
  BOOST_TEST(text::to_number<double>("-inf").has_value());
  for (const char* written :
       {"", "-", ".", "+1", " 1", "1 ", "1,5", "1e", "0x10", "1e999", "1e-999", "info"}) {
    BOOST_TEST(!text::to_number<double>(written), written);
  }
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

BOOST_AUTO_TEST_CASE(any_symbols_are_read_from_puzzles_with_dots) {
  for (const int size : {4, 6, 9, 12, 16, 25}) {
    for (const std::string_view alphabet : {"0123456789ABCDEFGHIJKLMNO", "ABCDEFGHIJKLMNOPQRSTUVWXY",
                                            "zyxwvutsrqponmlkjihgfedcb", "WORDPLAYS*?@%&bcefghijkmn"}) {
      const std::string full = full_grid(alphabet.substr(0, size));
      const std::string cells = with_dots(full);
      const auto pair = [&](char gap, const std::string& second) { return (cells + gap).append(second); };
      BOOST_TEST(records_of(pair('\n', cells)) == pair(' ', cells) + ' ');
      for (const char* pattern : {"1 2\n", "puzzle,solution\n1,2\n", R"({"q":"1","a":"2"})"}) {
        std::string source = pattern;
        source.replace(source.find('2'), 1, full).replace(std::string_view(pattern).find('1'), 1, cells);
        BOOST_TEST(records_of(source, true) == pair('=', full) + ' ', source);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(one_typo_does_not_change_the_symbols) {
  for (const std::string_view alphabet :
       {"123456", "123456789", "ABCDEFGHI", "123456789ABCDEFG", "0123456789ABCDEF"}) {
    const std::string cells = with_dots(full_grid(alphabet));
    const std::string many = replaced("~\n~\n~\n", "~", cells);
    BOOST_TEST(records_of(with(cells, 1, 'Z') + '\n' + many) == "malformed " + replaced(many, "\n", " "));
    if (alphabet[0] != 'A') BOOST_TEST(text::contains(error_in(with(cells, 1, 'Z')), "has 'Z'"), alphabet);
  }
  const std::string hex = with_dots(full_grid("0123456789ABCDEF"));
  BOOST_TEST(records_of(with(hex, 1, 'G') + '\n' + hex) == "malformed " + hex + ' ');

  const std::string without_nine = replaced(top_empty, "9", ".");
  BOOST_TEST(records_of(with(without_nine, 0, 'O')) == "malformed ");
  BOOST_TEST(records_of("00" + puzzle.substr(2)) == puzzle + ' ');  // It has no 5.
  BOOST_TEST(text::contains(error_in(with(without_nine, 0, '0')), "--symbols"));
  BOOST_TEST(records_of(replaced(without_nine, ".", "0") + '\n' + without_nine) ==
             without_nine + ' ' + without_nine + ' ');
}

BOOST_AUTO_TEST_CASE(blocks_are_read_and_written_as_single_characters_are) {
  for (int size = 4; size <= 25; ++size) {
    const text::Symbols symbols(size);
    for (int byte = 0; byte < 256; ++byte) {
      const auto character = static_cast<char>(byte);
      const std::size_t cell = symbols.cells() - 1 - byte % symbols.cells();
      std::string word(symbols.cells(), '.');
      word[cell] = character;
      sudoku::Grid grid(symbols.cells());
      BOOST_REQUIRE_EQUAL(symbols.read_word(word, grid.data()), symbols.digit(character) != text::not_a_cell);
      if (symbols.digit(character) == text::not_a_cell) continue;
      BOOST_REQUIRE(grid[cell] == symbols.digit(character));
      text::Buffer written;
      symbols.write(grid, written);
      word[cell] = symbols.name(grid[cell])[0];
      BOOST_REQUIRE_EQUAL(written.view(), word);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test

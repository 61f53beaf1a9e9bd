// Infers from the grids of the sample which characters are their digits.
#include <numeric>

#include "detect/detect.hpp"

namespace dlx::sudoku::text {
namespace {

/// How often each character occurs as a cell that could be a digit.
class SymbolCounts {
 public:
  /// Stored solutions count too, and so do records that are malformed only because of their symbols.
  SymbolCounts(const Layout& layout, const ParsedSample& parsed, const Hints& hints)
      : size_(layout.symbols.size()), any_(Symbols::any(size_).with_blanks(hints.blanks)) {
    const auto add_record = [&](const Record& record) {
      if (grids >= 2 * sampled_rows) return;
      add(layout.format, record.puzzle.in(parsed.text));
      add(layout.format, stored_solution(layout, record, parsed.text));
    };
    for (const Record& record : parsed.found.records) add_record(record);
    for (const Malformed& bad : parsed.found.malformed) add_record(bad.record);
    has_dots = counts_['.'] > 0;
    for (const unsigned char character : hints.blanks + ". ") counts_[character] = 0;
    // Without dots, some other character must be the blank. Only large grids usually have 0 or X for a digit.
    for (const unsigned char character : blank_characters) {
      if (is_too_frequent_[character] || !(has_dots || (size_ > 9 && std::isalnum(character) != 0))) {
        counts_[character] = 0;
      }
    }
  }

  [[nodiscard]] int covered_by(std::string_view alphabet) const {
    const auto add_count = [&](int sum, unsigned char character) { return sum + counts_[character]; };
    return std::accumulate(alphabet.begin(), alphabet.end(), 0, add_count);
  }

  /// The cells that are neither in the alphabet nor blanks.
  [[nodiscard]] int strays(std::string_view alphabet) const {
    std::string known(blank_characters);
    std::erase_if(known, [&](char character) { return contains(alphabet, character); });
    return std::accumulate(counts_.begin(), counts_.end(), 0) - covered_by(known += alphabet);
  }

  /// Whether the strays are far rarer than any digit, and so are typos.
  [[nodiscard]] bool fits(std::string_view alphabet) const {
    return strays(alphabet) <= covered_by(alphabet) / (4 * size_) + (size_ > 9 ? 1 : 0) &&
           !(alphabet.starts_with('0') && is_too_frequent_['0']);
  }

  /// The characters that could be digits, commonest first.
  [[nodiscard]] std::string characters() const {
    std::string seen;
    for (unsigned char character = '!'; character <= '~'; ++character) {
      if (counts_[character] > 0 && !is_too_frequent_[character]) seen += static_cast<char>(character);
    }
    std::ranges::sort(seen, {}, [&](unsigned char symbol) { return std::pair(-counts_[symbol], symbol); });
    return seen;
  }

  std::size_t grids = 0;
  bool has_dots = false;
  int with_tens = 0;     ///< Grids that have a number of two digits.
  int without_tens = 0;  ///< Grids that have exactly one character for each cell.

 private:
  void add(FileFormat format, std::string_view grid) {
    if (grid.empty() || !locate_cells(format, grid, any_, cells_)) return;
    ++grids;
    std::array<int, 256> in_grid{};
    const auto is_long_number = [](std::string_view cell) { return cell.size() > 1 && is_digit(cell[0]); };
    if (size_ > 9 && std::ranges::any_of(cells_, is_long_number)) {
      ++with_tens;
      return;
    }
    without_tens += grid.size() == cells_.size();
    for (const std::string_view cell : cells_) {
      const unsigned char character = cell.size() == 1            ? cell[0]
                                      : any_.digit(cell) == blank ? ' '
                                                                  : '0' + any_.digit(cell);
      ++counts_[character];
      is_too_frequent_[character] |= ++in_grid[character] > size_ + 3;
    }
  }

  int size_;
  Symbols any_;
  Cells cells_;
  std::array<int, 256> counts_{};
  std::array<bool, 256> is_too_frequent_{};  ///< In some grid it fills too many cells to be a digit.
};

/// The usual alphabet that fits and covers the most cells; empty if none fits, or if two are tied.
std::string_view usual_alphabet(const SymbolCounts& counts, int size) {
  std::string_view best;
  int most = 0;
  for (std::string_view alphabet :
       {"123456789ABCDEFGHIJKLMNOP", "0123456789ABCDEFGHIJKLMNO", "ABCDEFGHIJKLMNOPQRSTUVWXY",
        "123456789abcdefghijklmnop", "0123456789abcdefghijklmno", "abcdefghijklmnopqrstuvwxy"}) {
    alphabet = alphabet.substr(0, size);
    if (alphabet == best || counts.covered_by(alphabet) < most || !counts.fits(alphabet)) continue;
    best = counts.covered_by(alphabet) > most ? alphabet : "";
    most = counts.covered_by(alphabet);
  }
  return best;
}

}  // namespace

std::optional<Symbols> infer_symbols(const Layout& layout, const ParsedSample& parsed, const Hints& hints) {
  const int size = layout.symbols.size();
  const auto symbols_of = [&](std::string_view list) { return Symbols::of(list).with_blanks(hints.blanks); };
  const SymbolCounts counts(layout, parsed, hints);
  if (2 * counts.with_tens > counts.without_tens) return Symbols::numbers(size).with_blanks(hints.blanks);
  const std::string seen = counts.characters();
  if (size > 9 && 2 * std::ssize(seen) < size && !hints.size) return std::nullopt;
  const std::string_view digits = usual_symbols(size);
  if (seen.empty()) return symbols_of(digits);

  // A custom alphabet is possible if there are just enough characters, and the blanks are dots or absent.
  std::string custom = seen.substr(0, size);
  std::ranges::sort(custom);
  const bool is_full = std::cmp_equal(counts.covered_by(seen), counts.grids * layout.symbols.cells());
  const bool may_be_custom =
      (counts.has_dots || is_full) && counts.fits(custom) && std::ssize(custom) + 1 >= size;
  // One cell may be a typo, so it takes two to overrule a likelier alphabet.
  const auto lead_over = [&](std::string_view other) {
    return may_be_custom ? counts.covered_by(custom) - counts.covered_by(other) : 0;
  };
  const bool has_odd_blank = custom.find_first_of(blank_characters) != npos;
  // A lone puzzle often lacks a digit, so one more kind of character is a second blank or a repeated typo.
  const bool fills_gap =
      counts.grids == 1 && contains(custom, digits.back()) &&
      std::ranges::count_if(custom, [](char symbol) { return symbol < '1' || symbol > '9'; }) == 1;
  if (size <= 9 && (fills_gap || lead_over(digits) <= (has_odd_blank ? 0 : 1))) {
    // Text that was read only because any character was allowed is not a grid, unless it has just a typo or
    // two. Rows that are left over suggest a larger grid that lost a column.
    const bool has_rows_left = layout.format == FileFormat::drawn && !parsed.found.malformed.empty();
    const bool fits_digits = !has_rows_left && std::cmp_less_equal(counts.strays(digits), 2 * counts.grids);
    return fits_digits || layout.symbols == symbols_of(digits) ? std::optional(symbols_of(digits))
                                                               : std::nullopt;
  }
  if (size > 9 || lead_over(digits) > 1) {
    const std::string_view usual = usual_alphabet(counts, size);
    const int lead = usual.empty() && size > 9 ? lead_over(std::string(digits) += '0') : lead_over(usual);
    // Part of a 9x9 puzzle would look like a smaller puzzle with other digits.
    const bool may_be_truncated = counts.grids == 1 && only(custom, "123456789");
    if (lead > 1 && std::ssize(custom) == size && !may_be_truncated) return symbols_of(custom);
    if (!usual.empty()) return symbols_of(usual);
  }
  if (std::ssize(seen) > size + 2) return std::nullopt;  // It is prose.
  refuse_input("cannot tell which characters are the " + std::to_string(size) +
               " digits: list them in order, as in --symbols " + std::string(digits));
}

std::optional<Symbols> symbols_of_solution(std::string_view text) {
  const Symbols digits;
  Tokenizer tokens(contains(text, '.') ? text : "", digits);
  for (std::string_view word; !(word = tokens.next_word()).empty();) {
    const std::size_t size = size_with_cells(word.size());
    if (size == 0 || size > Rules::max_size) continue;
    std::string row(word.substr(0, size));
    std::ranges::sort(row);
    const auto is_symbol = [&](char symbol) {
      return symbol > ' ' && symbol <= '~' && symbol != '.' &&
             std::cmp_equal(std::ranges::count(word, symbol), size);
    };
    if (std::ranges::adjacent_find(row) != row.end() || !std::ranges::all_of(row, is_symbol)) continue;
    return row.find_first_of(blank_characters) == npos ? std::nullopt : std::optional(Symbols::of(row));
  }
  return std::nullopt;
}

}  // namespace dlx::sudoku::text

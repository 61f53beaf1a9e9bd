// Reads from the opening grids which characters are their digits.
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "detect/detect.hpp"

namespace dlx::sudoku::text {
namespace {

/// How often each character is a cell that could be a digit.
class Census {
 public:
  /// Records that are malformed only for their symbols count too, and so do stored solutions.
  Census(const Layout& layout, const Reading& reading, const Hints& hints)
      : size_(layout.symbols.size()), any_(Symbols::any(size_).with_blanks(hints.blanks)) {
    const auto add_record = [&](const Record& record) {
      if (grids >= 2 * rows_surveyed) return;
      add(layout.form, record.puzzle.in(reading.text));
      add(layout.form, stored_solution(layout, record, reading.text));
    };
    for (const Record& record : reading.found.records) add_record(record);
    for (const Malformed& bad : reading.found.malformed) add_record(bad.record);
    has_dots = counts_['.'] > 0;
    for (const unsigned char character : hints.blanks + ". ") counts_[character] = 0;
    // Without dots, some other sign must be the blank. Only large grids usually have 0 or X for a digit.
    for (const unsigned char sign : blank_characters) {
      if (is_common_[sign] || !(has_dots || (size_ > 9 && std::isalnum(sign) != 0))) counts_[sign] = 0;
    }
  }

  [[nodiscard]] int covered_by(std::string_view alphabet) const {
    const auto add_count = [&](int sum, unsigned char character) { return sum + counts_[character]; };
    return std::accumulate(alphabet.begin(), alphabet.end(), 0, add_count);
  }

  /// The cells that are neither in the alphabet nor blanks.
  [[nodiscard]] int strays(std::string_view alphabet) const {
    std::string known(blank_characters);
    std::erase_if(known, [&](char sign) { return contains(alphabet, sign); });
    return std::accumulate(counts_.begin(), counts_.end(), 0) - covered_by(known += alphabet);
  }

  /// Whether the strays are far fewer than the cells of any digit, and so are typos.
  [[nodiscard]] bool fits(std::string_view alphabet) const {
    return strays(alphabet) <= covered_by(alphabet) / (4 * size_) + (size_ > 9 ? 1 : 0) &&
           !(alphabet.starts_with('0') && is_common_['0']);
  }

  /// Commonest first.
  [[nodiscard]] std::string characters() const {
    std::string seen;
    for (unsigned char character = '!'; character <= '~'; ++character) {
      if (counts_[character] > 0 && !is_common_[character]) seen += static_cast<char>(character);
    }
    std::ranges::stable_sort(seen, {}, [&](unsigned char character) { return -counts_[character]; });
    return seen;
  }

  std::size_t grids = 0;
  bool has_dots = false;
  int with_tens = 0;  ///< Grids that have a number of two digits.
  int in_words = 0;   ///< Grids that have no room for one.

 private:
  void add(Form form, std::string_view grid) {
    if (grid.empty() || !locate_cells(form, grid, any_, cells_)) return;
    ++grids;
    std::array<int, 256> own{};
    const auto is_long_number = [](std::string_view cell) { return cell.size() > 1 && is_digit(cell[0]); };
    if (size_ > 9 && std::ranges::any_of(cells_, is_long_number)) {
      ++with_tens;
      return;
    }
    in_words += grid.size() == cells_.size();
    for (const std::string_view cell : cells_) {
      const unsigned char character = cell.size() == 1            ? cell[0]
                                      : any_.digit(cell) == blank ? ' '
                                                                  : '0' + any_.digit(cell);
      ++counts_[character];
      is_common_[character] |= ++own[character] > size_ + 3;
    }
  }

  int size_;
  Symbols any_;
  Cells cells_;
  std::array<int, 256> counts_{};
  std::array<bool, 256> is_common_{};  ///< It fills more of some grid than a digit could, even with typos.
};

/// The usual alphabet that fits and covers most; empty if none fits, or if two are level.
std::string_view usual_alphabet(const Census& census, int size) {
  std::string_view best;
  int most = 0;
  for (std::string_view alphabet :
       {"123456789ABCDEFGHIJKLMNOP", "0123456789ABCDEFGHIJKLMNO", "ABCDEFGHIJKLMNOPQRSTUVWXY",
        "123456789abcdefghijklmnop", "0123456789abcdefghijklmno", "abcdefghijklmnopqrstuvwxy"}) {
    alphabet = alphabet.substr(0, size);
    if (alphabet == best || census.covered_by(alphabet) < most || !census.fits(alphabet)) continue;
    best = census.covered_by(alphabet) > most ? alphabet : "";
    most = census.covered_by(alphabet);
  }
  return best;
}

}  // namespace

std::optional<Symbols> infer_symbols(const Layout& layout, const Reading& reading, const Hints& hints) {
  const int size = layout.symbols.size();
  const auto symbols_of = [&](std::string_view list) { return Symbols::of(list).with_blanks(hints.blanks); };
  const Census census(layout, reading, hints);
  if (2 * census.with_tens > census.in_words) return Symbols::numbers(size).with_blanks(hints.blanks);
  const std::string seen = census.characters();
  if (size > 9 && 2 * std::ssize(seen) < size && !hints.size) return std::nullopt;
  const std::string_view digits = usual_symbols(size);
  if (seen.empty()) return symbols_of(digits);

  // Any other characters will do if there are just enough, and the blanks are dots or there are none.
  std::string own = seen.substr(0, size);
  std::ranges::sort(own);
  const bool is_full = std::cmp_equal(census.covered_by(seen), census.grids * layout.symbols.cells());
  const bool may_be_own = (census.has_dots || is_full) && census.fits(own) && std::ssize(own) + 1 >= size;
  // One cell may be a typo, so it takes two to overrule a likelier alphabet.
  const auto lead_over = [&](std::string_view other) {
    return may_be_own ? census.covered_by(own) - census.covered_by(other) : 0;
  };
  const bool has_odd_blank = own.find_first_of(blank_characters) != npos;
  // A lone puzzle often lacks a digit, so one more kind of character is a second blank or a repeated typo.
  const bool fills_gap =
      census.grids == 1 && contains(own, digits.back()) &&
      std::ranges::count_if(own, [](char symbol) { return symbol < '1' || symbol > '9'; }) == 1;
  if (size <= 9 && (fills_gap || lead_over(digits) <= (has_odd_blank ? 0 : 1))) {
    // Text that fits only as any symbols would is no grid, unless it has just a typo or so. Rows left over
    // show a larger grid that lost a column.
    const bool has_rows_left = layout.form == Form::drawn && !reading.found.malformed.empty();
    const bool is_grid = !has_rows_left && std::cmp_less_equal(census.strays(digits), 2 * census.grids);
    return is_grid || layout.symbols == symbols_of(digits) ? std::optional(symbols_of(digits)) : std::nullopt;
  }
  if (size > 9 || lead_over(digits) > 1) {
    const std::string_view usual = usual_alphabet(census, size);
    const int lead = usual.empty() && size > 9 ? lead_over(std::string(digits) += '0') : lead_over(usual);
    // Part of a 9x9 puzzle would pass for a smaller one in other digits.
    const bool may_be_cut = census.grids == 1 && only(own, "123456789");
    if (lead > 1 && std::ssize(own) == size && !may_be_cut) return symbols_of(own);
    if (!usual.empty()) return symbols_of(usual);
  }
  if (std::ssize(seen) > size + 2) return std::nullopt;  // Prose.
  throw std::runtime_error("cannot tell which characters are the " + std::to_string(size) +
                           " digits: list them in order, as in --symbols " + std::string(digits));
}

std::optional<Symbols> symbols_of_solution(std::string_view text) {
  const Symbols digits;
  Tokens tokens(contains(text, '.') ? text : "", digits);
  for (std::string_view word; !(word = tokens.next_word()).empty();) {
    const auto size = static_cast<std::size_t>(std::lround(std::sqrt(word.size())));
    if (size * size != word.size() || size < Rules::min_size || size > Rules::max_size) continue;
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

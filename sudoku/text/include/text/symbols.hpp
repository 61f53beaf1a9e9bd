// The characters or numbers in which a file writes its digits.
#pragma once

#include <dlx/sudoku/grid.hpp>
#include <optional>
#include <string>

#include "text/block.hpp"
#include "text/buffer.hpp"

namespace dlx::sudoku::text {

/// What `Symbols::digit` gives for text that is neither a symbol nor a blank.
inline constexpr Digit not_a_cell = 255;

/// Each is a blank, unless it is one of the symbols.
inline constexpr std::string_view blank_characters = ".0-_*xX?";

inline std::string_view usual_symbols(int size) {
  return std::string_view("123456789ABCDEFGHIJKLMNOP").substr(0, size);
}

inline constexpr std::size_t classic_cells = 81;

/// Covers a grid with blocks, and says whether it may have letters. The last block overlaps the one before
/// it, so no byte beyond the grid is touched. The loop for 9x9 stands apart, so that it is unrolled.
inline void for_each_block(int size, auto visit) {
  const auto cover = [&](std::size_t cells, bool has_letters) {
    for (std::size_t start = 0; start + sizeof(Block) < cells; start += sizeof(Block)) {
      visit(start, has_letters);
    }
    visit(cells - sizeof(Block), has_letters);
  };
  size == 9 ? cover(classic_cells, false) : cover(static_cast<std::size_t>(size) * size, size > 9);
}

/// Reads a grid in the usual symbols, with `.` or `0` for a blank: most of the world's puzzles.
inline bool read_usual(const char* text, int size, Digit* digits) {
  Block largest{};
  for_each_block(size, [&](std::size_t start, bool has_letters) {
    Block block = load_block(text + start);
    block = block == '.' ? Block{} : block - '0';
    if (has_letters) block = block >= 'A' - '0' ? block - ('A' - '9' - 1) : block > 9 ? ~Block{} : block;
    largest = block > largest ? block : largest;
    store_block(block, digits + start);
  });
  return !any(largest > static_cast<Digit>(size));
}

inline void write_usual(const Digit* digits, int size, char* text) {
  for_each_block(size, [&](std::size_t start, bool has_letters) {
    Block block = load_block(digits + start);
    if (has_letters) block = block > 9 ? block + ('A' - '9' - 1) : block;
    block += '0' + (reinterpret_cast<Block>(block == blank) & static_cast<Digit>('.' - '0'));
    store_block(block, text + start);
  });
}

class Symbols {
 public:
  /// `1` to `9`, then letters from `A`.
  explicit Symbols(int size = 9) : Symbols(Kind::characters, usual_symbols(size)) {}

  /// One character for each digit. Throws std::invalid_argument if they cannot be symbols.
  static Symbols of(std::string_view characters);

  /// Decimal numbers, separated by spaces.
  static Symbols numbers(int size) {
    return {size <= 9 ? Kind::characters : Kind::numbers, usual_symbols(size)};
  }

  /// 9x9 candidates, as nine characters for each cell: `1.3.....9`.
  static Symbols marks() { return {Kind::marks, usual_symbols(9)}; }

  /// 9x9 candidates, as a word of digits for each cell: `139`.
  static Symbols pencil_marks() { return {Kind::pencil_marks, usual_symbols(9)}; }

  /// Accepts any possible symbol as a digit, to detect a file's format before its symbols are known.
  static Symbols any(int size);

  /// A copy in which these characters are blanks too. Throws std::invalid_argument if they cannot be.
  [[nodiscard]] Symbols with_blanks(std::string_view blanks) const;

  /// A copy that accepts letters in either case. Returns nothing if there are no letters, or if case matters.
  [[nodiscard]] std::optional<Symbols> in_either_case() const;

  friend bool operator==(const Symbols&, const Symbols&) = default;

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(size_) * size_; }
  [[nodiscard]] bool are_numbers() const { return kind_ == Kind::numbers; }
  [[nodiscard]] bool are_marks() const { return kind_ == Kind::marks; }
  [[nodiscard]] bool are_candidates() const { return are_marks() || kind_ == Kind::pencil_marks; }
  [[nodiscard]] bool are_usual() const { return kind_ == Kind::usual; }
  [[nodiscard]] bool are_classic() const { return are_usual() && size_ == 9; }

  /// The length of a puzzle that is written as one word.
  [[nodiscard]] std::size_t width() const { return are_marks() ? cells() * size_ : cells(); }

  /// The symbols of whole grids, such as solutions, in a file whose puzzles use these.
  [[nodiscard]] const Symbols& for_grids() const;

  [[nodiscard]] Digit digit(char character) const { return digits_[static_cast<unsigned char>(character)]; }

  /// For a cell that stands alone, where more spellings are possible: `12`, `5.0`, `null`, nothing.
  [[nodiscard]] Digit digit(std::string_view cell) const;

  /// A blank is `.`.
  [[nodiscard]] std::string_view name(Digit digit) const {
    if (digit <= 9 || !are_numbers()) return {&characters_[digit], 1};
    return {&"10111213141516171819202122232425"[2 * (digit - 10)], 2};
  }

  /// One character for each digit, or none where digits are written as numbers.
  [[nodiscard]] std::string characters() const { return are_numbers() ? "" : characters_.substr(1); }

  /// Whether `word` is exactly one character for each cell. `digits` is overwritten either way.
  bool read_word(std::string_view word, Digit* digits) const;

  /// Appends the grid on one line, without a line end.
  void write(GridView grid, Buffer& out) const;

 private:
  enum class Kind { usual, characters, numbers, marks, pencil_marks, any };

  Symbols(Kind kind, std::string_view characters);

  Kind kind_;
  int size_;
  std::string characters_;   ///< Indexed by digit, so it begins with the blank.
  std::string wide_blanks_;  ///< The blanks that are not ASCII, in UTF-8.
  std::array<Digit, 256> digits_{};
};

}  // namespace dlx::sudoku::text

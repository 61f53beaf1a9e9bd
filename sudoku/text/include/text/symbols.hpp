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

/// A classic grid as 81 characters from `1-9`, `0` and `.`: most of the world's puzzles.
namespace classic {

inline constexpr std::size_t cells = 81;

/// Five blocks and one that overlaps the fifth cover a grid without touching a byte beyond it.
inline constexpr std::array<std::size_t, 6> block_starts{0, 16, 32, 48, 64, cells - sizeof(Block)};

inline bool read(const char* text, Digit* digits) {
  Block largest{};
  for (const std::size_t start : block_starts) {
    Block block = load_block(text + start);
    block = block == '.' ? Block{} : block - '0';
    largest = block > largest ? block : largest;
    store_block(block, digits + start);
  }
  return !any(largest > 9);
}

inline void write(const Digit* digits, char* text) {
  for (const std::size_t start : block_starts) {
    Block block = load_block(digits + start);
    block += '0' + (reinterpret_cast<Block>(block == blank) & static_cast<Digit>('.' - '0'));
    store_block(block, text + start);
  }
}

}  // namespace classic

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
  [[nodiscard]] bool are_classic() const { return kind_ == Kind::classic; }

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
  enum class Kind { classic, characters, numbers, marks, pencil_marks, any };

  Symbols(Kind kind, std::string_view characters);

  Kind kind_;
  int size_;
  std::string characters_;   ///< Indexed by digit, so it begins with the blank.
  std::string wide_blanks_;  ///< The blanks that are not ASCII, in UTF-8.
  std::array<Digit, 256> digits_{};
};

}  // namespace dlx::sudoku::text

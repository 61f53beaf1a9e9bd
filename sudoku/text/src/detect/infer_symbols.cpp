// Reads from the opening puzzles of a large grid which of the usual alphabets they use.
#include <stdexcept>

#include "detect/detect.hpp"

namespace dlx::sudoku::text {

std::optional<Symbols> infer_symbols(const Layout& layout, const Trial& trial) {
  const auto size = static_cast<std::size_t>(layout.symbols.size());
  const Reading reading(layout, trial);
  const std::string blanks = std::string(blank_characters) + ' ' + trial.hints.blanks;
  const auto with_blanks = [&](const Symbols& symbols) { return symbols.with_blanks(trial.hints.blanks); };
  std::string seen;
  bool zero_is_rare = true;
  Cells cells;
  for (const Record& record : reading.found.records) {
    locate_cells(layout.form, record.puzzle.in(reading.text), layout.symbols, cells);
    zero_is_rare &= static_cast<std::size_t>(std::count(cells.begin(), cells.end(), "0")) <= size + 3;
    for (const std::string_view cell : cells) {
      if (cell.size() > 1 && is_digit(cell[0])) return with_blanks(Symbols::numbers(layout.symbols.size()));
      const char character = cell.size() == 1 ? cell[0] : '.';
      if (!contains(seen, character)) seen += character;
    }
  }
  const auto symbols_seen = static_cast<std::size_t>(
      std::count_if(seen.begin(), seen.end(), [&](char character) { return !contains(blanks, character); }));
  if (2 * symbols_seen < size && !trial.hints.size) return std::nullopt;

  std::vector<std::string_view> fitting;
  for (const std::string_view alphabet :
       {"123456789ABCDEFGHIJKLMNOP", "0123456789ABCDEFGHIJKLMNO", "ABCDEFGHIJKLMNOPQRSTUVWXY",
        "123456789abcdefghijklmnop", "0123456789abcdefghijklmno", "abcdefghijklmnopqrstuvwxy"}) {
    const std::string_view symbols = alphabet.substr(0, size);
    if (!only(seen, CharacterSet(std::string(symbols) += blanks)) || (symbols[0] == '0' && !zero_is_rare)) {
      continue;
    }
    if (symbols[0] == '0' && contains(seen, '0')) return with_blanks(Symbols::of(symbols));
    fitting.push_back(symbols);
  }
  if (fitting.size() == 1 || symbols_seen == 0) return with_blanks(Symbols::of(fitting[0]));
  if (symbols_seen > size + 2) return std::nullopt;  // Prose.
  throw std::runtime_error("the opening puzzles of size " + std::to_string(size) +
                           " leave their symbols in doubt: list them in order with --symbols");
}

}  // namespace dlx::sudoku::text

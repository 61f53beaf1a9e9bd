// A killer in one line, as the forums and SumoCue write it: `3x3::k:`, or `3x3:d:k:` with both diagonals, and
// then a number and a colon for each cell. The number is 256 times the cage's sum, plus a label for the cage.
#include <map>

#include "variants/read/builder.hpp"
#include "variants/read/formats.hpp"

namespace dlx::sudoku {
namespace {

constexpr int cage_labels = 256;

std::string_view killer_heading(std::string_view text) { return text.substr(0, text.find("k:") + 2); }

std::vector<int> read_cage_codes(std::string_view text) {
  std::string tight = without_spaces(text.substr(killer_heading(text).size()));
  if (tight.ends_with(':')) tight.pop_back();
  std::vector<int> codes;
  for (const std::string_view word : split_at(':', tight)) {
    const int code = whole_number(word).value_or(-1);
    if (code < 0) {
      throw std::invalid_argument("the killer has " + in_quotes(word) + " in place of the number of a cell");
    }
    codes.push_back(code);
  }
  require(codes.size() == 81, "the killer needs a number for each of 81 cells, on one line, but has ",
          codes.size());
  return codes;
}

}  // namespace

VariantPuzzle read_killer_line(std::string_view text, Variant more) {
  VariantBuilder builder(9, text.starts_with("3x3:d") ? more | Variant::diagonal : more);
  std::map<int, std::size_t> cage_by_label;
  Cell cell = 0;
  for (const int code : read_cage_codes(text)) {
    if (const int sum = code / cage_labels; sum != 0) {
      const auto [found, is_new] = cage_by_label.try_emplace(code % cage_labels, builder.constraints.size());
      if (is_new) builder.constraints.push_back({"Cage", sum});
      Constraint& cage = builder.constraints[found->second];
      require(cage.number == sum, "the killer gives the cage of ", cell_name(cell, 9),
              " two sums: ", cage.number, " and ", sum);
      cage.cells.push_back(cell);
    }
    ++cell;
  }
  return builder.finish();
}

std::string rewrite_killer_line(std::string_view text, const Constraint& cage) {
  std::vector<int> codes = read_cage_codes(text);
  for (const Cell cell : cage.cells) codes[cell] = cage.number * cage_labels + codes[cell] % cage_labels;
  std::string line(killer_heading(text));
  for (const int code : codes) line += std::to_string(code) + ':';
  return line;
}

}  // namespace dlx::sudoku

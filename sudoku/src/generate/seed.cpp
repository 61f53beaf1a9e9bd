#include "generate/seed.hpp"

#include <bit>

#include "core/random.hpp"

namespace dlx::sudoku {
namespace {

/// Whether the size alone says what the rules are.
bool are_plain(const Rules& rules) {
  const auto box = rules.box();
  return box && box->rows > 1 && box->columns > 1 && rules == Rules(rules.size());
}

}  // namespace

std::uint64_t seed_of(const Rules& rules, const GeneratorOptions& options) {
  std::uint64_t seed = options.seed;
  const auto stir = [&](char what, std::uint64_t value) { seed = mix(mix(seed + what) + value); };
  if (options.clues) {
    stir('c', *options.clues);
    stir('C', options.most_clues.value_or(*options.clues));
  }
  if (options.symmetry != Symmetry::none) stir('s', static_cast<std::uint64_t>(options.symmetry));
  if (options.rating) {
    stir('r', std::bit_cast<std::uint64_t>(options.rating->lowest));
    stir('R', std::bit_cast<std::uint64_t>(options.rating->highest));
  }
  if (are_plain(rules)) return seed;
  for (const std::vector<Cell>& house : rules.houses()) {
    for (const Cell cell : house) stir('h', cell);
  }
  for (const Constraint& constraint : rules.constraints()) {
    for (const char letter : constraint.name) stir(letter, constraint.number);
    for (const Cell cell : constraint.cells) stir('x', cell);
  }
  return seed;
}

}  // namespace dlx::sudoku

// What the rules have in common whose clue stands beside a row or a column. Their cells are that whole line,
// beginning at the clue.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline std::string_view needs_row_or_column(const Constraint& it, const Rules& rules) {
  const int size = rules.size();
  for (const Offset step : {Offset{0, 1}, Offset{0, -1}, Offset{1, 0}, Offset{-1, 0}}) {
    if (std::ssize(it.cells) == size && it.cells == ray(it.cells[0] / size, it.cells[0] % size, step, size)) {
      return "";
    }
  }
  return "needs a whole row or column";
}

/// Writes the number beside the line, and returns its place.
inline Point draw_outside_clue(const Constraint& it, Canvas& canvas) {
  const Point first = canvas.centre(it.cells[0]);
  const Point place = canvas.place_outside(first, first - canvas.centre(it.cells[1]));
  canvas.text(place, std::to_string(it.number), {0.42});
  return place;
}

/// The cells of a line from `begin` up to `end`, and the digits that make them the ones to add up.
struct Stretch {
  int begin;
  int end;
  Primitives::Case digits;

  [[nodiscard]] bool has(int place) const { return place >= begin && place < end; }
};

/// A case for each stretch and each set of digits that it may hold. Nothing if they are too many.
inline std::optional<std::vector<Primitives::Case>> cases_with_sum(const std::vector<Stretch>& stretches,
                                                                   int sum, int size) {
  std::vector<Primitives::Case> cases;
  for (const Stretch& stretch : stretches) {
    std::vector<DigitSet> sets;
    list_digit_sets(stretch.end - stretch.begin, sum, size, Primitives::max_options, sets);
    for (const DigitSet set : sets) {
      Primitives::Case digits = stretch.digits;
      DigitSet used = 0;
      for (int place = 0; place < size; ++place) used |= digits[place] &= stretch.has(place) ? set : ~set;
      if (used == all_digits(size) && std::ranges::count(digits, 0U) == 0) cases.push_back(std::move(digits));
    }
    if (std::max(sets.size(), cases.size()) > Primitives::max_options) return std::nullopt;
  }
  return cases;
}

/// The line fits one of the stretches, and the digits in that stretch add up to the number.
inline void add_up_stretch(const Constraint& it, const std::vector<Stretch>& stretches,
                           Primitives& primitives) {
  const int size = primitives.rules.size();
  if (const auto cases = cases_with_sum(stretches, it.number, size)) {
    primitives.fit_one_of(it.cells, *cases);
    return;
  }
  // On a large grid, each cell has a term: one more than its digit within the stretch, and 1 outside it.
  std::vector<Primitives::Case> cases(stretches.size());
  std::ranges::transform(stretches, cases.begin(), &Stretch::digits);
  const Variable choice = primitives.fit_one_of(it.cells, cases);
  std::vector<Variable> terms;
  for (int place = 0; place < size; ++place) {
    const Variable term = terms.emplace_back(primitives.add_variable(size + 1));
    primitives.relate(term, it.cells[place],
                      [](int value, int digit) { return value == 1 || value == digit + 1; });
    primitives.relate(term, choice,
                      [&](int value, int chosen) { return (value > 1) == stretches[chosen - 1].has(place); });
  }
  primitives.add_up(terms, {}, it.number + size);
}

}  // namespace dlx::sudoku::rules

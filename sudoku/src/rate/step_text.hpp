// Writes the explanation of one step.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "rate/geometry.hpp"

namespace dlx::sudoku::rate {

// What a text may name, besides a Cell.
struct House {
  int index;
};
struct Digits {
  Mask digits;
  std::string_view joiner = "and";
};
struct Cells {
  CellSet cells;
  std::string_view joiner = "and";
};
struct Lines {
  HouseKind kind;
  Mask indices;
};

constexpr Digits digit_name(int digit) { return {bit(digit)}; }
constexpr Digits any_of(Mask digits) { return {digits, "or"}; }
inline Cells any_of(const CellSet& cells) { return {cells, "or"}; }

/// What a step does to one cell: it places the one digit, or eliminates them all.
struct Effect {
  Cell cell;
  Mask digits;
  bool places;
};

class StepText {
 public:
  /// Without `symbols`, digits are written as numbers.
  StepText(const Geometry& geometry, std::string_view symbols) : geometry_(&geometry), symbols_(symbols) {}

  /// Appends `pattern`, with the next value for each "{}". The cells that it names go in `Step::because`.
  template <class... Values>
  void write(std::string_view pattern, const Values&... values) {
    fill_in(pattern, {name(values)...});
  }

  void cite(const CellSet& cells) { cited_ |= cells; }

  /// The text has been about one digit, so the conclusion may call that digit "it".
  void refer_to_digit_as_it() { calls_digit_it_ = true; }

  /// Ends the last sentence with the step's effects.
  Step finish(std::span<const Effect> effects);

 private:
  void fill_in(std::string_view pattern, std::initializer_list<std::string> names);
  void write_eliminations(std::span<const Effect> effects);

  std::string name(Cell cell);
  std::string name(const Cells& cells);
  [[nodiscard]] std::string name(Digits digits) const;
  [[nodiscard]] std::string name(House house) const;
  static std::string name(Lines lines);

  const Geometry* geometry_;
  std::string_view symbols_;
  std::string text_;
  CellSet cited_;
  bool calls_digit_it_ = false;
};

}  // namespace dlx::sudoku::rate

// The candidates that are left, stored both ways: the digits of each cell, and the places of each digit in
// each house. A filled cell has no digits, and a digit that is placed in a house has no places there.
#pragma once

#include <cstdint>
#include <dlx/sudoku/puzzle_view.hpp>
#include <vector>

#include "rate/geometry.hpp"

namespace dlx::sudoku::rate {

class Board {
 public:
  /// A counter that rises with every change, and is not reset between puzzles.
  using Time = std::uint64_t;

  /// `geometry` must outlive the board.
  explicit Board(const Geometry& geometry) : geometry_(&geometry), houses_(geometry.houses()) {}

  /// `solution` is the puzzle's only one, and must stay for as long as the puzzle does.
  void load(PuzzleView puzzle, GridView solution);

  /// Does nothing to a filled cell.
  void place(Cell cell, int digit);
  void eliminate(Cell cell, int digit);

  [[nodiscard]] const Geometry& geometry() const { return *geometry_; }
  [[nodiscard]] bool is_full() const { return blanks_ == 0; }

  [[nodiscard]] Mask digits(Cell cell) const { return digits_[cell]; }
  [[nodiscard]] const Masks& places(int house) const { return houses_[house].places; }
  [[nodiscard]] Mask open_places(int house) const { return houses_[house].open; }

  /// The digits of each place.
  [[nodiscard]] Masks digits_in(int house) const;

  /// The cells that have from `fewest` to `most` digits. `fewest` is at least 1.
  [[nodiscard]] CellSet cells_with(int fewest, int most = max_size) const;

  /// No step's reasoning uses the solution. It only tells a search which assumptions cannot be refuted.
  [[nodiscard]] int solution_digit(Cell cell) const { return solution_[cell] - 1; }

  [[nodiscard]] Time now() const { return now_; }
  [[nodiscard]] Time loaded_at() const { return loaded_at_; }
  [[nodiscard]] Time house_changed_at(int house) const { return houses_[house].changed_at; }
  [[nodiscard]] Time digit_changed_at(int digit) const { return digit_changed_at_[digit]; }

 private:
  struct House {
    alignas(16) Masks places;
    Mask open;
    Time changed_at;
  };

  const Geometry* geometry_;
  std::array<Mask, max_cells> digits_{};
  std::vector<House> houses_;
  std::array<Time, max_size> digit_changed_at_{};
  GridView solution_;
  int blanks_ = 0;
  Time now_ = 0;
  Time loaded_at_ = 0;
};

}  // namespace dlx::sudoku::rate

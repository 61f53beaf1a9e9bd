// The candidates that are left, stored both ways: the digits of each cell, and the places of each digit in
// each house. A filled cell has no digits, and a digit that is placed in a house has no places there.
#pragma once

#include <cstdint>
#include <dlx/sudoku/puzzle_view.hpp>
#include <vector>

#include "core/digit_set.hpp"
#include "rate/geometry.hpp"

namespace dlx::sudoku::rate {

class Board {
 public:
  /// A counter that rises with every change, and is not reset between puzzles.
  using Time = std::uint64_t;

  /// `geometry` must outlive the board.
  explicit Board(const Geometry& geometry) : geometry_(&geometry), houses_(geometry.houses()) {}

  /// `solution` is the puzzle's only one, and must stay for as long as the puzzle does.
  void load(PuzzleView puzzle, GridView solution) {
    solution_ = solution;
    loaded_at_ = ++now_;
    digit_changed_at_.fill(now_);
    blanks_ = static_cast<int>(std::ranges::count(puzzle.givens, blank));

    const int size = geometry_->size();
    for (int cell = 0; cell < geometry_->cells(); ++cell) {
      digits_[cell] = puzzle.givens[cell] == blank ? all_digits(size) : 0;
    }
    for (const Exclusion& exclusion : puzzle.exclusions) digits_[exclusion.cell] &= ~only(exclusion.digit);
    for (int house = 0; house < geometry_->houses(); ++house) {
      DigitSet given = 0;
      for (int place = 0; place < size; ++place) {
        given |= only(puzzle.givens[geometry_->cell_at(house, place)]);
      }
      for (int place = 0; place < size; ++place) digits_[geometry_->cell_at(house, place)] &= ~given;
    }

    for (int house = 0; house < geometry_->houses(); ++house) {
      const Masks digits = digits_in(house);
      Masks places{};
      for (int digit = 0; digit < size; ++digit) {
        places[digit] = where([&](int place) { return has(digits[place], digit); });
      }
      houses_[house] = {places, where([&](int place) { return digits[place] != 0; }), now_};
    }
  }

  /// Does nothing to a filled cell.
  void place(Cell cell, int digit) {
    if (digits_[cell] == 0) return;
    --blanks_;
    ++now_;
    for (const int other : each(digits_[cell])) digit_changed_at_[other] = now_;
    digits_[cell] = 0;
    for (const HousePlace at : geometry_->house_places(cell)) {
      House& house = houses_[at.house];
      for (Mask& places : house.places) places &= ~at.place;
      house.open &= ~at.place;
      house.changed_at = now_;
    }
    for (const HousePlace at : geometry_->house_places(cell)) {
      for (const int peer : each(places(at.house)[digit])) {
        eliminate(geometry_->cell_at(at.house, peer), digit);
      }
    }
  }

  void eliminate(Cell cell, int digit) {
    digits_[cell] &= ~bit(digit);
    digit_changed_at_[digit] = ++now_;
    for (const HousePlace at : geometry_->house_places(cell)) {
      houses_[at.house].places[digit] &= ~at.place;
      houses_[at.house].changed_at = now_;
    }
  }

  [[nodiscard]] const Geometry& geometry() const { return *geometry_; }
  [[nodiscard]] bool is_full() const { return blanks_ == 0; }

  [[nodiscard]] Mask digits(Cell cell) const { return digits_[cell]; }
  [[nodiscard]] const Masks& places(int house) const { return houses_[house].places; }
  [[nodiscard]] Mask open_places(int house) const { return houses_[house].open; }

  /// The digits of each place.
  [[nodiscard]] Masks digits_in(int house) const {
    Masks digits{};
    for (int place = 0; place < geometry_->size(); ++place) {
      digits[place] = digits_[geometry_->cell_at(house, place)];
    }
    return digits;
  }

  /// The cells that have from `fewest` to `most` digits. `fewest` is at least 1.
  [[nodiscard]] CellSet cells_with(int fewest, int most = max_size) const {
    CellSet cells;
    for (int start = 0; start < geometry_->cells(); start += max_size) {
      cells.add_sixteen(start,
                        where_counted(std::span(digits_).subspan(start).first<max_size>(), fewest, most));
    }
    return cells;
  }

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

#include "rate/board.hpp"

#include "core/digit_set.hpp"

namespace dlx::sudoku::logic {

void Board::load(PuzzleView puzzle, GridView solution) {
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
    for (int place = 0; place < size; ++place) given |= only(puzzle.givens[geometry_->cell_at(house, place)]);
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

void Board::place(Cell cell, int digit) {
  if (digits_[cell] == 0) return;
  --blanks_;
  ++now_;
  for (const int other : each(digits_[cell])) digit_changed_at_[other] = now_;
  digits_[cell] = 0;
  for (const Seat seat : geometry_->seats(cell)) {
    House& house = houses_[seat.house];
    for (Mask& places : house.places) places &= ~seat.place;
    house.open &= ~seat.place;
    house.changed_at = now_;
  }
  for (const Seat seat : geometry_->seats(cell)) {
    for (const int rival : each(places(seat.house)[digit])) {
      eliminate(geometry_->cell_at(seat.house, rival), digit);
    }
  }
}

void Board::eliminate(Cell cell, int digit) {
  digits_[cell] &= ~bit(digit);
  digit_changed_at_[digit] = ++now_;
  for (const Seat seat : geometry_->seats(cell)) {
    houses_[seat.house].places[digit] &= ~seat.place;
    houses_[seat.house].changed_at = now_;
  }
}

Masks Board::digits_in(int house) const {
  Masks digits{};
  for (int place = 0; place < geometry_->size(); ++place) {
    digits[place] = digits_[geometry_->cell_at(house, place)];
  }
  return digits;
}

CellSet Board::cells_with(int fewest, int most) const {
  CellSet cells;
  for (int start = 0; start < geometry_->cells(); start += max_size) {
    cells.add_run(start, where_counted(std::span(digits_).subspan(start).first<max_size>(), fewest, most));
  }
  return cells;
}

}  // namespace dlx::sudoku::logic

#include "rate/board.hpp"

#include "core/digit_set.hpp"

namespace dlx::sudoku::rate {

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

void Board::eliminate(Cell cell, int digit) {
  digits_[cell] &= ~bit(digit);
  digit_changed_at_[digit] = ++now_;
  for (const HousePlace at : geometry_->house_places(cell)) {
    houses_[at.house].places[digit] &= ~at.place;
    houses_[at.house].changed_at = now_;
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
    cells.add_sixteen(start,
                      where_counted(std::span(digits_).subspan(start).first<max_size>(), fewest, most));
  }
  return cells;
}

}  // namespace dlx::sudoku::rate

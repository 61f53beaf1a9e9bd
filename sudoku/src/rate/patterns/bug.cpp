// The bivalue universal grave.
//
// In a grave, every open cell has two digits and every missing digit has two places in each house. The
// candidates that one solution leaves over are then a second. So where a few extra candidates are all that
// keeps the board from being a grave, one of them is right. Their cells are the guardians.
#include <utility>

#include "rate/patterns/subsets.hpp"
#include "rate/techniques.hpp"

namespace dlx::sudoku::logic {
namespace {

constexpr int largest_set_in_grave = 6;

struct Grave {
  CellSet guardians;
  std::array<Mask, max_cells> extras{};
  Mask all_extras = 0;
};

/// A digit is extra in a cell if that is the only guardian among the digit's three or more places in a house.
void mark_extras(const Hunt& hunt, Grave& grave) {
  for (const Cell cell : grave.guardians) {
    for (const Seat seat : hunt.geometry.seats(cell)) {
      const Mask guarded = hunt.geometry.places_of(grave.guardians, seat.house);
      const Masks& places = hunt.board.places(seat.house);
      grave.extras[cell] |= where(
          [&](int digit) { return count(places[digit]) > 2 && (places[digit] & guarded) == seat.place; });
    }
    grave.all_extras |= grave.extras[cell];
  }
}

bool is_grave(const Hunt& hunt, const Grave& grave) {
  for (const Cell cell : grave.guardians) {
    if (count(hunt.board.digits(cell) & ~grave.extras[cell]) != 2) return false;
  }
  for (int house = 0; house < hunt.geometry.houses(); ++house) {
    for (int digit = 0; digit < hunt.geometry.size(); ++digit) {
      const Mask places = hunt.board.places(house)[digit];
      int plain = 0;
      for (const int place : each(places)) {
        plain += static_cast<int>(!has(grave.extras[hunt.geometry.cell_at(house, place)], digit));
      }
      if (places != 0 && plain != 2) return false;
    }
  }
  return true;
}

template <class Argue>
void conclude_from(const Hunt& hunt, const Grave& grave, Tenths bonus, Argue argue) {
  hunt.findings.conclude({hunt.technique, bonus}, [&](Account& account) {
    std::string_view opening = "Without ";
    for (const Cell cell : grave.guardians) {
      account.say(std::exchange(opening, " and "));
      account.say("{} in {}", Digits{grave.extras[cell]}, cell);
    }
    account.say(
        ", every open cell would have two digits and every digit two places in each house, which never has "
        "just one solution");
    argue(account);
  });
}

/// Type 3: the guardians act as one cell that holds their extras.
void use_naked_sets(const Hunt& hunt, const Grave& grave, int house, Mask guarded) {
  const Mask others = hunt.board.open_places(house) & ~guarded;
  for (int size = 2; size <= largest_set_in_grave; ++size) {
    extend_subset(hunt.board.digits_in(house), others, size - 1, size, 0, 0, [&](Mask places, Mask set) {
      if ((grave.all_extras & ~set) != 0) return;
      hunt.findings.eliminate(house, others & ~places, set);
      conclude_from(hunt, grave, size, [&](Account& account) {
        account.say(". One of those is right, and with {} it takes up {} in {}",
                    Cells{hunt.geometry.cells_at(house, places)}, Digits{set}, House{house});
      });
    });
  }
}

/// Type 4: one of two guardians holds a digit that has no other place, so the other holds an extra.
void use_locked_digit(const Hunt& hunt, const Grave& grave, int house) {
  Mask shared = ~grave.all_extras;
  for (const Cell cell : grave.guardians) shared &= hunt.board.digits(cell);
  if (!exactly_one(shared)) return;
  for (const Cell cell : grave.guardians) hunt.findings.eliminate(cell, ~(shared | grave.extras[cell]));
  conclude_from(hunt, grave, 1, [&](Account& account) {
    account.say(". One of those is right, and in {} the other of the two cells must be {}", House{house},
                Digits{shared});
  });
}

}  // namespace

void find_bug(const Hunt& hunt) {
  const CellSet guardians = hunt.board.cells_with(3);
  if (guardians.empty()) return;
  const CellSet watchers = hunt.geometry.common_peers(guardians);
  if (watchers.empty()) return;
  Grave grave{guardians};
  mark_extras(hunt, grave);
  if (!is_grave(hunt, grave)) return;

  if (!guardians.has_several()) {  // Type 1.
    hunt.findings.eliminate(guardians, ~grave.all_extras);
    return conclude_from(hunt, grave, 0, [](Account& /*account*/) {});
  }
  if (exactly_one(grave.all_extras)) {  // Type 2.
    hunt.findings.eliminate(watchers, grave.all_extras);
    conclude_from(hunt, grave, 1, [](Account& account) { account.say(". One of those is right"); });
  }
  for (const Seat seat : hunt.geometry.seats(*guardians.begin())) {
    const Mask guarded = hunt.geometry.places_of(guardians, seat.house);
    if (hunt.geometry.cells_at(seat.house, guarded) != guardians) continue;
    if (count(guarded) == 2) use_locked_digit(hunt, grave, seat.house);
    if (!exactly_one(grave.all_extras)) use_naked_sets(hunt, grave, seat.house, guarded);
  }
}

}  // namespace dlx::sudoku::logic

// Naked sets, hidden sets and fish: n things that have only n places between them fill those places.
//
// The other things and places then form a set too, so where there are fewer than 2n, an easier technique has
// found that one.
#include "rate/patterns/subsets.hpp"
#include "rate/techniques.hpp"

namespace dlx::sudoku::logic {
namespace {

bool is_worth_a_look(const Hunt& hunt, int house, int fewest_open) {
  const bool has_changed = hunt.board.house_changed_at(house) > hunt.since;
  const bool has_room = count(hunt.board.open_places(house)) >= fewest_open;
  return has_changed && has_room;
}

void say_hidden(const Hunt& hunt, int house, Mask digits, Mask places, Account& account) {
  account.say("In {}, the digits {} fit only in {}", House{house}, Digits{digits},
              Cells{hunt.geometry.cells_at(house, places)});
}

void find_fish_of(const Hunt& hunt, int digit, Kind base, Kind cover) {
  Masks places{};
  for (int line = 0; line < hunt.geometry.size(); ++line) {
    places[line] = hunt.board.places(hunt.geometry.house(base, line))[digit];
  }
  if (count(where([&](int line) { return places[line] != 0; })) < 2 * hunt.size) return;
  for_each_subset(places, hunt.size, [&](Mask bases, Mask covers) {
    for (const int line : each(covers)) {
      const int house = hunt.geometry.house(cover, line);
      hunt.findings.eliminate(house, hunt.board.places(house)[digit] & ~bases, bit(digit));
    }
    hunt.findings.conclude({hunt.technique}, [&](Account& account) {
      account.say("In {}, {} must be in {}", Lines{base, bases}, the(digit), Lines{cover, covers});
      account.keep_subject();
      for (const int line : each(bases)) {
        account.cite(hunt.geometry.cells_at(hunt.geometry.house(base, line), places[line]));
      }
    });
  });
}

}  // namespace

void find_naked_sets(const Hunt& hunt) {
  for (int house = 0; house < hunt.geometry.houses(); ++house) {
    if (!is_worth_a_look(hunt, house, 2 * hunt.size)) continue;
    for_each_subset(hunt.board.digits_in(house), hunt.size, [&](Mask places, Mask digits) {
      hunt.findings.eliminate(house, hunt.board.open_places(house) & ~places, digits);
      hunt.findings.conclude({hunt.technique}, [&](Account& account) {
        account.say("In {}, {} must hold {} between them", House{house},
                    Cells{hunt.geometry.cells_at(house, places)}, Digits{digits});
      });
    });
  }
}

void find_hidden_sets(const Hunt& hunt) {
  for (int house = 0; house < hunt.geometry.houses(); ++house) {
    if (!is_worth_a_look(hunt, house, 2 * hunt.size + 1)) continue;
    for_each_subset(hunt.board.places(house), hunt.size, [&](Mask digits, Mask places) {
      hunt.findings.eliminate(house, places, ~digits);
      hunt.findings.conclude({hunt.technique},
                             [&](Account& account) { say_hidden(hunt, house, digits, places, account); });
    });
  }
}

void find_direct_hidden_sets(const Hunt& hunt) {
  for (int house = 0; house < hunt.geometry.houses(); ++house) {
    if (!is_worth_a_look(hunt, house, hunt.size + 1)) continue;
    const Masks& all_places = hunt.board.places(house);
    for_each_subset(all_places, hunt.size, [&](Mask digits, Mask places) {
      const auto left_for = [&](int digit) -> Mask { return all_places[digit] & ~places; };
      for (const int digit : each(where([&](int index) { return exactly_one(left_for(index)); }))) {
        hunt.findings.place(hunt.geometry.cell_at(house, first(left_for(digit))), digit);
        hunt.findings.conclude({hunt.technique}, [&](Account& account) {
          say_hidden(hunt, house, digits, places, account);
          account.say(". That leaves one place there for {}", the(digit));
        });
      }
    });
  }
}

void find_fish(const Hunt& hunt) {
  for (int digit = 0; digit < hunt.geometry.size(); ++digit) {
    if (hunt.board.digit_changed_at(digit) <= hunt.since) continue;
    find_fish_of(hunt, digit, Kind::row, Kind::column);
    find_fish_of(hunt, digit, Kind::column, Kind::row);
  }
}

}  // namespace dlx::sudoku::logic

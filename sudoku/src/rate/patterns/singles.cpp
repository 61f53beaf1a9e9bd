// A cell with one digit left, or a digit with one place left.
#include "rate/techniques.hpp"

namespace dlx::sudoku::logic {
namespace {

void find_hidden_singles(const Hunt& hunt, int first_house, int end_house, Tenths bonus) {
  for (int house = first_house; house < end_house; ++house) {
    const Masks& places = hunt.board.places(house);
    for (const int digit : each(where([&](int index) { return exactly_one(places[index]); }))) {
      const Cell cell = hunt.geometry.cell_at(house, first(places[digit]));
      hunt.findings.place(cell, digit);
      hunt.findings.conclude({hunt.technique, bonus}, [&](Account& account) {
        account.say("In {}, {} has only one place left", House{house}, the(digit));
        account.cite(hunt.geometry.cells_at(house, hunt.board.open_places(house)));
      });
    }
  }
}

}  // namespace

void find_full_houses(const Hunt& hunt) {
  for (int house = 0; house < hunt.geometry.houses(); ++house) {
    const Mask open = hunt.board.open_places(house);
    if (!exactly_one(open)) continue;
    const Cell cell = hunt.geometry.cell_at(house, first(open));
    const int digit = first(hunt.board.digits(cell));
    hunt.findings.place(cell, digit);
    hunt.findings.conclude({hunt.technique}, [&](Account& account) {
      account.say("In {}, only {} is missing", House{house}, the(digit));
      account.cite(hunt.geometry.cells_at(house, (bit(hunt.geometry.size()) - 1) & ~open));
    });
  }
}

void find_hidden_singles_in_boxes(const Hunt& hunt) {
  find_hidden_singles(hunt, hunt.geometry.house(Kind::box, 0), hunt.geometry.house(Kind::extra, 0), 0);
}

void find_hidden_singles_in_lines(const Hunt& hunt) {
  const Tenths line_bonus = single_in_a_line - base_rating(hunt.technique);
  find_hidden_singles(hunt, 0, hunt.geometry.house(Kind::box, 0), line_bonus);
  find_hidden_singles(hunt, hunt.geometry.house(Kind::extra, 0), hunt.geometry.houses(), line_bonus);
}

void find_naked_singles(const Hunt& hunt) {
  for (const Cell cell : hunt.board.cells_with(1, 1)) {
    hunt.findings.place(cell, first(hunt.board.digits(cell)));
    hunt.findings.conclude({hunt.technique},
                           [&](Account& account) { account.say("Only one digit is left for {}", cell); });
  }
}

}  // namespace dlx::sudoku::logic

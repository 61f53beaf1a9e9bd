// Naked sets, hidden sets and fish are one pattern: n cells with only n digits between them, n digits with
// only n places in a house, or n rows with a digit in only n columns.
//
// The rest of the house or grid then forms a set too. So where fewer than 2n are open, an easier technique
// has already found that smaller set.
#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {
namespace {

bool needs_search(const TechniqueContext& context, int house, int fewest_open) {
  const bool has_changed = context.board.house_changed_at(house) > context.found_nothing_at;
  const bool has_room = count(context.board.open_places(house)) >= fewest_open;
  return has_changed && has_room;
}

void write_hidden(const TechniqueContext& context, int house, Mask digits, Mask places, StepText& text) {
  text.write("In {}, the digits {} fit only in {}", House{house}, Digits{digits},
             Cells{context.geometry.cells_at(house, places)});
}

void find_fish_of(const TechniqueContext& context, int digit, HouseKind base, HouseKind cover) {
  Masks places{};
  for (int line = 0; line < context.geometry.size(); ++line) {
    places[line] = context.board.places(context.geometry.house(base, line))[digit];
  }
  if (count(where([&](int line) { return places[line] != 0; })) < 2 * context.size) return;
  for_each_subset(places, context.size, [&](Mask bases, Mask covers) {
    for (const int line : each(covers)) {
      const int house = context.geometry.house(cover, line);
      context.collector.eliminate(house, context.board.places(house)[digit] & ~bases, bit(digit));
    }
    context.collector.end_step({context.technique}, [&](StepText& text) {
      text.write("In {}, {} must be in {}", Lines{base, bases}, digit_name(digit), Lines{cover, covers});
      text.refer_to_digit_as_it();
      for (const int line : each(bases)) {
        text.cite(context.geometry.cells_at(context.geometry.house(base, line), places[line]));
      }
    });
  });
}

}  // namespace

void find_naked_sets(const TechniqueContext& context) {
  for (int house = 0; house < context.geometry.houses(); ++house) {
    if (!needs_search(context, house, 2 * context.size)) continue;
    for_each_subset(context.board.digits_in(house), context.size, [&](Mask places, Mask digits) {
      context.collector.eliminate(house, context.board.open_places(house) & ~places, digits);
      context.collector.end_step({context.technique}, [&](StepText& text) {
        text.write("In {}, {} must hold {} between them", House{house},
                   Cells{context.geometry.cells_at(house, places)}, Digits{digits});
      });
    });
  }
}

void find_hidden_sets(const TechniqueContext& context) {
  for (int house = 0; house < context.geometry.houses(); ++house) {
    if (!needs_search(context, house, 2 * context.size + 1)) continue;
    for_each_subset(context.board.places(house), context.size, [&](Mask digits, Mask places) {
      context.collector.eliminate(house, places, ~digits);
      context.collector.end_step({context.technique},
                                 [&](StepText& text) { write_hidden(context, house, digits, places, text); });
    });
  }
}

void find_direct_hidden_sets(const TechniqueContext& context) {
  for (int house = 0; house < context.geometry.houses(); ++house) {
    if (!needs_search(context, house, context.size + 1)) continue;
    const Masks& all_places = context.board.places(house);
    for_each_subset(all_places, context.size, [&](Mask digits, Mask places) {
      const auto left_for = [&](int digit) -> Mask { return all_places[digit] & ~places; };
      for (const int digit : each(where([&](int index) { return exactly_one(left_for(index)); }))) {
        context.collector.place(context.geometry.cell_at(house, first(left_for(digit))), digit);
        context.collector.end_step({context.technique}, [&](StepText& text) {
          write_hidden(context, house, digits, places, text);
          text.write(". That leaves one place there for {}", digit_name(digit));
        });
      }
    });
  }
}

void find_fish(const TechniqueContext& context) {
  for (int digit = 0; digit < context.geometry.size(); ++digit) {
    if (context.board.digit_changed_at(digit) <= context.found_nothing_at) continue;
    find_fish_of(context, digit, HouseKind::row, HouseKind::column);
    find_fish_of(context, digit, HouseKind::column, HouseKind::row);
  }
}

}  // namespace dlx::sudoku::rate

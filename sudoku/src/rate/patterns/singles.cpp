// A cell with one digit left, or a digit with one place left.
#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {
namespace {

void find_hidden_singles(const TechniqueContext& context, int first_house, int end_house, Tenths bonus) {
  for (int house = first_house; house < end_house; ++house) {
    const Masks& places = context.board.places(house);
    for (const int digit : each(where([&](int index) { return exactly_one(places[index]); }))) {
      const Cell cell = context.geometry.cell_at(house, first(places[digit]));
      context.collector.place(cell, digit);
      context.collector.end_step({context.technique, bonus}, [&](StepText& text) {
        text.write("In {}, {} has only one place left", House{house}, digit_name(digit));
        text.cite(context.geometry.cells_at(house, context.board.open_places(house)));
      });
    }
  }
}

}  // namespace

void find_full_houses(const TechniqueContext& context) {
  for (int house = 0; house < context.geometry.houses(); ++house) {
    const Mask open = context.board.open_places(house);
    if (!exactly_one(open)) continue;
    const Cell cell = context.geometry.cell_at(house, first(open));
    const int digit = first(context.board.digits(cell));
    context.collector.place(cell, digit);
    context.collector.end_step({context.technique}, [&](StepText& text) {
      text.write("In {}, only {} is missing", House{house}, digit_name(digit));
      text.cite(context.geometry.cells_at(house, (bit(context.geometry.size()) - 1) & ~open));
    });
  }
}

void find_hidden_singles_in_boxes(const TechniqueContext& context) {
  find_hidden_singles(context, context.geometry.house(HouseKind::box, 0),
                      context.geometry.house(HouseKind::extra, 0), 0);
}

void find_hidden_singles_in_lines(const TechniqueContext& context) {
  const Tenths line_bonus = single_in_a_line - base_rating(context.technique);
  find_hidden_singles(context, 0, context.geometry.house(HouseKind::box, 0), line_bonus);
  find_hidden_singles(context, context.geometry.house(HouseKind::extra, 0), context.geometry.houses(),
                      line_bonus);
}

void find_naked_singles(const TechniqueContext& context) {
  for (const Cell cell : context.board.cells_with(1, 1)) {
    context.collector.place(cell, first(context.board.digits(cell)));
    context.collector.end_step({context.technique},
                               [&](StepText& text) { text.write("Only one digit is left for {}", cell); });
  }
}

}  // namespace dlx::sudoku::rate

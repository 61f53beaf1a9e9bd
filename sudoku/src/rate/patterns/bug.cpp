// BUG, the bivalue universal grave.
//
// In a BUG, every open cell has two digits and every missing digit has two places in each house. If it has a
// solution, the other candidates form a second one. So when a few extra candidates are all that keeps a board
// from being a BUG, one of them is true. Their cells are called guardians.
#include <utility>

#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {
namespace {

constexpr int largest_set_in_bug = 6;

struct Bug {
  CellSet guardians;
  std::array<Mask, max_cells> extras{};
  Mask all_extras = 0;
};

/// A digit is extra in a cell if that is the only guardian among the digit's three or more places in a house.
void mark_extras(const TechniqueContext& context, Bug& pattern) {
  for (const Cell cell : pattern.guardians) {
    for (const HousePlace at : context.geometry.house_places(cell)) {
      const Mask guarded = context.geometry.places_of(pattern.guardians, at.house);
      const Masks& places = context.board.places(at.house);
      pattern.extras[cell] |=
          where([&](int digit) { return count(places[digit]) > 2 && (places[digit] & guarded) == at.place; });
    }
    pattern.all_extras |= pattern.extras[cell];
  }
}

bool is_bug(const TechniqueContext& context, const Bug& pattern) {
  for (const Cell cell : pattern.guardians) {
    if (count(context.board.digits(cell) & ~pattern.extras[cell]) != 2) return false;
  }
  for (int house = 0; house < context.geometry.houses(); ++house) {
    for (int digit = 0; digit < context.geometry.size(); ++digit) {
      const Mask places = context.board.places(house)[digit];
      int plain = 0;
      for (const int place : each(places)) {
        plain += static_cast<int>(!has(pattern.extras[context.geometry.cell_at(house, place)], digit));
      }
      if (places != 0 && plain != 2) return false;
    }
  }
  return true;
}

template <class Describe>
void end_bug_step(const TechniqueContext& context, const Bug& pattern, Tenths bonus, Describe describe) {
  context.collector.end_step({context.technique, bonus}, [&](StepText& text) {
    std::string_view opening = "Without ";
    for (const Cell cell : pattern.guardians) {
      text.write(std::exchange(opening, " and "));
      text.write("{} in {}", Digits{pattern.extras[cell]}, cell);
    }
    text.write(
        ", every open cell would have two digits and every digit two places in each house, which never has "
        "just one solution");
    describe(text);
  });
}

/// Type 3: the guardians act as one cell that holds their extras.
void use_naked_sets(const TechniqueContext& context, const Bug& pattern, int house, Mask guarded) {
  const Mask others = context.board.open_places(house) & ~guarded;
  for (int size = 2; size <= largest_set_in_bug; ++size) {
    extend_subset(context.board.digits_in(house), others, size - 1, size, 0, 0, [&](Mask places, Mask set) {
      if ((pattern.all_extras & ~set) != 0) return;
      context.collector.eliminate(house, others & ~places, set);
      end_bug_step(context, pattern, size, [&](StepText& text) {
        text.write(". One of those is right, and with {} it takes up {} in {}",
                   Cells{context.geometry.cells_at(house, places)}, Digits{set}, House{house});
      });
    });
  }
}

/// Type 4: one of two guardians holds a digit that has no other place, so the other holds an extra.
void use_locked_digit(const TechniqueContext& context, const Bug& pattern, int house) {
  Mask shared = ~pattern.all_extras;
  for (const Cell cell : pattern.guardians) shared &= context.board.digits(cell);
  if (!exactly_one(shared)) return;
  for (const Cell cell : pattern.guardians) {
    context.collector.eliminate(cell, ~(shared | pattern.extras[cell]));
  }
  end_bug_step(context, pattern, 1, [&](StepText& text) {
    text.write(". One of those is right, and in {} the other of the two cells must be {}", House{house},
               Digits{shared});
  });
}

}  // namespace

void find_bug(const TechniqueContext& context) {
  const CellSet guardians = context.board.cells_with(3);
  if (guardians.empty()) return;
  const CellSet common_peers = context.geometry.common_peers(guardians);
  if (common_peers.empty()) return;
  Bug pattern{guardians};
  mark_extras(context, pattern);
  if (!is_bug(context, pattern)) return;

  if (!guardians.has_several()) {  // Type 1.
    context.collector.eliminate(guardians, ~pattern.all_extras);
    return end_bug_step(context, pattern, 0, [](StepText& /*text*/) {});
  }
  if (exactly_one(pattern.all_extras)) {  // Type 2.
    context.collector.eliminate(common_peers, pattern.all_extras);
    end_bug_step(context, pattern, 1, [](StepText& text) { text.write(". One of those is right"); });
  }
  for (const HousePlace at : context.geometry.house_places(*guardians.begin())) {
    const Mask guarded = context.geometry.places_of(guardians, at.house);
    if (context.geometry.cells_at(at.house, guarded) != guardians) continue;
    if (count(guarded) == 2) use_locked_digit(context, pattern, at.house);
    if (!exactly_one(pattern.all_extras)) use_naked_sets(context, pattern, at.house, guarded);
  }
}

}  // namespace dlx::sudoku::rate

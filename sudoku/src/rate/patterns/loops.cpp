// Unique rectangles and loops.
//
// A loop is a set of cells that all allow the same two digits, and can be coloured so that each house has one
// cell of either colour or none at all. If they held only those digits, swapping them would give a second
// solution. So some cell holds one of its other digits, its extras. Such a cell is a guardian.
#include <algorithm>

#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {
namespace {

constexpr int largest_set_with_guardians = 4;

struct Loop {
  Mask pair = 0;
  CellSet cells;
  int length = 0;
  CellSet guardians;
  int guardian_count = 0;
  Mask extras = 0;
};

template <class Describe>
void end_loop_step(const TechniqueContext& context, const Loop& loop, Tenths bonus, Describe describe) {
  const Technique technique = loop.length == 4 ? Technique::unique_rectangle : Technique::unique_loop;
  const Tenths for_length = loop.length >= 10 ? 4 : loop.length == 8 ? 1 : 0;
  context.collector.end_step({technique, for_length + bonus}, [&](StepText& text) {
    text.write("If {} held only {}, the two could be swapped for a second solution. ", Cells{loop.cells},
               Digits{loop.pair});
    describe(text);
  });
}

/// Type 3: the guardians act as one cell that holds their extras.
void use_naked_sets(const TechniqueContext& context, const Loop& loop, int house, Mask guarded, int size) {
  const Masks digits = context.board.digits_in(house);
  const Mask others = context.board.open_places(house) & ~guarded;
  Mask shared_extras = loop.extras;
  for (const int place : each(guarded)) shared_extras &= digits[place];
  extend_subset(digits, others, size - 1, size, 0, shared_extras, [&](Mask places, Mask set) {
    if ((loop.extras & ~set) != 0) return;
    context.collector.eliminate(house, others & ~places, set);
    end_loop_step(context, loop, size - 1, [&](StepText& text) {
      text.write("To prevent that, {} must be {}. With {}, it takes up {} in {}", any_of(loop.guardians),
                 any_of(loop.extras), Cells{context.geometry.cells_at(house, places)}, Digits{set},
                 House{house});
    });
  });
}

/// Type 3 again: the guardians act as one place for the pair.
void use_hidden_sets(const TechniqueContext& context, const Loop& loop, int house, Mask guarded, int size) {
  const Masks& places = context.board.places(house);
  const Mask others = where([&](int digit) { return places[digit] != 0; }) & ~loop.pair & ~loop.extras;
  Mask for_pair = 0;
  for (const int digit : each(loop.pair)) for_pair |= places[digit] & ~guarded;
  extend_subset(places, others, size - 2, size - 1, 0, for_pair, [&](Mask digits, Mask set) {
    context.collector.eliminate(house, set, ~(digits | loop.pair));
    end_loop_step(context, loop, size - 2, [&](StepText& text) {
      text.write("To prevent that, at most one of {} is {}. In {}, the digits {} then need {} as well",
                 Cells{loop.guardians}, any_of(loop.pair), House{house},
                 Digits{static_cast<Mask>(digits | loop.pair)}, Cells{context.geometry.cells_at(house, set)});
    });
  });
}

/// Type 4.
void use_locked_digit(const TechniqueContext& context, const Loop& loop, int house, Mask guarded) {
  for (const int digit : each(loop.pair)) {
    if (context.board.places(house)[digit] != guarded) continue;
    context.collector.eliminate(loop.guardians, loop.pair & ~bit(digit));
    end_loop_step(context, loop, 0, [&](StepText& text) {
      text.write("In {}, {} must be in {}, and only the other of the two can prevent the swap", House{house},
                 digit_name(digit), any_of(loop.guardians));
    });
  }
}

/// Finds the eliminations that one loop allows. The types have their customary numbers.
void use_loop(const TechniqueContext& context, const Loop& loop) {
  if (loop.guardian_count == 1) {  // Type 1.
    context.collector.eliminate(loop.guardians, loop.pair);
    return end_loop_step(context, loop, 0, [&](StepText& text) {
      text.write("Only {} can prevent that", Cells{loop.guardians});
    });
  }
  if (exactly_one(loop.extras)) {  // Type 2.
    context.collector.eliminate(context.geometry.common_peers(loop.guardians), loop.extras);
    end_loop_step(context, loop, 0, [&](StepText& text) {
      text.write("To prevent that, {} must be in {}", Digits{loop.extras}, any_of(loop.guardians));
      text.refer_to_digit_as_it();
    });
  }
  if (loop.guardian_count != 2) return;
  for (const HousePlace at : context.geometry.house_places(*loop.guardians.begin())) {
    const Mask guarded = context.geometry.places_of(loop.guardians, at.house);
    if (exactly_one(guarded)) continue;
    use_locked_digit(context, loop, at.house, guarded);
    if (exactly_one(loop.extras)) continue;
    const int open = count(context.board.open_places(at.house));
    for (int size = count(loop.extras); size <= largest_set_with_guardians; ++size) {
      if (2 * size <= open) use_naked_sets(context, loop, at.house, guarded, size);
      if (2 * size < open) use_hidden_sets(context, loop, at.house, guarded, size);
    }
  }
}

/// Grows loops from a cell that has two digits, by giving each house that has one colour the other too.
/// Only loops with at most two guardians, or with one extra, are of use.
class LoopSearch {
 public:
  explicit LoopSearch(const TechniqueContext& context)
      : context_(context), colours_(context.geometry.houses()) {}

  void start_from(Cell cell) {
    start_ = cell;
    loop_ = {.pair = context_.board.digits(cell), .cells = {}, .guardians = {}};
    try_cell(cell, 1);
  }

 private:
  static constexpr std::uint8_t both_colours = 3;

  void try_cell(Cell cell, std::uint8_t colour) {
    const Mask extras = context_.board.digits(cell) & ~loop_.pair;
    // Each loop is found once, from its first cell that has no extras.
    if (extras == 0 ? cell < start_ : loop_.guardian_count >= 2 && !exactly_one(loop_.extras | extras)) {
      return;
    }
    const std::span<const HousePlace> house_places = context_.geometry.house_places(cell);
    const auto has_colour = [&](HousePlace at) { return (colours_[at.house] & colour) != 0; };
    if (loop_.cells.has(cell) || std::ranges::any_of(house_places, has_colour)) return;

    const Loop before = loop_;
    path_[loop_.length++] = cell;
    loop_.cells.add(cell);
    if (extras != 0) {
      loop_.guardians.add(cell);
      ++loop_.guardian_count;
      loop_.extras |= extras;
    }
    for (const HousePlace at : house_places) colours_[at.house] ^= colour;
    grow();
    for (const HousePlace at : house_places) colours_[at.house] ^= colour;
    loop_ = before;
  }

  /// Goes on in the unbalanced house that offers the fewest cells.
  void grow() {
    const int low = first(loop_.pair);
    const int high = first(loop_.pair & ~bit(low));
    int best_house = -1;
    Mask best_places = 0;
    for (const Cell cell : std::span(path_).first(loop_.length)) {
      for (const HousePlace at : context_.geometry.house_places(cell)) {
        if (colours_[at.house] == both_colours) continue;
        const Masks& places = context_.board.places(at.house);
        const Mask offered = places[low] & places[high] & ~at.place;
        if (offered == 0) return;
        if (best_house >= 0 && count(offered) >= count(best_places)) continue;
        best_house = at.house;
        best_places = offered;
      }
    }
    if (best_house < 0) return use_loop(context_, loop_);
    for (const int place : each(best_places)) {
      try_cell(context_.geometry.cell_at(best_house, place), both_colours ^ colours_[best_house]);
    }
  }

  const TechniqueContext& context_;
  std::vector<std::uint8_t> colours_;  ///< For each house, a bit for each colour that it has.
  Cell start_ = 0;
  Loop loop_;
  std::array<Cell, 2 * max_size> path_{};  ///< The loop's cells.
};

}  // namespace

void find_unique_loops(const TechniqueContext& context) {
  LoopSearch search(context);
  for (const Cell cell : context.board.cells_with(2, 2)) search.start_from(cell);
}

}  // namespace dlx::sudoku::rate

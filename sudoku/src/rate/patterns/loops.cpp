// Unique rectangles and loops.
//
// A loop is a set of cells that all allow the same two digits, and can be coloured so that each house has one
// cell of either colour or none at all. If they held only those digits, swapping them would give a second
// solution. So some cell holds one of its other digits, its extras. Such a cell is a guardian.
#include <algorithm>

#include "rate/patterns/subsets.hpp"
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

/// Finds the eliminations that one loop allows. The types have their customary numbers.
class LoopEliminations {
 public:
  LoopEliminations(const TechniqueContext& context, const Loop& loop)
      : context_(context), board_(context.board), loop_(loop) {}

  void find() const {
    if (loop_.guardian_count == 1) return use_only_guardian();
    if (exactly_one(loop_.extras)) use_only_extra();
    if (loop_.guardian_count != 2) return;
    for (const HousePlace at : context_.geometry.house_places(*loop_.guardians.begin())) {
      const Mask guarded = context_.geometry.places_of(loop_.guardians, at.house);
      if (exactly_one(guarded)) continue;
      use_locked_digit(at.house, guarded);
      if (exactly_one(loop_.extras)) continue;
      const int open = count(board_.open_places(at.house));
      for (int size = count(loop_.extras); size <= largest_set_with_guardians; ++size) {
        if (2 * size <= open) use_naked_sets(at.house, guarded, size);
        if (2 * size < open) use_hidden_sets(at.house, guarded, size);
      }
    }
  }

 private:
  /// Type 1.
  void use_only_guardian() const {
    context_.collector.eliminate(loop_.guardians, loop_.pair);
    end_step(0, [&](StepText& text) { text.write("Only {} can prevent that", Cells{loop_.guardians}); });
  }

  /// Type 2.
  void use_only_extra() const {
    context_.collector.eliminate(context_.geometry.common_peers(loop_.guardians), loop_.extras);
    end_step(0, [&](StepText& text) {
      text.write("To prevent that, {} must be in {}", Digits{loop_.extras}, any_of(loop_.guardians));
      text.refer_to_digit_as_it();
    });
  }

  /// Type 3: the guardians act as one cell that holds their extras.
  void use_naked_sets(int house, Mask guarded, int size) const {
    const Masks digits = board_.digits_in(house);
    const Mask others = board_.open_places(house) & ~guarded;
    Mask shared_extras = loop_.extras;
    for (const int place : each(guarded)) shared_extras &= digits[place];
    extend_subset(digits, others, size - 1, size, 0, shared_extras, [&](Mask places, Mask set) {
      if ((loop_.extras & ~set) != 0) return;
      context_.collector.eliminate(house, others & ~places, set);
      end_step(size - 1, [&](StepText& text) {
        text.write("To prevent that, {} must be {}. With {}, it takes up {} in {}", any_of(loop_.guardians),
                   any_of(loop_.extras), Cells{context_.geometry.cells_at(house, places)}, Digits{set},
                   House{house});
      });
    });
  }

  /// Type 3 again: the guardians act as one place for the pair.
  void use_hidden_sets(int house, Mask guarded, int size) const {
    const Masks& places = board_.places(house);
    const Mask others = where([&](int digit) { return places[digit] != 0; }) & ~loop_.pair & ~loop_.extras;
    Mask for_pair = 0;
    for (const int digit : each(loop_.pair)) for_pair |= places[digit] & ~guarded;
    extend_subset(places, others, size - 2, size - 1, 0, for_pair, [&](Mask digits, Mask set) {
      context_.collector.eliminate(house, set, ~(digits | loop_.pair));
      end_step(size - 2, [&](StepText& text) {
        text.write("To prevent that, at most one of {} is {}. In {}, the digits {} then need {} as well",
                   Cells{loop_.guardians}, any_of(loop_.pair), House{house},
                   Digits{static_cast<Mask>(digits | loop_.pair)},
                   Cells{context_.geometry.cells_at(house, set)});
      });
    });
  }

  /// Type 4.
  void use_locked_digit(int house, Mask guarded) const {
    for (const int digit : each(loop_.pair)) {
      if (board_.places(house)[digit] != guarded) continue;
      context_.collector.eliminate(loop_.guardians, loop_.pair & ~bit(digit));
      end_step(0, [&](StepText& text) {
        text.write("In {}, {} must be in {}, and only the other of the two can prevent the swap",
                   House{house}, digit_name(digit), any_of(loop_.guardians));
      });
    }
  }

  template <class Describe>
  void end_step(Tenths bonus, Describe describe) const {
    const Technique technique = loop_.length == 4 ? Technique::unique_rectangle : Technique::unique_loop;
    const Tenths for_length = loop_.length >= 10 ? 4 : loop_.length == 8 ? 1 : 0;
    context_.collector.end_step({technique, for_length + bonus}, [&](StepText& text) {
      text.write("If {} held only {}, the two could be swapped for a second solution. ", Cells{loop_.cells},
                 Digits{loop_.pair});
      describe(text);
    });
  }

  const TechniqueContext& context_;
  const Board& board_;
  const Loop& loop_;
};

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
    if (best_house < 0) return LoopEliminations(context_, loop_).find();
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

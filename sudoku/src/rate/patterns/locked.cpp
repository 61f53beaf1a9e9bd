// Pointing and claiming: all of a digit's places in one house, the base, lie in another, the cover.
#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {
namespace {

std::span<const Overlap> overlaps_of(const TechniqueContext& context) {
  const bool from_box =
      context.technique == Technique::pointing || context.technique == Technique::direct_pointing;
  return from_box ? context.geometry.box_overlaps() : context.geometry.line_overlaps();
}

/// The locked digits that the cover also has outside the base, so that something can be eliminated.
Mask locked_digits(const Board& board, const Overlap& overlap) {
  const Masks& base = board.places(overlap.base);
  const Masks& cover = board.places(overlap.cover);
  const Mask rest_of_base = ~overlap.in_base;
  const Mask rest_of_cover = ~overlap.in_cover;
  return where([&](int digit) {
    const Mask in_base = base[digit];
    const Mask in_cover = cover[digit];
    return ((in_base & rest_of_base) == 0) & ((in_cover & rest_of_cover) != 0) & (in_base != 0);
  });
}

void write_locked(const TechniqueContext& context, const Overlap& overlap, int digit, StepText& text) {
  text.write("In {}, {} must be in {}", House{overlap.base}, digit_name(digit), House{overlap.cover});
  text.cite(context.geometry.cells_at(overlap.base, context.board.places(overlap.base)[digit]));
}

void eliminate_from_cover(const TechniqueContext& context, const Overlap& overlap, int digit) {
  context.collector.eliminate(overlap.cover, context.board.places(overlap.cover)[digit] & ~overlap.in_cover,
                              bit(digit));
  context.collector.end_step({context.technique}, [&](StepText& text) {
    write_locked(context, overlap, digit, text);
    text.refer_to_digit_as_it();
  });
}

/// The direct form finds the hidden singles that the elimination would leave in houses parallel to the base.
void find_singles_left(const TechniqueContext& context, const Overlap& overlap, int digit) {
  const HouseKind kind = context.geometry.kind(overlap.base);
  for (const Overlap& other : overlaps_of(context)) {
    if (other.cover != overlap.cover || other.base == overlap.base) continue;
    const Mask left = context.board.places(other.base)[digit] & ~other.in_base;
    if (!exactly_one(left) || kind == HouseKind::extra || context.geometry.kind(other.base) != kind) continue;
    context.collector.place(context.geometry.cell_at(other.base, first(left)), digit);
    context.collector.end_step({context.technique}, [&](StepText& text) {
      write_locked(context, overlap, digit, text);
      text.write(". That leaves it one place in {}", House{other.base});
    });
  }
}

}  // namespace

void find_locked_digits(const TechniqueContext& context) {
  const bool is_direct = context.technique < Technique::pointing;
  for (const Overlap& overlap : overlaps_of(context)) {
    for (const int digit : each(locked_digits(context.board, overlap))) {
      is_direct ? find_singles_left(context, overlap, digit) : eliminate_from_cover(context, overlap, digit);
    }
  }
}

}  // namespace dlx::sudoku::rate

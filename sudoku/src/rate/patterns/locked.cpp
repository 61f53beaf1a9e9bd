// Pointing and claiming: all of a digit's places in one house, the base, lie in another, the cover.
#include "rate/techniques.hpp"

namespace dlx::sudoku::logic {
namespace {

std::span<const Overlap> overlaps_of(const Hunt& hunt) {
  const bool from_box = hunt.technique == Technique::pointing || hunt.technique == Technique::direct_pointing;
  return from_box ? hunt.geometry.box_overlaps() : hunt.geometry.line_overlaps();
}

/// Only those that the cover has elsewhere too.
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

void say_locked(const Hunt& hunt, const Overlap& overlap, int digit, Account& account) {
  account.say("In {}, {} must be in {}", House{overlap.base}, the(digit), House{overlap.cover});
  account.cite(hunt.geometry.cells_at(overlap.base, hunt.board.places(overlap.base)[digit]));
}

/// Looks in the houses that lie alongside the base, and so share no cell with it.
void find_singles_left(const Hunt& hunt, const Overlap& overlap, int digit) {
  const Kind kind = hunt.geometry.kind(overlap.base);
  for (const Overlap& other : overlaps_of(hunt)) {
    if (other.cover != overlap.cover || other.base == overlap.base) continue;
    const Mask left = hunt.board.places(other.base)[digit] & ~other.in_base;
    if (!exactly_one(left) || kind == Kind::extra || hunt.geometry.kind(other.base) != kind) continue;
    hunt.findings.place(hunt.geometry.cell_at(other.base, first(left)), digit);
    hunt.findings.conclude({hunt.technique}, [&](Account& account) {
      say_locked(hunt, overlap, digit, account);
      account.say(". That leaves it one place in {}", House{other.base});
    });
  }
}

}  // namespace

void find_locked_digits(const Hunt& hunt) {
  for (const Overlap& overlap : overlaps_of(hunt)) {
    for (const int digit : each(locked_digits(hunt.board, overlap))) {
      hunt.findings.eliminate(overlap.cover, hunt.board.places(overlap.cover)[digit] & ~overlap.in_cover,
                              bit(digit));
      hunt.findings.conclude({hunt.technique}, [&](Account& account) {
        say_locked(hunt, overlap, digit, account);
        account.keep_subject();
      });
    }
  }
}

void find_direct_locked_digits(const Hunt& hunt) {
  for (const Overlap& overlap : overlaps_of(hunt)) {
    for (const int digit : each(locked_digits(hunt.board, overlap))) find_singles_left(hunt, overlap, digit);
  }
}

}  // namespace dlx::sudoku::logic

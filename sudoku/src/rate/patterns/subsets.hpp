// The search behind naked sets, hidden sets and fish: a few masks that together have few bits.
#pragma once

#include "rate/geometry.hpp"

namespace dlx::sudoku::rate {

/// Calls `visit(chosen, covered)` for each way to choose `wanted` more of the indices in `among`, such that
/// their masks and `covered` have exactly `width` bits in all.
template <class Visitor>
void extend_subset(const Masks& masks, Mask among, int wanted, int width, Mask chosen, Mask covered,
                   const Visitor& visit) {
  if (wanted == 0) {
    if (count(covered) == width) visit(chosen, covered);
    return;
  }
  for (; count(among) >= wanted; among &= among - 1) {
    const int index = first(among);
    const Mask wider = covered | masks[index];
    if (count(wider) > width) continue;
    extend_subset(masks, among & (among - 1), wanted - 1, width, chosen | bit(index), wider, visit);
  }
}

/// The same for `size` masks that have `size` bits. Masks of one bit are singles, and left out.
template <class Visitor>
void for_each_subset(const Masks& masks, int size, const Visitor& visit) {
  const Mask narrow = where_counted(masks, 2, size);
  if (count(narrow) >= size) extend_subset(masks, narrow, size, size, 0, 0, visit);
}

}  // namespace dlx::sudoku::rate

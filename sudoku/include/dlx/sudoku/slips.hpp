// The kinds of typo that a repair may undo.
#pragma once

namespace dlx::sudoku {

/// Neighbours are next to each other, across or down.
struct Slips {
  bool digit = true;  ///< A clue has the wrong digit.
  bool move = false;  ///< A clue is in a blank that neighbours its place.
  bool swap = false;  ///< Two neighbouring clues have changed places.
};

}  // namespace dlx::sudoku

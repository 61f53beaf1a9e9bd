// The kinds of typo that a repair may undo. One typo of any kind is called a slip.
#pragma once

namespace dlx::sudoku {

/// Neighbours are next to each other, across or down.
struct Slips {
  bool digit = true;  ///< A clue has the wrong digit.
  bool move = false;  ///< A clue was written in a blank cell next to its right one.
  bool swap = false;  ///< Two neighbouring clues have changed places.
};

}  // namespace dlx::sudoku

// The search for one technique on a board, and the functions that do it.
//
// A search may count on the easier techniques to have found nothing.
#pragma once

#include "core/deadline.hpp"
#include "rate/board.hpp"
#include "rate/step_collector.hpp"

namespace dlx::sudoku::logic {

struct Workshop;

struct Hunt {
  const Board& board;
  const Geometry& geometry;
  Findings& findings;
  Workshop& workshop;        ///< For chains.
  const Deadline& deadline;  ///< A long search ends early once this has passed.

  Technique technique;
  int size;           ///< Of the pattern: 2 for a pair, 3 for a triple.
  Board::Time since;  ///< The same search found nothing then.
};

// patterns/
void find_full_houses(const Hunt& hunt);
void find_hidden_singles_in_boxes(const Hunt& hunt);
void find_hidden_singles_in_lines(const Hunt& hunt);
void find_naked_singles(const Hunt& hunt);
void find_locked_digits(const Hunt& hunt);
void find_direct_locked_digits(const Hunt& hunt);
void find_naked_sets(const Hunt& hunt);
void find_hidden_sets(const Hunt& hunt);
void find_direct_hidden_sets(const Hunt& hunt);
void find_fish(const Hunt& hunt);
void find_wings(const Hunt& hunt);
void find_unique_loops(const Hunt& hunt);
void find_bug(const Hunt& hunt);
void find_aligned_exclusions(const Hunt& hunt);

// chains/
void find_simple_chains(const Hunt& hunt);
void find_nishio(const Hunt& hunt);
void find_multiple_chains(const Hunt& hunt);
void find_dynamic_chains(const Hunt& hunt);

}  // namespace dlx::sudoku::logic

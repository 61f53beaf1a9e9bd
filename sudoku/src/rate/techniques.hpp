// The functions that each search a board for one technique, and what they are given.
//
// A search may assume that the easier techniques have found nothing.
#pragma once

#include "core/deadline.hpp"
#include "rate/board.hpp"
#include "rate/chains/implication_graph.hpp"
#include "rate/step_collector.hpp"

namespace dlx::sudoku::rate {

struct TechniqueContext {
  const Board& board;
  const Geometry& geometry;
  StepCollector& collector;
  const ImplicationGraph& graph;  ///< Up to date only for chains.
  const Deadline& deadline;       ///< A long search ends early once this has passed.

  Technique technique;
  int size;                      ///< Of the pattern: 2 for a pair, 3 for a triple.
  Board::Time found_nothing_at;  ///< When the same search last found nothing.
};

// patterns/
void find_full_houses(const TechniqueContext& context);
void find_hidden_singles_in_boxes(const TechniqueContext& context);
void find_hidden_singles_in_lines(const TechniqueContext& context);
void find_naked_singles(const TechniqueContext& context);
void find_locked_digits(const TechniqueContext& context);
void find_naked_sets(const TechniqueContext& context);
void find_hidden_sets(const TechniqueContext& context);
void find_direct_hidden_sets(const TechniqueContext& context);
void find_fish(const TechniqueContext& context);
void find_wings(const TechniqueContext& context);
void find_unique_loops(const TechniqueContext& context);
void find_bug(const TechniqueContext& context);
void find_aligned_exclusions(const TechniqueContext& context);

// chains/
void find_simple_chains(const TechniqueContext& context);
void find_nishio(const TechniqueContext& context);
void find_multiple_chains(const TechniqueContext& context);
void find_dynamic_chains(const TechniqueContext& context);

}  // namespace dlx::sudoku::rate

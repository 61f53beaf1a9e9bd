// What the searches for chains share, and keep from one board to the next.
#pragma once

#include <cstdint>
#include <vector>

#include "rate/chains/implication_graph.hpp"
#include "rate/chains/parallel_bfs.hpp"
#include "rate/chains/propagator.hpp"

namespace dlx::sudoku::logic {

struct ChainScratch {
  ImplicationGraph graph;
  ParallelBfs bfs;
  Propagator propagator;
  std::vector<LaneMask> lanes;
  std::vector<LaneMask> more_lanes;
  std::vector<std::uint16_t> lengths;
};

}  // namespace dlx::sudoku::logic

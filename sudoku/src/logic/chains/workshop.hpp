// What the searches for chains share, and keep from one board to the next.
#pragma once

#include <cstdint>
#include <vector>

#include "logic/chains/spread.hpp"
#include "logic/chains/trial.hpp"
#include "logic/chains/web.hpp"

namespace dlx::sudoku::logic {

struct Workshop {
  Web web;
  Spread spread;
  Trial trial;
  std::vector<Lanes> lanes;
  std::vector<Lanes> more_lanes;
  std::vector<std::uint16_t> lengths;
};

}  // namespace dlx::sudoku::logic

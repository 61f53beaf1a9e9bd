// The smallest repairs by brute force, which shares only the list of houses with the library.
#pragma once

#include <algorithm>
#include <dlx/sudoku/typo.hpp>
#include <iterator>
#include <vector>

namespace samples {

using namespace dlx::sudoku;

class BruteForce {
 public:
  explicit BruteForce(const Rules& rules) : size_(rules.size()), peers_(rules.cells()) {
    for (const auto& house : rules.houses()) {
      for (const Cell cell : house) {
        std::ranges::copy_if(house, std::back_inserter(peers_[cell]),
                             [&](Cell peer) { return peer != cell; });
      }
    }
  }

  /// Tries every change of 1, 2... filled cells, and so meets the repairs in reading order.
  Diagnosis diagnose(const Grid& grid, std::size_t max_typos) {
    grid_ = grid;
    const int count = solutions();
    if (count > 0) return {count == 1 ? Finding::ok : Finding::multiple, 0, {}};
    for (std::size_t typos = 1; typos <= max_typos; ++typos) {
      found_.clear();
      change_cells(0, typos);
      if (!found_.empty()) {
        return {found_.size() == typos ? Finding::typo : Finding::ambiguous, typos, found_};
      }
    }
    return {Finding::unrepairable, 0, {}};
  }

 private:
  void change_cells(Cell first, std::size_t count) {
    if (count == 0 && solutions() == 1) found_.insert(found_.end(), path_.begin(), path_.end());
    for (Cell cell = first; count > 0 && cell != grid_.size(); ++cell) {
      const Digit from = grid_[cell];
      for (Digit to = 1; from != blank && to <= size_; ++to) {
        if (to == from) continue;
        grid_[cell] = to;
        path_.push_back({cell, from, to});
        change_cells(cell + 1, count - 1);
        path_.pop_back();
      }
      grid_[cell] = from;
    }
  }

  [[nodiscard]] bool fits(std::size_t cell, Digit digit) const {
    return std::ranges::none_of(peers_[cell], [&](Cell peer) { return grid_[peer] == digit; });
  }

  /// 2 stands for several.
  int solutions() {
    for (std::size_t cell = 0; cell < grid_.size(); ++cell) {
      if (grid_[cell] != blank && !fits(cell, grid_[cell])) return 0;
    }
    return completions();
  }

  int completions() {
    const auto open = std::ranges::find(grid_, blank);
    if (open == grid_.end()) return 1;
    int count = 0;
    for (Digit digit = 1; digit <= size_ && count < 2; ++digit) {
      if (!fits(open - grid_.begin(), digit)) continue;
      *open = digit;
      count += completions();
    }
    *open = blank;
    return std::min(count, 2);
  }

  int size_;
  std::vector<std::vector<Cell>> peers_;
  Grid grid_;
  std::vector<Change> path_;
  std::vector<Change> found_;
};

}  // namespace samples

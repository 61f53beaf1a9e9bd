// The smallest repairs by brute force, which shares only the list of houses with the library.
#pragma once

#include <algorithm>
#include <dlx/sudoku/typo.hpp>
#include <iterator>
#include <set>
#include <vector>

namespace samples {

using namespace dlx::sudoku;

class BruteForce {
 public:
  explicit BruteForce(const Rules& rules, Slips slips = {})
      : size_(rules.size()), slips_(slips), peers_(rules.cells()) {
    for (const auto& house : rules.houses()) {
      for (const Cell cell : house) {
        std::ranges::copy_if(house, std::back_inserter(peers_[cell]),
                             [&](Cell peer) { return peer != cell; });
      }
    }
  }

  /// Tries every set of 1, 2... slips. `key` is a correct full grid, or empty.
  Diagnosis diagnose(const Grid& grid, std::size_t max_typos, const Grid& key = {}) {
    typed_ = grid_ = grid;
    key_ = key;
    found_.clear();
    const int count = solutions();
    if (count == 1) return {Finding::ok, 0, {}};
    if (count > 1) {
      if (!key.empty() && max_typos > 0) add_each_clue();
      return found_.empty() ? Diagnosis{Finding::multiple, 0, {}} : diagnosis(1);
    }
    for (std::size_t typos = 1; typos <= max_typos; ++typos) {
      undo_slips(0, typos);
      if (!found_.empty()) return diagnosis(typos);
    }
    return {Finding::unrepairable, 0, {}};
  }

 private:
  [[nodiscard]] Diagnosis diagnosis(std::size_t typos) const {
    Diagnosis all{found_.size() == 1 ? Finding::typo : Finding::ambiguous, typos, {}};
    for (const std::vector<Change>& repair : found_) {
      all.changes.insert(all.changes.end(), repair.begin(), repair.end());
      all.ends.push_back(all.changes.size());
    }
    return all;
  }

  void add_each_clue() {
    for (std::size_t cell = 0; cell < grid_.size(); ++cell) {
      grid_[cell] = key_[cell];
      keep_if_unique();
      grid_[cell] = typed_[cell];
    }
  }

  void undo_slips(int first, std::size_t count) {
    if (count == 0) return keep_if_unique();
    for (int cell = first; cell < size_ * size_; ++cell) {
      const Digit from = typed_[cell];
      if (grid_[cell] != from) continue;
      for (Digit to = 1; slips_.digit && from != blank && to <= size_; ++to) {
        grid_[cell] = to;
        if (to != from) undo_slips(cell + 1, count - 1);
      }
      grid_[cell] = from;
      if ((cell + 1) % size_ != 0) exchange(cell, cell + 1, count);
      if (cell + size_ < size_ * size_) exchange(cell, cell + size_, count);
    }
  }

  void exchange(int cell, int other, std::size_t count) {
    const int clues = (typed_[cell] != blank) + (typed_[other] != blank);
    if (grid_[other] != typed_[other] || typed_[cell] == typed_[other]) return;
    if (clues == 1 ? !slips_.move : !slips_.swap) return;
    std::swap(grid_[cell], grid_[other]);
    undo_slips(cell + 1, count - 1);
    std::swap(grid_[cell], grid_[other]);
  }

  void keep_if_unique() {
    if (solutions() != 1) return;
    std::vector<Change> repair;
    for (Cell cell = 0; cell != grid_.size(); ++cell) {
      if (grid_[cell] != typed_[cell]) repair.push_back({cell, typed_[cell], grid_[cell]});
    }
    found_.insert(repair);
  }

  [[nodiscard]] bool fits(std::size_t cell, Digit digit) const {
    return std::ranges::none_of(peers_[cell], [&](Cell peer) { return grid_[peer] == digit; });
  }

  /// 2 stands for several, and 0 also for a puzzle that the key does not solve.
  int solutions() {
    for (std::size_t cell = 0; cell < key_.size(); ++cell) {
      if (grid_[cell] != blank && grid_[cell] != key_[cell]) return 0;
    }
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
  Slips slips_;
  std::vector<std::vector<Cell>> peers_;
  Grid typed_;
  Grid key_;
  Grid grid_;
  std::set<std::vector<Change>> found_;
};

}  // namespace samples

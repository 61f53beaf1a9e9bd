// One puzzle while its clues are being removed. It has exactly one solution at every step.
//
// A pass takes the orbits of clues in random order, and removes each one that is not needed for uniqueness.
// If a pass ends with more clues than are allowed, a few clues are put back and another pass follows. After
// many passes it restarts from a new grid.
//
// Two shortcuts give the same puzzle as trying one orbit at a time. First, if a whole group of orbits can be
// removed at once, each could have been removed in turn. Second, an orbit that is needed stays needed when
// others are removed, so spare lanes can test later orbits in advance.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "generate/grid_filler.hpp"
#include "generate/orbits.hpp"
#include "generate/seed.hpp"
#include "generate/uniqueness_checks.hpp"

namespace dlx::sudoku {

/// What all the puzzles of one generator share. It must stay where it is, since `fill_grid` refers to it.
struct GeneratorSetup {
  Rules rules;
  GeneratorOptions options;
  std::vector<int> clue_counts;  ///< The allowed counts, rising. Empty means as few as possible.
  std::uint64_t seed = seed_of(rules, options);
  std::size_t cells = rules.cells();
  std::vector<Orbit> orbits = orbits_of(rules.size(), options.symmetry);
  GridFiller fill_grid = make_grid_filler(rules, options.solver);

  /// For one puzzle. Chosen so that giving up takes seconds, whatever the rules.
  int max_passes = rules.classic() ? 20'000 : static_cast<int>(4'000'000 / (cells * cells));
};

class PuzzleInProgress {
 public:
  enum class Stage { removing, finished, timed_out };

  /// `setup` must outlive the puzzle.
  explicit PuzzleInProgress(const GeneratorSetup& setup) : setup_(&setup), solution_(setup.cells) {}

  void begin(Random random) {
    random_ = random;
    stage_ = Stage::removing;
    passes_ = 0;
    fewest_clues_ = static_cast<int>(setup_->cells);
    const std::vector<int>& counts = setup_->clue_counts;
    if (!counts.empty()) target_ = counts[random_.below(counts.size())];
    start_grid();
    choose_next_group();
  }

  /// Adds from 1 to `width` checks. The width affects only the speed, never the resulting puzzle.
  void add_checks(UniquenessChecks& checks, std::size_t width) {
    first_check_ = group_size_ == 1 ? checks.add(givens_, untried(0)) : checks.add(givens_, cells_of_group());
    check_count_ = group_size_ > 1 ? 1 : std::min(width, untried_.size());
    for (std::size_t index = 1; index < check_count_; ++index) checks.add(givens_, untried(index));
  }

  /// Reads the results of those checks. Throws std::runtime_error once the passes have run out.
  void apply_results(const UniquenessChecks& checks) {
    // Of the orbits that were tested in advance, keep only those that may still be removable.
    auto kept = untried_.end() - static_cast<std::ptrdiff_t>(check_count_);
    for (std::size_t index = check_count_; index-- > 0;) {
      if (checks.timed_out(first_check_ + index)) stage_ = Stage::timed_out;
      if (index == 0 || checks.stays_unique(first_check_ + index)) {
        *kept++ = untried_[untried_.size() - 1 - index];
      }
    }
    untried_.erase(kept, untried_.end());

    if (checks.stays_unique(first_check_)) {
      for (std::size_t index = 0; index < group_size_; ++index) {
        for (const Cell cell : untried(index)) givens_[cell] = blank;
        orbit_counts_.remove(untried(index));
      }
      untried_.resize(untried_.size() - group_size_);
    } else if (group_size_ > 1) {
      max_group_size_ = group_size_ / 2;
    } else {
      untried_.pop_back();
      max_group_size_ = untried_.size();
    }
    choose_next_group();
  }

  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] const Grid& givens() const { return givens_; }
  [[nodiscard]] const Grid& solution() const { return solution_; }
  [[nodiscard]] int passes() const { return passes_; }

 private:
  static constexpr int passes_per_grid = 500;
  static constexpr std::size_t orbits_restored = 3;

  using OrbitNumber = std::uint16_t;

  void start_grid() {
    if (!setup_->fill_grid(random_, solution_)) stage_ = Stage::timed_out;
    givens_ = solution_;
    best_clues_ = static_cast<int>(setup_->cells);
    start_pass(0);
  }

  /// Puts back up to `restored` removed orbits. They are tried last, so that others can be removed instead.
  void start_pass(std::size_t restored) {
    untried_.clear();
    std::vector<OrbitNumber> blanks;
    for (std::size_t number = 0; number < setup_->orbits.size(); ++number) {
      (givens_[setup_->orbits[number][0]] == blank ? blanks : untried_).push_back(number);
    }
    random_.shuffle(untried_);
    random_.shuffle(blanks);
    blanks.resize(std::min(blanks.size(), restored));
    for (const OrbitNumber number : blanks) {
      for (const Cell cell : setup_->orbits[number]) givens_[cell] = solution_[cell];
    }
    untried_.insert(untried_.begin(), blanks.begin(), blanks.end());

    orbit_counts_ = {};
    for (const OrbitNumber number : untried_) orbit_counts_.add(setup_->orbits[number]);
    max_group_size_ = untried_.size();
  }

  void choose_next_group() {
    while (stage_ == Stage::removing) {
      if (untried_.empty() || orbit_counts_.cells() == target_) {
        end_pass();
      } else if (group_size_ = next_group_size(); group_size_ > 0) {
        return;
      } else {
        untried_.pop_back();
      }
    }
  }

  void end_pass() {
    const int clues = orbit_counts_.cells();
    ++passes_;
    if (!target_ || clues <= setup_->clue_counts.back()) {
      stage_ = Stage::finished;
      return;
    }
    fewest_clues_ = std::min(fewest_clues_, clues);
    if (passes_ == setup_->max_passes) {
      throw std::runtime_error("could not reach " + std::to_string(setup_->clue_counts.back()) +
                               " clues: the fewest in " + std::to_string(passes_) + " tries was " +
                               std::to_string(fewest_clues_) + ", so allow more clues");
    }
    if (passes_ % passes_per_grid == 0) return start_grid();
    if (clues <= best_clues_) {
      best_ = givens_;
      best_clues_ = clues;
    }
    givens_ = best_;
    start_pass(orbits_restored);
  }

  /// Groups are large while the grid is full enough for their removal to succeed. A group never makes the
  /// target clue count unreachable.
  [[nodiscard]] std::size_t next_group_size() const {
    const std::size_t sparse = setup_->orbits.size() * 2 / 5;
    const std::size_t likely = untried_.size() > sparse ? (untried_.size() - sparse) * 2 / 5 : 0;
    const std::size_t size = std::max<std::size_t>(std::min(likely, max_group_size_), 1);
    if (!target_) return size;
    OrbitCounts left = orbit_counts_;
    for (std::size_t index = 0; index < size; ++index) {
      left.remove(untried(index));
      if (!left.can_total(*target_)) return index;
    }
    return size;
  }

  [[nodiscard]] std::vector<Cell> cells_of_group() const {
    std::vector<Cell> cells;
    cells.reserve(setup_->cells);
    for (std::size_t index = 0; index < group_size_; ++index) {
      for (const Cell cell : untried(index)) cells.push_back(cell);
    }
    return cells;
  }

  /// Counting from the next one to be tried.
  [[nodiscard]] const Orbit& untried(std::size_t index) const {
    return setup_->orbits[untried_[untried_.size() - 1 - index]];
  }

  const GeneratorSetup* setup_;
  Random random_;
  Stage stage_ = Stage::finished;
  Grid solution_;
  Grid givens_;
  OrbitCounts orbit_counts_;   ///< Of the clues.
  std::optional<int> target_;  ///< A pass stops at this many clues.

  std::vector<OrbitNumber> untried_;  ///< The next to be tried is at the back.
  std::size_t group_size_ = 0;      ///< How many orbits the first check removes; the others remove one each.
  std::size_t max_group_size_ = 0;  ///< Halved whenever a group fails, until the needed orbit is found.
  std::size_t first_check_ = 0;
  std::size_t check_count_ = 0;

  int passes_ = 0;
  Grid best_;  ///< The latest of this grid's puzzles that have the fewest clues.
  int best_clues_ = 0;
  int fewest_clues_ = 0;  ///< On any grid.
};

}  // namespace dlx::sudoku

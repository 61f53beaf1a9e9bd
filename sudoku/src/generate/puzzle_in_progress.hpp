// One puzzle while its clues are being removed. It has exactly one solution at every step.
//
// A pass takes the orbits of clues in random order, and removes each one that is not needed for uniqueness.
// If a pass ends with more clues than are allowed, a few clues are put back and another pass follows. After
// many passes it restarts from a new grid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/random.hpp"
#include "generate/grid_filler.hpp"
#include "generate/orbits.hpp"
#include "generate/uniqueness_checks.hpp"

namespace dlx::sudoku {

/// What all the puzzles of one generator share.
struct GeneratorSetup {
  std::size_t cells;
  std::vector<Orbit> orbits;
  std::vector<int> clue_counts;  ///< The allowed counts, rising. Empty means as few as possible.
  int max_passes;                ///< For one puzzle.
  GridFiller fill_grid;
};

class PuzzleInProgress {
 public:
  enum class Stage { removing, finished, timed_out };

  /// `setup` must outlive the puzzle.
  explicit PuzzleInProgress(const GeneratorSetup& setup) : setup_(&setup), solution_(setup.cells) {}

  void begin(Random random);

  /// Adds from 1 to `width` checks. The width affects only the speed, never the resulting puzzle.
  void add_checks(UniquenessChecks& checks, std::size_t width);

  /// Reads the results of those checks. Throws std::runtime_error once the passes have run out.
  void apply_results(const UniquenessChecks& checks);

  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] GridView givens() const { return givens_; }
  [[nodiscard]] GridView solution() const { return solution_; }
  [[nodiscard]] int passes() const { return passes_; }

 private:
  using OrbitNumber = std::uint16_t;

  void start_grid();
  void start_pass(std::size_t restored);
  void choose_next_group();
  void end_pass();
  [[nodiscard]] std::size_t next_group_size() const;
  [[nodiscard]] std::vector<Cell> cells_of_group() const;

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

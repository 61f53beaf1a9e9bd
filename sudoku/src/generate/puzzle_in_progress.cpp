// Two shortcuts give the puzzle that trying one orbit at a time would. If a whole run of orbits can go at
// once, each could have gone in turn. And an orbit that is needed now is still needed once others have gone,
// so spare lanes can look ahead for those.
#include "generate/puzzle_in_progress.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace dlx::sudoku {
namespace {

constexpr int digs_per_grid = 500;
constexpr std::size_t orbits_restored = 3;

}  // namespace

void Draft::begin(Random random) {
  random_ = random;
  stage_ = Stage::digging;
  digs_ = 0;
  fewest_clues_ = static_cast<int>(plan_->cells);
  const std::vector<int>& counts = plan_->clue_counts;
  if (!counts.empty()) target_ = counts[random_.below(counts.size())];
  start_grid();
  find_next_run();
}

void Draft::propose(Trials& trials, std::size_t width) {
  first_trial_ = trials.add(givens_, run_ == 1 ? untried(0).cells() : cells_of_run());
  trial_count_ = run_ > 1 ? 1 : std::min(width, untried_.size());
  for (std::size_t index = 1; index < trial_count_; ++index) trials.add(givens_, untried(index).cells());
}

void Draft::advance(const Trials& trials) {
  // Looking ahead: of the orbits after the first, keep only those that may yet go.
  auto kept = untried_.end() - static_cast<std::ptrdiff_t>(trial_count_);
  for (std::size_t index = trial_count_; index-- > 0;) {
    if (trials.timed_out(first_trial_ + index)) stage_ = Stage::timed_out;
    if (index == 0 || trials.passed(first_trial_ + index)) *kept++ = untried_[untried_.size() - 1 - index];
  }
  untried_.erase(kept, untried_.end());

  if (trials.passed(first_trial_)) {
    for (std::size_t index = 0; index < run_; ++index) {
      for (const Cell cell : untried(index).cells()) givens_[cell] = blank;
      census_.remove(untried(index));
    }
    untried_.resize(untried_.size() - run_);
  } else if (run_ > 1) {
    max_run_ = run_ / 2;
  } else {
    untried_.pop_back();
    max_run_ = untried_.size();
  }
  find_next_run();
}

void Draft::start_grid() {
  if (!plan_->filler.fill(random_, solution_)) stage_ = Stage::timed_out;
  givens_ = solution_;
  best_clues_ = static_cast<int>(plan_->cells);
  start_dig(0);
}

/// Brings back up to `restored` blank orbits. They are tried last, so that others can go in their place.
void Draft::start_dig(std::size_t restored) {
  untried_.clear();
  std::vector<OrbitNumber> blanks;
  for (std::size_t number = 0; number < plan_->orbits.size(); ++number) {
    (givens_[plan_->orbits[number].cells()[0]] == blank ? blanks : untried_).push_back(number);
  }
  random_.shuffle(untried_);
  random_.shuffle(blanks);
  blanks.resize(std::min(blanks.size(), restored));
  for (const OrbitNumber number : blanks) {
    for (const Cell cell : plan_->orbits[number].cells()) givens_[cell] = solution_[cell];
  }
  untried_.insert(untried_.begin(), blanks.begin(), blanks.end());

  census_ = {};
  for (const OrbitNumber number : untried_) census_.add(plan_->orbits[number]);
  max_run_ = untried_.size();
}

void Draft::find_next_run() {
  while (stage_ == Stage::digging) {
    if (untried_.empty() || census_.cells() == target_) {
      end_dig();
    } else if (run_ = longest_run(); run_ > 0) {
      return;
    } else {
      untried_.pop_back();
    }
  }
}

/// Runs are long while the grid is full enough for them to pass, and never put the clue count out of reach.
std::size_t Draft::longest_run() const {
  const std::size_t sparse = plan_->orbits.size() * 2 / 5;
  const std::size_t likely = untried_.size() > sparse ? (untried_.size() - sparse) * 2 / 5 : 0;
  const std::size_t run = std::max<std::size_t>(std::min(likely, max_run_), 1);
  if (!target_) return run;
  Census left = census_;
  for (std::size_t index = 0; index < run; ++index) {
    left.remove(untried(index));
    if (!left.can_total(*target_)) return index;
  }
  return run;
}

std::vector<Cell> Draft::cells_of_run() const {
  std::vector<Cell> cells;
  cells.reserve(plan_->cells);
  for (std::size_t index = 0; index < run_; ++index) {
    for (const Cell cell : untried(index).cells()) cells.push_back(cell);
  }
  return cells;
}

void Draft::end_dig() {
  const int clues = census_.cells();
  ++digs_;
  if (!target_ || clues <= plan_->clue_counts.back()) {
    stage_ = Stage::finished;
    return;
  }
  fewest_clues_ = std::min(fewest_clues_, clues);
  if (digs_ == plan_->max_digs) {
    throw std::runtime_error("could not reach " + std::to_string(plan_->clue_counts.back()) +
                             " clues: the fewest in " + std::to_string(digs_) + " tries was " +
                             std::to_string(fewest_clues_));
  }
  if (digs_ % digs_per_grid == 0) return start_grid();
  if (clues <= best_clues_) {
    best_ = givens_;
    best_clues_ = clues;
  }
  givens_ = best_;
  start_dig(orbits_restored);
}

}  // namespace dlx::sudoku

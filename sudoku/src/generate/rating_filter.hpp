// Makes puzzles of a wanted rating by rejection sampling. Each puzzle has its own sequence of samples, and is
// the first of them that is in range. Making several samples at once affects only the speed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "generate/clue_remover.hpp"
#include "rate/logic_solver.hpp"

namespace dlx::sudoku {

class RatingFilter {
 public:
  using Deliver = std::function<void(std::size_t index, GridView givens, GridView solution)>;

  /// `options` has a rating. The references must outlive the filter.
  /// Throws std::invalid_argument, with a message for users, for rules that cannot be rated.
  RatingFilter(const Rules& rules, const GeneratorSetup& setup, const GeneratorOptions& options,
               ClueRemover& remover)
      : setup_(&setup),
        options_(&options.solver),
        remover_(&remover),
        wanted_(options.rating.value_or(RatingRange())),
        max_passes_(max_passes_for_rating(rules)),
        passes_before_adding_clues_(passes_before_adding_clues(rules, options)),
        logic_solver_(rules),
        givens_(rules.cells()),
        solutions_(rules.cells()) {}

  /// Delivers the seed's puzzles `first` to `first + count - 1`, except those that run out of time. Throws
  /// std::runtime_error once a puzzle has used up its passes.
  void generate(std::uint64_t seed, std::uint64_t first, std::size_t count, const Deliver& deliver) {
    std::vector<PendingPuzzle> pending;
    for (std::size_t next = 0; (next < count || !pending.empty()) && !options_->stop.stop_requested();) {
      // Puzzles are made one at a time until one has the rating, so that an unreachable rating fails quickly.
      const std::size_t max_pending = reached_rating_ ? remover_->capacity() : 1;
      for (; next < count && pending.size() < max_pending; ++next) pending.push_back({next});

      // Samples after the first good one are wasted, so a puzzle gets many at once only after many failures.
      const std::size_t max_samples = std::max<std::size_t>(remover_->capacity() / pending.size(), 1);
      samples_.clear();
      for (PendingPuzzle& puzzle : pending) {
        for (auto more = std::min<std::uint64_t>(puzzle.samples / 4 + 1, max_samples); more > 0; --more) {
          samples_.push_back({&puzzle, Random(seed + puzzle.samples++, first + puzzle.index)});
        }
      }
      make_samples();
      for (std::size_t index = 0; index < samples_.size(); ++index) evaluate(index, deliver);
      std::erase_if(pending, [](const PendingPuzzle& puzzle) { return puzzle.is_done; });
    }
  }

 private:
  static constexpr int largest_minimal_size = 9;

  /// Chosen so that giving up takes seconds. Some ratings occur once in many thousands of classic puzzles.
  static int max_passes_for_rating(const Rules& rules) {
    return rules.classic() ? 200'000 : rules.size() <= largest_minimal_size ? 20'000 : 200;
  }

  /// After this many passes without success, clues are added to make samples easier; nothing if they never
  /// are. A large minimal puzzle is hardly ever easy. Nor is a minimal jigsaw or variant, though those reach
  /// the other grades within a few passes.
  static std::optional<int> passes_before_adding_clues(const Rules& rules, const GeneratorOptions& options) {
    if (options.clues) return std::nullopt;
    if (rules.size() > largest_minimal_size) return 0;
    const bool has_only_boxes = rules.box() && !rules.has(Variant::diagonal) && !rules.has(Variant::windoku);
    return has_only_boxes ? std::nullopt : std::optional(20);
  }

  /// A puzzle for which no sample has been accepted yet.
  struct PendingPuzzle {
    std::size_t index = 0;
    std::uint64_t samples = 0;
    int passes = 0;
    Seconds time_spent{};
    bool is_done = false;
  };

  struct Sample {
    PendingPuzzle* puzzle;
    Random random;
    int passes = 0;  ///< 0 if time ran out.
    Seconds time_spent{};
  };

  void make_samples() {
    givens_.resize(samples_.size());
    solutions_.resize(samples_.size());
    remover_->generate(
        samples_.size(), [&](std::size_t index) { return samples_[index].random; },
        [&](std::size_t index, const PuzzleInProgress& puzzle, Seconds time_spent) {
          std::ranges::copy(puzzle.givens(), givens_[index].begin());
          std::ranges::copy(puzzle.solution(), solutions_[index].begin());
          samples_[index].passes = puzzle.passes();
          samples_[index].time_spent = time_spent;
        });
  }

  void evaluate(std::size_t index, const Deliver& deliver) {
    const Sample& sample = samples_[index];
    PendingPuzzle& puzzle = *sample.puzzle;
    if (sample.passes == 0) puzzle.is_done = true;
    if (puzzle.is_done) return;

    const auto start = Clock::now();
    const bool may_add_clues = passes_before_adding_clues_ && puzzle.passes >= *passes_before_adding_clues_;
    const Difficulty found = rate_sample(givens_[index], solutions_[index], may_add_clues, sample.random);
    puzzle.time_spent += sample.time_spent + (Clock::now() - start);
    puzzle.passes += sample.passes;

    // The true rating could be anything above a lower bound.
    const bool is_lower_bound = found.technique == Technique::nested_chains;
    const double at_most = is_lower_bound ? rate::to_rating(rate::unbounded) : found.rating;
    if (found.status == Status::unique && found.rating >= wanted_.lowest && at_most <= wanted_.highest) {
      deliver(puzzle.index, givens_[index], solutions_[index]);
      puzzle.is_done = reached_rating_ = true;
    } else if (found.status == Status::timeout ||
               (options_->timeout && puzzle.time_spent > *options_->timeout)) {
      puzzle.is_done = true;
    } else if (puzzle.passes >= max_passes_) {
      throw std::runtime_error("could not reach that rating in " + std::to_string(max_passes_) +
                               " tries: widen the range, or change the clues (fewer are harder)");
    }
  }

  /// With `may_add_clues`, clues are added for as long as the puzzle is too hard.
  Difficulty rate_sample(std::span<Digit> givens, GridView solution, bool may_add_clues, Random random) {
    std::vector<Orbit> blanks;
    if (may_add_clues) {
      const auto is_blank = [&](const Orbit& orbit) { return givens[orbit.cells()[0]] == blank; };
      std::ranges::copy_if(setup_->orbits, std::back_inserter(blanks), is_blank);
      random.shuffle(blanks);
    }
    const Deadline deadline(*options_);
    for (;; blanks.pop_back()) {
      const Difficulty found = logic_solver_.rate({givens, {}}, solution, deadline, wanted_.highest);
      if (found.rating <= wanted_.highest || blanks.empty()) return found;
      for (const Cell cell : blanks.back().cells()) givens[cell] = solution[cell];
    }
  }

  const GeneratorSetup* setup_;
  const SolverOptions* options_;
  ClueRemover* remover_;
  RatingRange wanted_;
  int max_passes_;
  std::optional<int> passes_before_adding_clues_;
  rate::LogicSolver logic_solver_;

  std::vector<Sample> samples_;
  Grids givens_;  ///< For each sample.
  Grids solutions_;
  bool reached_rating_ = false;
};

}  // namespace dlx::sudoku

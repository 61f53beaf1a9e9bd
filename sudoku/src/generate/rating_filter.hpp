// Makes puzzles of a wanted rating by rejection sampling. Each puzzle has its own sequence of samples, and is
// the first of them that is in range. Making several samples at once affects only the speed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

#include "generate/clue_remover.hpp"
#include "rate/logic_solver.hpp"

namespace dlx::sudoku {

class RatingFilter {
 public:
  using Deliver = std::function<void(std::size_t index, GridView givens, GridView solution)>;

  /// The references must outlive the filter.
  /// Throws std::invalid_argument, with a message for users, for rules that cannot be rated.
  RatingFilter(const GeneratorSetup& setup, RatingRange wanted, ClueRemover& remover)
      : setup_(setup), wanted_(wanted), remover_(remover) {}

  /// Delivers the seed's puzzles `first` to `first + count - 1`, except those that run out of time. Throws
  /// std::runtime_error once a puzzle has used up its passes.
  void generate(std::uint64_t first, std::size_t count, const Deliver& deliver) {
    std::vector<PendingPuzzle> pending;
    for (std::size_t next = 0; (next < count || !pending.empty()) && !options_.stop.stop_requested();) {
      // Puzzles are made one at a time until one has the rating, so that an unreachable rating fails quickly.
      const std::size_t max_pending = reached_rating_ ? remover_.capacity() : 1;
      for (; next < count && pending.size() < max_pending; ++next) pending.push_back({next});

      // Samples after the first good one are wasted, so a puzzle gets many at once only after many failures.
      const std::size_t max_samples = std::max<std::size_t>(remover_.capacity() / pending.size(), 1);
      std::vector<Sample> samples;
      for (PendingPuzzle& puzzle : pending) {
        for (auto more = std::min<std::uint64_t>(puzzle.samples / 4 + 1, max_samples); more > 0; --more) {
          samples.push_back({&puzzle, Random(setup_.seed + puzzle.samples++, first + puzzle.index)});
        }
      }
      remover_.generate(
          samples.size(), [&](std::size_t index) { return samples[index].random; },
          [&](std::size_t index, const PuzzleInProgress& made, Seconds time_spent) {
            samples[index].givens = made.givens();
            samples[index].solution = made.solution();
            samples[index].passes = made.passes();
            samples[index].time_spent = time_spent;
          });
      for (Sample& sample : samples) evaluate(sample, deliver);
      std::erase_if(pending, [](const PendingPuzzle& puzzle) { return puzzle.is_done; });
    }
  }

 private:
  static constexpr int largest_minimal_size = 9;

  /// Whether clues are added to make samples easier, after this many passes without success. A large minimal
  /// puzzle is hardly ever easy. Nor is a minimal jigsaw or variant, though those reach the other grades
  /// within a few passes.
  [[nodiscard]] bool may_add_clues(int passes) const {
    const bool has_only_boxes =
        rules_.box() && !rules_.has(Variant::diagonal) && !rules_.has(Variant::windoku);
    return !setup_.options.clues &&
           (rules_.size() > largest_minimal_size || (!has_only_boxes && passes >= 20));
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
    Grid givens{};
    Grid solution{};
    int passes = 0;  ///< 0 if time ran out.
    Seconds time_spent{};
  };

  void evaluate(Sample& sample, const Deliver& deliver) {
    PendingPuzzle& puzzle = *sample.puzzle;
    if (sample.passes == 0) puzzle.is_done = true;
    if (puzzle.is_done) return;

    const auto start = Clock::now();
    const Difficulty found = rate_sample(sample);
    puzzle.time_spent += sample.time_spent + (Clock::now() - start);
    puzzle.passes += sample.passes;

    if (found.is_within(wanted_)) {
      deliver(puzzle.index, sample.givens, sample.solution);
      puzzle.is_done = reached_rating_ = true;
    } else if (found.status == Status::timeout ||
               (options_.timeout && puzzle.time_spent > *options_.timeout)) {
      puzzle.is_done = true;
    } else if (puzzle.passes >= max_passes_) {
      throw std::runtime_error("could not reach that rating in " + std::to_string(max_passes_) +
                               " tries: widen the range, or change the clues (fewer are harder)");
    }
  }

  /// If clues may be added, that goes on for as long as the sample is too hard.
  Difficulty rate_sample(Sample& sample) {
    std::vector<Orbit> blanks;
    if (may_add_clues(sample.puzzle->passes)) {
      const auto is_blank = [&](const Orbit& orbit) { return sample.givens[orbit[0]] == blank; };
      std::ranges::copy_if(setup_.orbits, std::back_inserter(blanks), is_blank);
      sample.random.shuffle(blanks);
    }
    const Deadline deadline(options_);
    for (;; blanks.pop_back()) {
      const Difficulty found =
          logic_solver_.rate({sample.givens, {}}, sample.solution, deadline, wanted_.highest);
      if (found.rating <= wanted_.highest || blanks.empty()) return found;
      for (const Cell cell : blanks.back()) sample.givens[cell] = sample.solution[cell];
    }
  }

  const GeneratorSetup& setup_;
  const Rules& rules_ = setup_.rules;
  const SolverOptions& options_ = setup_.options.solver;
  RatingRange wanted_;
  ClueRemover& remover_;
  rate::LogicSolver logic_solver_{rules_};

  /// Chosen so that giving up takes seconds. Some ratings occur once in many thousands of classic puzzles.
  int max_passes_ = rules_.classic() ? 200'000 : rules_.size() <= largest_minimal_size ? 20'000 : 200;
  bool reached_rating_ = false;
};

}  // namespace dlx::sudoku

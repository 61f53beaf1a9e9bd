#include "generate/rating_filter.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace dlx::sudoku {
namespace {

constexpr int largest_minimal_size = 9;

/// Enough that giving up takes seconds. Some ratings fit only one classic puzzle in many thousands.
int max_passes_for_rating(const Rules& rules) {
  return rules.classic() ? 200'000 : rules.size() <= largest_minimal_size ? 20'000 : 200;
}

/// How many digs a puzzle may waste before its clues start to go back; nothing if they never do.
/// A large grid is hardly ever easy once it is dug. Nor is a jigsaw or a variant, though a minimal one of the
/// other grades comes within a few digs.
std::optional<int> passes_before_adding_clues(const Rules& rules, const GeneratorOptions& options) {
  if (options.clues) return std::nullopt;
  if (rules.size() > largest_minimal_size) return 0;
  const bool has_only_boxes = rules.box() && !rules.has(Variant::diagonal) && !rules.has(Variant::windoku);
  return has_only_boxes ? std::nullopt : std::optional(20);
}

}  // namespace

RatingFilter::RatingFilter(const Rules& rules, const GeneratorSetup& setup, const GeneratorOptions& options,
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

void RatingFilter::generate(std::uint64_t seed, std::uint64_t first, std::size_t count,
                            const Deliver& deliver) {
  std::vector<PendingPuzzle> pending;
  for (std::size_t next = 0; (next < count || !pending.empty()) && !options_->stop.stop_requested();) {
    // Until one puzzle has shown that the rating is within reach, failing should cost the work of one.
    const std::size_t max_pending = reached_rating_ ? remover_->capacity() : 1;
    for (; next < count && pending.size() < max_pending; ++next) pending.push_back({next});

    // Attempts after the first good one are wasted, so a quest only gets many once it has needed many.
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

void RatingFilter::make_samples() {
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

void RatingFilter::evaluate(std::size_t index, const Deliver& deliver) {
  const Sample& sample = samples_[index];
  PendingPuzzle& puzzle = *sample.puzzle;
  if (sample.passes == 0) puzzle.is_done = true;
  if (puzzle.is_done) return;

  const auto start = Clock::now();
  const bool may_add_clues = passes_before_adding_clues_ && puzzle.passes >= *passes_before_adding_clues_;
  const Difficulty found = rate(givens_[index], solutions_[index], may_add_clues, sample.random);
  puzzle.time_spent += sample.time_spent + (Clock::now() - start);
  puzzle.passes += sample.passes;

  // A lower bound could stand for any higher rating on the scale.
  const bool is_lower_bound = found.technique == Technique::nested_chains;
  const double at_most = is_lower_bound ? logic::to_rating(logic::unbounded) : found.rating;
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

/// With `may_add_clues`, clues go back for as long as the puzzle is too hard.
Difficulty RatingFilter::rate(std::span<Digit> givens, GridView solution, bool may_add_clues, Random random) {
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

}  // namespace dlx::sudoku

// Checks a generator's options, and passes the work to a ClueRemover or a RatingFilter.
#include <algorithm>
#include <dlx/sudoku/generator.hpp>
#include <string>

#include "core/givens.hpp"
#include "core/validate.hpp"
#include "generate/clue_remover.hpp"
#include "generate/rating_filter.hpp"

namespace dlx::sudoku {
namespace {

/// The requested clue counts that a puzzle could have, rising.
std::vector<int> clue_counts(const Rules& rules, const GeneratorOptions& options) {
  require(options.clues || !options.most_clues, "most_clues ends a range: set clues to its start");
  if (!options.clues) return {};
  const int fewest = *options.clues;
  const int most = options.most_clues.value_or(fewest);
  const std::string wanted = std::to_string(fewest) + (most == fewest ? "" : " to " + std::to_string(most));
  const int least = fewest_givens(rules);
  const int cells = static_cast<int>(rules.cells());
  require(fewest <= most, "the range of clues ", wanted, " is backwards: put the lower number first");
  require(most >= least && fewest <= cells, "a puzzle with one solution has from ", least, " to ", cells,
          " clues, not ", wanted);
  OrbitCounts orbit_counts;
  for (const Orbit& orbit : orbits_of(rules.size(), options.symmetry)) orbit_counts.add(orbit);
  std::vector<int> counts;
  for (int clues = std::max(fewest, least); clues <= std::min(most, cells); ++clues) {
    if (orbit_counts.can_total(clues)) counts.push_back(clues);
  }
  require(!counts.empty(), "no pattern of ", wanted, " clues has this symmetry: change either one");
  return counts;
}

}  // namespace

struct Generator::State {
  State(const Rules& rules, const GeneratorOptions& options)
      : setup{rules, options, clue_counts(rules, options)} {
    if (!options.rating) return;
    require(options.rating->lowest <= options.rating->highest,
            "the range of ratings is backwards: put the lower one first");
    require(rate::has_rating_within(*options.rating), "no technique has a rating in that range: widen it");
    filter.emplace(setup, *options.rating, remover);
  }

  GeneratorSetup setup;
  ClueRemover remover{setup};
  std::optional<RatingFilter> filter;
};

Generator::Generator(const Rules& rules, const GeneratorOptions& options)
    : state_(std::make_unique<State>(rules, options)) {}
Generator::Generator(Generator&&) noexcept = default;
Generator& Generator::operator=(Generator&&) noexcept = default;
Generator::~Generator() = default;

void Generator::generate(std::uint64_t first, std::size_t count, Puzzles& puzzles, Answers& answers) {
  State& state = *state_;
  puzzles.exclusions.clear();
  for (Grids* grids : {&puzzles.givens, &answers.solutions}) {
    *grids = Grids(state.setup.cells);
    grids->resize(count);
  }
  answers.outcomes.assign(count, {Status::timeout});

  const auto deliver = [&](std::size_t index, GridView givens, GridView solution) {
    std::ranges::copy(givens, puzzles.givens[index].begin());
    std::ranges::copy(solution, answers.solutions[index].begin());
    answers.outcomes[index] = {Status::unique, 1};
  };
  if (state.filter) return state.filter->generate(first, count, deliver);
  state.remover.generate(
      count, [&](std::size_t index) { return Random(state.setup.seed, first + index); },
      [&](std::size_t index, const PuzzleInProgress& puzzle, Seconds /*time_spent*/) {
        deliver(index, puzzle.givens(), puzzle.solution());
      });
}

}  // namespace dlx::sudoku

#include <algorithm>
#include <atomic>
#include <dlx/batch/cover.hpp>
#include <iterator>

#include "cover/crew.hpp"

namespace dlx::batch {
namespace {

/// Pieces are searched in waves, and each wave must beat the solutions of those before it. A bound that
/// was shared at once would let the threads' timing choose among solutions of equal cost.
std::vector<PricedSolution> cheapest_in_waves(Crew& crew, std::size_t how_many) {
  constexpr std::size_t piece_count = 512;
  constexpr std::size_t widest_wave = 128;
  const std::vector<Subproblem> pieces = crew.pieces(piece_count);
  std::vector<PricedSolution> best;
  for (std::size_t start = 0, end = 0; start < pieces.size(); start = end) {
    end = std::min(start + std::clamp<std::size_t>(start / 2, 1, widest_wave), pieces.size());
    const auto below = best.size() == how_many ? std::optional(best.back().cost) : std::nullopt;
    std::vector<std::vector<PricedSolution>> found(end - start);
    std::atomic<std::size_t> next = start;
    crew.run([&](Solver& solver) {
      for (std::size_t piece = 0; (piece = next++) < end;) {
        crew.tally(solver, [&] { found[piece - start] = solver.cheapest(how_many, pieces[piece], below); });
      }
    });
    for (auto& solutions : found) std::move(solutions.begin(), solutions.end(), std::back_inserter(best));
    std::stable_sort(best.begin(), best.end(), [](const auto& a, const auto& b) { return a.cost < b.cost; });
    best.resize(std::min(best.size(), how_many));
    crew.report_progress(static_cast<double>(end) / static_cast<double>(pieces.size()));
  }
  return best;
}

}  // namespace

ParallelSolver::ParallelSolver(Problem problem, ParallelOptions options)
    : problem_(std::move(problem)), options_(std::move(options)) {
  const auto [index, count] = options_.shard;
  if (index < 1 || index > count || count > Shard::max_count) {
    throw std::invalid_argument("a shard I/N needs 1 <= I <= N <= " + std::to_string(Shard::max_count));
  }
}

std::optional<Solution> ParallelSolver::first() {
  Crew crew(problem_, options_, statistics_);
  std::optional<Solution> found;
  if (options_.shard.count == 1) {
    // One search that learns from all its failures usually beats many that each start afresh.
    crew.run_alone([&](Solver& solver) { found = solver.first(); });
    return found;
  }
  list_in_parallel(crew, [&](SolutionView solution) {
    found.emplace(solution.begin(), solution.end());
    return false;
  });
  return found;
}

std::uint64_t ParallelSolver::for_each(const Solver::Visitor& visit) {
  Crew crew(problem_, options_, statistics_);
  return list_in_parallel(crew, visit);
}

Count ParallelSolver::count(const std::optional<Checkpoint>& checkpoint) {
  Crew crew(problem_, options_, statistics_);
  return count_in_parallel(crew, checkpoint);
}

std::vector<PricedSolution> ParallelSolver::cheapest(std::size_t how_many) {
  Crew crew(problem_, options_, statistics_);
  std::vector<PricedSolution> best;
  if (how_many == 0 || crew.try_alone([&](Solver& solver) { best = solver.cheapest(how_many); })) return best;
  return cheapest_in_waves(crew, how_many);
}

}  // namespace dlx::batch

#include <dlx/batch/cover.hpp>
#include <stdexcept>
#include <string>

#include "parallel/cover/searches.hpp"

namespace dlx::batch {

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

Count ParallelSolver::count() {
  Crew crew(problem_, options_, statistics_);
  return count_in_parallel(crew);
}

std::vector<PricedSolution> ParallelSolver::cheapest(std::size_t how_many) {
  Crew crew(problem_, options_, statistics_);
  return cheapest_in_parallel(crew, how_many);
}

std::vector<Solution> ParallelSolver::sample(std::size_t how_many, std::uint64_t seed) {
  if (options_.shard.count > 1) throw std::invalid_argument("a shard cannot be sampled");
  Crew crew(problem_, options_, statistics_);
  std::vector<Solution> samples;
  crew.run_alone([&](Solver& solver) { samples = solver.sample(how_many, seed); });
  return samples;
}

}  // namespace dlx::batch

// The members of ParallelSolver that have no file of their own.
#include <algorithm>
#include <dlx/batch/cover.hpp>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include "parallel/cover/solver_pool.hpp"

namespace dlx::batch {
namespace {

void require_all_solutions(const ParallelOptions& options, const std::string& goal) {
  if (options.shard.count > 1) {
    throw std::invalid_argument(goal + " needs the whole problem, so it cannot be done in shards");
  }
  if (options.up_to_symmetry) throw std::invalid_argument(goal + " cannot be done up to symmetry");
}

}  // namespace

ParallelSolver::ParallelSolver(Problem problem, ParallelOptions options)
    : problem_(std::move(problem)), options_(std::move(options)) {
  const auto [index, count] = options_.shard;
  if (index < 1 || index > count || count > Shard::max_count) {
    throw std::invalid_argument("there is no such shard: in I/N, I must be from 1 to N, and N at most " +
                                std::to_string(Shard::max_count));
  }
  if (!options_.up_to_symmetry) return;
  if (!options_.solver.sums.empty()) {
    throw std::invalid_argument("the symmetries of a problem with sum constraints cannot be found");
  }
  // Symmetries are those of a whole problem, so it must include the restriction.
  const Subproblem part = std::exchange(options_.part, {});
  if (part.forced.empty() && part.excluded.empty()) return;
  problem_ = restricted(problem_, part);
  for (const std::set<Option>& kept : {std::set(part.forced.begin(), part.forced.end()),
                                       std::set(part.excluded.begin(), part.excluded.end())}) {
    std::erase_if(options_.symmetries, [&](const std::vector<Option>& images) {
      return !std::ranges::all_of(kept, [&](Option option) { return kept.contains(images.at(option)); });
    });
  }
}

std::optional<Solution> ParallelSolver::first() {
  std::optional<Solution> found;
  if (options_.shard.count == 1) {
    SolverPool pool(problem_, options_, statistics_);
    // One search that learns from all its failures usually beats many that each start afresh.
    pool.run_on_one_thread([&](Solver& solver) { found = solver.first(pool.part()); });
    return found;
  }
  for_each([&](SolutionView solution) {
    found.emplace(solution.begin(), solution.end());
    return false;
  });
  return found;
}

std::vector<Solution> ParallelSolver::sample(std::size_t how_many, std::uint64_t seed) {
  require_all_solutions(options_, "sampling");
  SolverPool pool(problem_, options_, statistics_);
  std::vector<Solution> samples;
  pool.run_on_one_thread([&](Solver& solver) { samples = solver.sample(how_many, seed, pool.part()); });
  return samples;
}

Usage ParallelSolver::usage() {
  require_all_solutions(options_, "finding the usage of options");
  SolverPool pool(problem_, options_, statistics_);
  Usage usage;
  pool.run_on_one_thread([&](Solver& solver) { usage = solver.usage(pool.part()); });
  return usage;
}

}  // namespace dlx::batch

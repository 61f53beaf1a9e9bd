// Chooses the method for each goal of a ParallelSolver. Up to symmetry, that depends on the size of the
// group.
#include <algorithm>
#include <dlx/batch/cover.hpp>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include "parallel/cover/count.hpp"
#include "parallel/cover/list.hpp"
#include "symmetry/isomorph_rejection.hpp"
#include "symmetry/small_group.hpp"

namespace dlx::batch {
namespace {

void require_all_solutions(const ParallelOptions& options, const std::string& goal) {
  if (options.shard.count > 1) {
    throw std::invalid_argument(goal + " needs the whole problem, so it cannot be done in shards");
  }
  if (options.up_to_symmetry) throw std::invalid_argument(goal + " cannot be done up to symmetry");
}

/// Isomorph rejection must see every earlier class, so the first shard does it all.
std::uint64_t list_classes(SolverPool& pool, const SmallGroup& group, const Solver::Visitor& visit) {
  std::uint64_t classes = 0;
  const Solver::Visitor count_and_visit = [&](SolutionView solution) {
    ++classes;
    return visit(solution);
  };
  try {
    if (group.is_listed()) {
      const Problem problem = group.problem_of_representatives();
      SolverPool smaller(pool, problem, pool.options().shard, pool.threads());
      ParallelListing(smaller, count_and_visit, std::bind_front(&SmallGroup::is_representative, &group))
          .run();
    } else if (pool.options().shard.index == 1) {
      list_without_isomorphs(pool, count_and_visit);
    }
  } catch (const Interrupted& interrupted) {
    throw Interrupted(interrupted.cause(), CountProgress{classes});
  }
  return classes;
}

}  // namespace

Count count_solutions_or_classes(SolverPool& pool, CountStorage storage, Count& symmetries) {
  if (!pool.options().up_to_symmetry) return count_in_parallel(pool, std::move(storage));
  const SmallGroup group(pool.problem(), pool.options().symmetries, pool.limits());
  symmetries = group.size();
  const Shard shard = pool.options().shard;
  if (storage.save && (shard.count > 1 || !group.is_listed())) {
    throw std::invalid_argument(std::string("a count up to symmetry cannot use a checkpoint ") +
                                (shard.count > 1 ? "in a shard" : "with so many symmetries"));
  }
  if (!group.is_listed()) return list_classes(pool, group, [](SolutionView) { return true; });
  // Burnside's lemma divides the whole count. A shard's part of that is no whole number, so the first does it
  // all.
  if (shard.index > 1) return 0;
  SolverPool whole(pool, pool.problem(), Shard(), pool.threads());
  try {
    return group.count_classes(count_in_parallel(whole, std::move(storage)), [&](const Problem& fixed) {
      return count_related(pool, fixed, pool.threads());
    });
  } catch (const Interrupted& interrupted) {
    throw Interrupted(interrupted.cause(), CountProgress{0, interrupted.progress().fraction});
  }
}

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
  problem_ = restricted(problem_, part);
  for (const std::set<Option>& kept : {std::set(part.forced.begin(), part.forced.end()),
                                       std::set(part.excluded.begin(), part.excluded.end())}) {
    std::erase_if(options_.symmetries, [&](const std::vector<Option>& images) {
      return !std::ranges::all_of(kept, [&](Option option) { return kept.contains(images.at(option)); });
    });
  }
}

Count ParallelSolver::count() {
  SolverPool pool(problem_, options_, statistics_);
  return count_solutions_or_classes(pool, {}, symmetries_);
}

std::uint64_t ParallelSolver::for_each(const Solver::Visitor& visit) {
  SolverPool pool(problem_, options_, statistics_);
  if (!options_.up_to_symmetry) return ParallelListing(pool, visit, [](SolutionView) { return true; }).run();
  const SmallGroup group(problem_, options_.symmetries, pool.limits());
  symmetries_ = group.size();
  return list_classes(pool, group, visit);
}

std::optional<Solution> ParallelSolver::first() {
  if (options_.shard.count == 1) {
    SolverPool pool(problem_, options_, statistics_);
    // One search that learns from all its failures usually beats many that each start afresh.
    return pool.run_on_one_thread([&](Solver& solver) { return solver.first(pool.part()); });
  }
  std::optional<Solution> found;
  for_each([&](SolutionView solution) {
    found.emplace(solution.begin(), solution.end());
    return false;
  });
  return found;
}

std::vector<Solution> ParallelSolver::sample(std::size_t how_many, std::uint64_t seed) {
  require_all_solutions(options_, "sampling");
  SolverPool pool(problem_, options_, statistics_);
  return pool.run_on_one_thread([&](Solver& solver) { return solver.sample(how_many, seed, pool.part()); });
}

Usage ParallelSolver::usage() {
  require_all_solutions(options_, "finding the usage of options");
  SolverPool pool(problem_, options_, statistics_);
  return pool.run_on_one_thread([&](Solver& solver) { return solver.usage(pool.part()); });
}

}  // namespace dlx::batch

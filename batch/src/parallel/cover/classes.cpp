// Counts and lists solutions up to symmetry, by the method that suits the size of the group.
#include <stdexcept>

#include "parallel/cover/count.hpp"
#include "parallel/cover/list.hpp"
#include "symmetry/isomorph_rejection.hpp"
#include "symmetry/small_group.hpp"

namespace dlx::batch {
namespace {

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
      list_in_parallel(smaller, count_and_visit,
                       [&](SolutionView solution) { return group.is_representative(solution); });
    } else if (pool.options().shard.index == 1) {
      IsomorphRejection(pool, count_and_visit).run();
    }
  } catch (const Interrupted& interrupted) {
    throw Interrupted(interrupted.cause(), CountProgress{classes});
  }
  return classes;
}

Count count_classes(SolverPool& pool, const SmallGroup& group, CountStorage storage) {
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

}  // namespace

Count count_solutions_or_classes(SolverPool& pool, CountStorage storage, Count& symmetries) {
  if (!pool.options().up_to_symmetry) return count_in_parallel(pool, std::move(storage));
  const SmallGroup group(pool.problem(), pool.options().symmetries, pool.limits());
  symmetries = group.size();
  return count_classes(pool, group, std::move(storage));
}

std::uint64_t ParallelSolver::for_each(const Solver::Visitor& visit) {
  SolverPool pool(problem_, options_, statistics_);
  if (!options_.up_to_symmetry) return list_in_parallel(pool, visit, [](SolutionView) { return true; });
  const SmallGroup group(problem_, options_.symmetries, pool.limits());
  symmetries_ = group.size();
  return list_classes(pool, group, visit);
}

}  // namespace dlx::batch

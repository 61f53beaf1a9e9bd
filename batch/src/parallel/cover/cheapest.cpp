// Finds the cheapest solutions: on one thread while the lower bound is strong, and otherwise by searching
// subproblems in parallel.
#include <algorithm>
#include <atomic>
#include <iterator>
#include <tuple>

#include "parallel/cover/solver_pool.hpp"

namespace dlx::batch {
namespace {

/// Drops duplicates too: a subproblem may find a solution that the search on one thread had found.
void keep_cheapest(std::size_t how_many, std::vector<PricedSolution>& solutions) {
  const auto key = [](const PricedSolution& solution) { return std::tie(solution.cost, solution.options); };
  std::ranges::sort(solutions, std::less(), key);
  const auto same = [](const PricedSolution& a, const PricedSolution& b) { return a.options == b.options; };
  solutions.erase(std::unique(solutions.begin(), solutions.end(), same), solutions.end());
  solutions.resize(std::min(solutions.size(), how_many));
}

/// Adds each subproblem's cheapest solutions to `best`, even if it is interrupted.
void search_round(SolverPool& pool, std::span<const Subproblem> subproblems, std::size_t how_many,
                  std::vector<PricedSolution>& best) {
  const auto below = best.size() == how_many ? std::optional(best.back().cost) : std::nullopt;
  std::mutex mutex;
  const auto add = [&](std::vector<PricedSolution> found) {
    const std::lock_guard lock(mutex);
    std::ranges::move(found, std::back_inserter(best));
  };
  std::atomic<std::size_t> next = 0;
  pool.run([&](Solver& solver) {
    for (std::size_t index = 0; (index = next++) < subproblems.size();) {
      try {
        add(pool.call_solver(solver, [&] { return solver.cheapest(how_many, subproblems[index], below); }));
      } catch (const Interrupted& interrupted) {
        add(interrupted.best());
        throw;
      }
    }
  });
}

/// Each round must beat the solutions of the earlier rounds. Threads share costs only between rounds, since
/// otherwise their timing would choose among solutions of equal cost. No solution outside `best` costs less
/// than `bound`.
std::vector<PricedSolution> search_in_rounds(SolverPool& pool, std::size_t how_many,
                                             std::vector<PricedSolution> best, const Count& bound) {
  constexpr std::size_t subproblem_count = 512;
  constexpr std::size_t max_round_size = 128;
  try {
    const std::vector<Subproblem> subproblems = pool.split_shard(subproblem_count);
    for (std::size_t start = 0, end = 0; start < subproblems.size(); start = end) {
      end = std::min(start + std::clamp<std::size_t>(start / 2, 1, max_round_size), subproblems.size());
      search_round(pool, std::span(subproblems).subspan(start, end - start), how_many, best);
      keep_cheapest(how_many, best);
      pool.report_progress(static_cast<double>(end) / static_cast<double>(subproblems.size()));
      if (!pool.options().on_standing) continue;
      pool.options().on_standing(best.empty()
                                     ? Standing{{}, bound, true}
                                     : Standing{best.front().cost, std::min(bound, best.front().cost), true});
    }
    return best;
  } catch (const Interrupted& interrupted) {
    keep_cheapest(how_many, best);
    throw Interrupted(interrupted.cause(), std::move(best), bound);
  }
}

}  // namespace

/// While the bound is strong, splitting would be slower: each subproblem would have to compute it again, and
/// would branch worse.
std::vector<PricedSolution> ParallelSolver::cheapest(std::size_t how_many) {
  SolverPool pool(problem_, options_, statistics_);
  if (how_many == 0) return {};
  if (options_.shard.count > 1) return search_in_rounds(pool, how_many, {}, 0);
  bool weak = false;
  const auto watch = [&](const Standing& standing) {
    if (options_.on_standing) options_.on_standing(standing);
    weak = standing.bound_is_weak;
    return !weak;
  };
  try {
    return pool.run_on_one_thread(
        [&](Solver& solver) { return solver.cheapest(how_many, pool.part(), {}, watch); });
  } catch (const Interrupted& interrupted) {
    if (!weak) throw;
    return search_in_rounds(pool, how_many, interrupted.best(), interrupted.bound());
  }
}

}  // namespace dlx::batch

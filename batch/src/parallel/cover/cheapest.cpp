// Finds the cheapest solutions: on one thread while the lower bound is strong, and otherwise by searching
// subproblems in parallel.
#include <algorithm>
#include <atomic>
#include <iterator>
#include <tuple>

#include "parallel/cover/solver_pool.hpp"

namespace dlx::batch {
namespace {

class CheapestSearch {
 public:
  CheapestSearch(SolverPool& pool, std::size_t how_many) : pool_(pool), how_many_(how_many) {}

  std::vector<PricedSolution> run() {
    try {
      if (pool_.options().shard.count > 1 || !search_on_one_thread()) search_in_rounds();
    } catch (const Interrupted& interrupted) {
      merge_round();
      throw Interrupted(interrupted.cause(), std::move(best_), bound_);
    }
    return std::move(best_);
  }

 private:
  /// Returns false if it gave up because the bound is weak. While the bound is strong, splitting would be
  /// slower: each subproblem would have to compute it again, and would branch worse.
  bool search_on_one_thread() {
    bool weak = false;
    const auto watch = [&](const Standing& standing) {
      report(standing);
      weak = standing.bound_is_weak;
      return !weak;
    };
    try {
      pool_.run_on_one_thread(
          [&](Solver& solver) { best_ = solver.cheapest(how_many_, pool_.part(), {}, watch); });
      return true;
    } catch (const Interrupted& interrupted) {
      best_ = interrupted.best();
      bound_ = interrupted.bound();
      if (!weak) throw;
      return false;
    }
  }

  /// Each round must beat the solutions of the earlier rounds. Threads share costs only between rounds, since
  /// otherwise their timing would choose among solutions of equal cost.
  void search_in_rounds() {
    constexpr std::size_t subproblem_count = 512;
    constexpr std::size_t max_round_size = 128;
    const std::vector<Subproblem> subproblems = pool_.split_shard(subproblem_count);
    for (std::size_t start = 0, end = 0; start < subproblems.size(); start = end) {
      end = std::min(start + std::clamp<std::size_t>(start / 2, 1, max_round_size), subproblems.size());
      search_round(std::span(subproblems).subspan(start, end - start));
      pool_.report_progress(static_cast<double>(end) / static_cast<double>(subproblems.size()));
      report(best_.empty() ? Standing{{}, bound_, true}
                           : Standing{best_.front().cost, std::min(bound_, best_.front().cost), true});
    }
  }

  void search_round(std::span<const Subproblem> subproblems) {
    const auto below = best_.size() == how_many_ ? std::optional(best_.back().cost) : std::nullopt;
    round_.resize(subproblems.size());
    std::atomic<std::size_t> next = 0;
    pool_.run([&](Solver& solver) {
      for (std::size_t index = 0; (index = next++) < subproblems.size();) {
        try {
          pool_.call_solver(solver, pool_.limits(),
                            [&] { round_[index] = solver.cheapest(how_many_, subproblems[index], below); });
        } catch (const Interrupted& interrupted) {
          round_[index] = interrupted.best();
          throw;
        }
      }
    });
    merge_round();
  }

  /// Drops duplicates: a subproblem may find a solution that the search on one thread had found.
  void merge_round() {
    const auto key = [](const PricedSolution& solution) { return std::tie(solution.cost, solution.options); };
    for (auto& solutions : round_) std::ranges::move(solutions, std::back_inserter(best_));
    round_.clear();
    std::ranges::sort(best_, std::less(), key);
    const auto same = [](const PricedSolution& a, const PricedSolution& b) { return a.options == b.options; };
    best_.erase(std::unique(best_.begin(), best_.end(), same), best_.end());
    best_.resize(std::min(best_.size(), how_many_));
  }

  void report(const Standing& standing) const {
    if (pool_.options().on_standing) pool_.options().on_standing(standing);
  }

  SolverPool& pool_;
  std::size_t how_many_;
  std::vector<PricedSolution> best_;
  Count bound_;                                     ///< No other solution costs less.
  std::vector<std::vector<PricedSolution>> round_;  ///< What each subproblem of this round found.
};

}  // namespace

std::vector<PricedSolution> ParallelSolver::cheapest(std::size_t how_many) {
  SolverPool pool(problem_, options_, statistics_);
  return how_many == 0 ? std::vector<PricedSolution>() : CheapestSearch(pool, how_many).run();
}

}  // namespace dlx::batch

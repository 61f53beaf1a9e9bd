// Lists one solution from each class, under a group that is too large to list.
#pragma once

#include <dlx/detail/counting.hpp>
#include <set>
#include <stdexcept>

#include "parallel/cover/solver_pool.hpp"
#include "symmetry/option_sets.hpp"
#include "symmetry/problem_graph.hpp"

namespace dlx::batch {

/// Extends partial solutions by one option from each orbit of their own symmetries, and drops any that is
/// equivalent to an earlier one. Where no symmetry is left, it lists the solutions, and drops those likewise.
/// See Kaski and Östergård, Classification Algorithms for Codes and Designs (2006).
class IsomorphRejection {
 public:
  IsomorphRejection(SolverPool& pool, const Solver::Visitor& visit)
      : pool_(pool), visit_(visit), graph_(pool.problem()), solver_(pool.problem(), pool.options().solver) {}

  void run() {
    std::vector<Solution> pending{{}};
    while (!pending.empty() && wants_more_) {
      const Solution partial = std::move(pending.back());
      pending.pop_back();
      solver_.set_limits(pool_.limits());
      const auto residual = detail::Counting::residual(solver_, {partial}, 4);
      if (!residual) continue;
      const ProblemGraph::Group group = group_of(partial);
      if (!is_new(group, partials_)) continue;
      if (!is_worth_extending(*residual, group)) {
        list_solutions({partial});
        continue;
      }
      std::vector<Option> next = options_of_best_item(*residual, group);
      if (next.empty()) {  // No item needs more, so this is a solution, and any option may be added to it.
        list_solutions({partial, residual->options});
        next = one_of_each_orbit(residual->options, group.orbits);
      }
      for (; !next.empty(); next.pop_back()) pending.emplace_back(partial).push_back(next.back());
    }
  }

 private:
  ProblemGraph::Group group_of(SolutionView options) {
    return graph_.require_group({options, true}, pool_.limits());
  }

  bool is_new(const ProblemGraph::Group& group, std::set<Fingerprint>& seen) {
    constexpr std::size_t bytes_each = 64;
    const std::size_t max_bytes = std::max(pool_.options().solver.memo_bytes, SolverOptions().memo_bytes);
    if (partials_.size() + solutions_.size() > max_bytes / bytes_each) {
      throw std::length_error("there are too many classes to remember: allow more memory");
    }
    return seen.insert(group.fingerprint).second;
  }

  static bool is_worth_extending(const detail::Residual& residual, const ProblemGraph::Group& group) {
    constexpr double few_nodes = 20;
    return residual.nodes >= few_nodes &&
           one_of_each_orbit(residual.options, group.orbits).size() < residual.options.size();
  }

  /// Each solution is equivalent to one with one of these options. There are none if no item needs an option.
  static std::vector<Option> options_of_best_item(const detail::Residual& residual,
                                                  const ProblemGraph::Group& group) {
    std::vector<Option> best;
    std::pair<std::size_t, std::ptrdiff_t> best_score;
    std::vector<std::vector<Option>> options_of = options_by_item(residual.problem);
    for (Item item = 0; item < options_of.size(); ++item) {
      if (residual.problem.multiplicity(item).min == 0) continue;
      for (Option& option : options_of[item]) option = residual.options[option];
      std::vector<Option> orbits = one_of_each_orbit(options_of[item], group.orbits);
      // The fewest orbits, and of those the largest, which use the most of the group.
      const std::pair score(orbits.size(), -std::ssize(options_of[item]));
      if (!best.empty() && score >= best_score) continue;
      best = std::move(orbits);
      best_score = score;
    }
    return best;
  }

  void list_solutions(const Subproblem& part) {
    const auto offer = [&](SolutionView solution) {
      return wants_more_ = !is_new(group_of(solution), solutions_) || visit_(solution);
    };
    pool_.call_solver(solver_, pool_.limits(), [&] { solver_.for_each(offer, part); });
  }

  SolverPool& pool_;
  const Solver::Visitor& visit_;
  ProblemGraph graph_;
  Solver solver_;
  std::set<Fingerprint> partials_;
  std::set<Fingerprint> solutions_;
  bool wants_more_ = true;
};

}  // namespace dlx::batch

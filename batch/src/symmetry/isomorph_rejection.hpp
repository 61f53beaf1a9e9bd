// Lists one solution from each class, under a group that is too large to list.
#pragma once

#include <dlx/detail/counting.hpp>
#include <set>
#include <stdexcept>

#include "parallel/cover/solver_pool.hpp"
#include "symmetry/option_sets.hpp"
#include "symmetry/problem_graph.hpp"

namespace dlx::batch {

/// Each solution is equivalent to one with one of these options. There are none if no item needs an option.
inline std::vector<Option> options_of_best_item(const detail::Residual& residual,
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

/// Extends partial solutions by one option from each orbit of their own symmetries, and drops any that is
/// equivalent to an earlier one. Where no symmetry is left, it lists the solutions, and drops those likewise.
/// See Kaski and Östergård, Classification Algorithms for Codes and Designs (2006).
inline void list_without_isomorphs(SolverPool& pool, const Solver::Visitor& visit) {
  constexpr double few_nodes = 20;
  constexpr std::size_t bytes_each = 64;
  const std::size_t max_bytes = std::max(pool.options().solver.memo_bytes, SolverOptions().memo_bytes);
  const ProblemGraph graph(pool.problem());
  Solver solver(pool.problem(), pool.options().solver);
  std::set<Fingerprint> partials;
  std::set<Fingerprint> solutions;
  bool wants_more = true;

  const auto group_of = [&](SolutionView options) {
    return graph.require_group({options, true}, pool.limits());
  };
  const auto is_new = [&](const ProblemGraph::Group& group, std::set<Fingerprint>& seen) {
    if (partials.size() + solutions.size() > max_bytes / bytes_each) {
      throw std::length_error("there are too many classes to remember: allow more memory");
    }
    return seen.insert(group.fingerprint).second;
  };
  const auto offer = [&](SolutionView solution) {
    return wants_more = !is_new(group_of(solution), solutions) || visit(solution);
  };

  std::vector<Solution> pending{{}};
  while (!pending.empty() && wants_more) {
    const Solution partial = std::move(pending.back());
    pending.pop_back();
    solver.set_limits(pool.limits());
    const auto residual = detail::Counting::residual(solver, {partial}, 4);
    if (!residual) continue;
    const ProblemGraph::Group group = group_of(partial);
    if (!is_new(group, partials)) continue;
    if (residual->nodes < few_nodes ||
        one_of_each_orbit(residual->options, group.orbits).size() == residual->options.size()) {
      pool.call_solver(solver, [&] { return solver.for_each(offer, {partial}); });
      continue;
    }
    std::vector<Option> next = options_of_best_item(*residual, group);
    if (next.empty()) {  // No item needs more, so this is a solution, and any option may be added to it.
      pool.call_solver(solver, [&] { return solver.for_each(offer, {partial, residual->options}); });
      next = one_of_each_orbit(residual->options, group.orbits);
    }
    for (; !next.empty(); next.pop_back()) pending.emplace_back(partial).push_back(next.back());
  }
}

}  // namespace dlx::batch

// Seeded random problems, and answers to them that do not rely on the library's searches.
#pragma once

#include <dlx/dlx.hpp>
#include <random>
#include <string>
#include <vector>

namespace dlx::test {

inline constexpr Search every_search[] = {Search::automatic, Search::links, Search::sparse, Search::bitsets,
                                          Search::masks};

/// Every search, but without `masks` for a problem beyond its documented limits.
std::vector<Search> searches_for(const Problem& problem);

/// Mixes secondary items, colours, multiplicities and costs, each in about half of the problems.
/// It has up to `items` primary items and `options` options.
Problem random_problem(std::mt19937& random, unsigned items, unsigned options);

/// The options lie along a random tree of items, or else along a line, and come in a random order. Each is
/// short, so the problem is narrow. It has the same mix of features.
Problem random_narrow_problem(std::mt19937& random, unsigned items, unsigned options);

/// The same options, but some primary items must never be covered, and some have no upper bound.
Problem with_open_and_closed_items(std::mt19937& random, const Problem& problem);

/// Up to two forced options and two excluded ones.
Subproblem random_subproblem(std::mt19937& random, const Problem& problem);

/// By the definition.
bool is_solution(const Problem& problem, const Subproblem& part, const Solution& options);

/// Tries every set of options. Sorted.
std::vector<Solution> brute_force(const Problem& problem, const Subproblem& part = {});

/// For each option, how many of the solutions have it.
std::vector<Count> usage_in(const Problem& problem, const std::vector<Solution>& solutions);

/// Whether every sample is one of `all`, and they pass Pearson's test for uniformity at five standard
/// deviations.
bool is_uniform(const std::vector<Solution>& samples, const std::vector<Solution>& all);

/// Whether `best` holds different members of the sorted `all`, with their true costs, and none is beaten.
bool are_cheapest(const Problem& problem, const std::vector<PricedSolution>& best,
                  const std::vector<Solution>& all, std::size_t how_many);

/// One more pigeon than holes: there is no solution, and the search is exponential. Colours hide that from
/// proofs.
Problem pigeons(Item holes);

/// The problems side by side, with no item in common, and their options interleaved.
Problem side_by_side(const std::vector<Problem>& problems);

/// One item has two options. The first leads to pigeons with a hole too few, and the second to `solutions`.
Problem trap_before(Option solutions, Item holes);

/// In the DLX format, with '/' for a line end.
ParsedProblem parse(std::string text);
std::string to_text(const Problem& problem);

/// In the solver's order.
template <class AnySolver, class... Part>
std::vector<Solution> solutions_of(AnySolver&& solver, const Part&... part) {
  std::vector<Solution> found;
  const auto keep = [&](SolutionView options) {
    found.emplace_back(options.begin(), options.end());
    return true;
  };
  solver.for_each(keep, part...);
  return found;
}

std::vector<Solution> sorted(std::vector<Solution> solutions);

}  // namespace dlx::test

// Searches for exact covers. A solver serves one thread at a time; make one for each.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <dlx/count.hpp>
#include <dlx/problem.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <vector>

namespace dlx {

/// Option numbers, rising.
using Solution = std::vector<Option>;
using SolutionView = std::span<const Option>;

struct PricedSolution {
  Count cost;
  Solution options;
};

/// The solutions that have every `forced` option and no `excluded` one. Forced options that
/// conflict leave no solution; an unknown option makes the search throw std::invalid_argument.
struct Subproblem {
  std::vector<Option> forced{};
  std::vector<Option> excluded{};
};

/// The structure that a search runs on. All find the same solutions, each in its own order.
enum class Search {
  automatic,  ///< `sparse` or `bitsets`, whichever suits each part of the search.
  links,      ///< Plain dancing links.
  sparse,     ///< Counters, and a preference for items that have caused failures.
  bitsets,    ///< Bitsets, as soon as what is left of the problem fits in 64 MiB of them.
};

struct SolverOptions {
  Search search = Search::automatic;
  std::optional<std::chrono::duration<double>> timeout{};  ///< For each call.
  std::stop_token stop{};
  std::optional<std::uint64_t> max_guesses{};  ///< For each call; a limit that no machine's speed affects.
  std::size_t memo_bytes = 256 << 20;          ///< The most that `count` may remember; 0 for no memo.
};

/// Thrown when a limit is reached or a stop is requested. The solver can be used again.
class Interrupted : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Work, in units that do not depend on the machine.
struct Statistics {
  std::uint64_t nodes = 0;      ///< Options tried, apart from those that the subproblem forces.
  std::uint64_t guesses = 0;    ///< Options tried while an alternative remained.
  std::uint64_t memo_hits = 0;  ///< Subtrees whose count was remembered.

  Statistics& operator+=(const Statistics& other);
};

/// What visiting every solution would come to.
struct Estimate {
  struct Figure {
    double mean = 0;
    double error = 0;  ///< The standard error of the mean.
  };
  Figure nodes;
  Figure solutions;
};

/// No call's result depends on the calls before it, though its work may.
class Solver {
 public:
  /// Returns whether to go on. The view lasts until it returns. It must not call this solver.
  using Visitor = std::function<bool(SolutionView)>;

  explicit Solver(const Problem& problem, const SolverOptions& options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  [[nodiscard]] std::optional<Solution> first(const Subproblem& part = {});

  /// Shows each solution to `visit` until it returns false. Returns how many it showed.
  std::uint64_t for_each(const Visitor& visit, const Subproblem& part = {});

  [[nodiscard]] Count count(const Subproblem& part = {});

  /// The number of solutions, or `limit` if that is less.
  [[nodiscard]] std::uint64_t count_up_to(std::uint64_t limit, const Subproblem& part = {});

  /// Up to `how_many` solutions, cheapest first, of those that cost less than `below` if it is given.
  [[nodiscard]] std::vector<PricedSolution> cheapest(std::size_t how_many, const Subproblem& part = {},
                                                     const std::optional<Count>& below = {});

  /// Knuth's estimate, from random paths down the search tree. The same call gives the same figures.
  [[nodiscard]] Estimate estimate(std::size_t probes = 2000, const Subproblem& part = {});

  /// Divides the solutions among disjoint subproblems of similar size: usually a few more than `pieces`,
  /// and fewer if the search is small. The result is the same on every machine and for every `Search`.
  [[nodiscard]] std::vector<Subproblem> split(std::size_t pieces, const Subproblem& part = {});

  /// Of the latest call. `count` keeps what it learns, so its work does depend on earlier calls.
  [[nodiscard]] const Statistics& statistics() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx

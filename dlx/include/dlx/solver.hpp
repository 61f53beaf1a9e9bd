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
  automatic,  ///< `sparse` or `bitsets`, whichever suits each part of the search; with sums, masks.
  links,      ///< Plain dancing links.
  sparse,     ///< Counters, and a preference for items that have caused failures.
  bitsets,    ///< Bitsets, as soon as what is left of the problem fits in 64 MiB of them.
  masks,      ///< Deduces more at each node. Primary items must be covered once, and have at most 64 options.
};

/// Keeps the solutions in which the values of the `added` items, less those of the `subtracted`, make
/// `total`. An item's value is 0 if its first option covers it, 1 if its second does, and so on. It must be
/// primary, with at most 32 options, and counts as often as it is listed.
struct Sum {
  std::vector<Item> added;
  std::vector<Item> subtracted{};
  std::int64_t total = 0;
};

struct SolverOptions {
  Search search = Search::automatic;
  std::optional<std::chrono::duration<double>> timeout{};  ///< For each call.
  std::stop_token stop{};
  std::optional<std::uint64_t> max_guesses{};  ///< For each call; a limit that no machine's speed affects.
  std::size_t memo_bytes = 256 << 20;          ///< The most that `count` may remember; 0 for no memo.
  std::vector<Sum> sums{};                     ///< With any, the search must be `automatic` or `masks`.
};

/// What may cut a call short. Each call has the whole of the time and of the guesses.
struct Limits {
  std::optional<std::chrono::duration<double>> timeout{};
  std::stop_token stop{};
  std::optional<std::uint64_t> max_guesses{};  ///< A search that needs just this many still ends.
};

/// Thrown when a limit is reached or a stop is requested. The solver can be used again.
class Interrupted : public std::runtime_error {
 public:
  enum class Cause { stop, timeout, guesses };

  using std::runtime_error::runtime_error;
  explicit Interrupted(Cause cause, std::vector<PricedSolution> best = {}, Count bound = 0);

  [[nodiscard]] Cause cause() const { return cause_; }

  /// What `cheapest` had in hand, cheapest first. There may be cheaper solutions.
  [[nodiscard]] std::vector<PricedSolution> best() const;

  /// No solution but those costs less.
  [[nodiscard]] Count bound() const;

 private:
  struct InHand;

  Cause cause_ = Cause::stop;
  std::shared_ptr<const InHand> in_hand_;  // Copying an exception must not throw.
};

/// Where a search for the cheapest solutions stands.
struct Standing {
  std::optional<Count> best{};  ///< The least cost found.
  Count bound;                  ///< No solution costs less.
  bool bound_is_weak = false;   ///< A hint that `split` would serve the search, which now tries options.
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
    double error = 0;  ///< The standard error of the mean; infinite if no random path met what is counted.
  };
  Figure nodes;
  Figure solutions;
};

/// No call's result depends on the calls before it, though its work may.
class Solver {
 public:
  /// Returns whether to go on. The view lasts until it returns. It must not call this solver.
  using Visitor = std::function<bool(SolutionView)>;

  /// Called every few milliseconds. Returning false is a request to stop. It must not call this solver.
  using Watcher = std::function<bool(const Standing&)>;

  /// Throws std::invalid_argument if the search cannot serve the problem and its sums.
  explicit Solver(const Problem& problem, const SolverOptions& options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// Replaces all three limits, from the next call on. It costs next to nothing, so each call can have its
  /// own.
  void set_limits(const Limits& limits);

  [[nodiscard]] std::optional<Solution> first(const Subproblem& part = {});

  /// Shows each solution to `visit` until it returns false. Returns how many it showed.
  std::uint64_t for_each(const Visitor& visit, const Subproblem& part = {});

  [[nodiscard]] Count count(const Subproblem& part = {});

  /// The number of solutions, or `limit` if that is less.
  [[nodiscard]] std::uint64_t count_up_to(std::uint64_t limit, const Subproblem& part = {});

  /// Up to `how_many` solutions, cheapest first, of those that cost less than `below` if it is given.
  [[nodiscard]] std::vector<PricedSolution> cheapest(std::size_t how_many, const Subproblem& part = {},
                                                     const std::optional<Count>& below = {},
                                                     const Watcher& watch = {});

  /// Independent, uniform draws; none if there is no solution. It takes a few times as long as `count`.
  /// A seed gives the same draws for every `Search`. Throws std::length_error if they would exceed 2 GiB.
  [[nodiscard]] std::vector<Solution> sample(std::size_t how_many, std::uint64_t seed,
                                             const Subproblem& part = {});

  /// Knuth's estimate, from random paths down the search tree. The same call gives the same figures.
  [[nodiscard]] Estimate estimate(std::size_t probes = 2000, const Subproblem& part = {});

  /// Divides the solutions among disjoint subproblems of similar size: usually a few more than `pieces`,
  /// and fewer if the search is small. The result is the same on every machine and for every `Search`.
  [[nodiscard]] std::vector<Subproblem> split(std::size_t pieces, const Subproblem& part = {});

  /// Divides the problem into at most `most` independent ones, whose counts multiply to its count.
  /// Gives the problem itself if it does not divide, or if there are sums, which are no part of it.
  /// `count` does this unasked, unless it has no memo.
  [[nodiscard]] std::vector<Problem> factor(std::size_t most);

  /// Of the latest call. `count` keeps what it learns, so its work does depend on earlier calls.
  [[nodiscard]] const Statistics& statistics() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx

// Searches for exact covers. Only one thread may use a solver at a time, so make one for each thread.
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

/// The numbers of the chosen options, in increasing order.
using Solution = std::vector<Option>;
using SolutionView = std::span<const Option>;

struct PricedSolution {
  Count cost;
  Solution options;
};

/// Restricts a search to the solutions that have every `forced` option and no `excluded` one. If forced
/// options conflict, there is no solution. An unknown option makes the search throw std::invalid_argument.
struct Subproblem {
  std::vector<Option> forced{};
  std::vector<Option> excluded{};

  [[nodiscard]] bool empty() const { return forced.empty() && excluded.empty(); }
};

/// A problem whose solutions are those of `part`, with the same option numbers. It has more items.
[[nodiscard]] Problem restricted(const Problem& problem, const Subproblem& part);

/// The same problem without its costs, but a search tries the options in a random order. So its first
/// solution is a random one, though not all are equally likely. `Search::masks` keeps an order of its own.
[[nodiscard]] Problem shuffled(const Problem& problem, std::uint64_t seed);

/// The data structure that a search runs on. All find the same solutions, but each in its own order.
enum class Search {
  automatic,  ///< `sparse` or `bitsets`, whichever suits each part of the search; `masks` if there are sums.
  links,      ///< Plain dancing links.
  sparse,     ///< A counter for each item. It branches first on items that have caused dead ends.
  bitsets,    ///< Bitsets, as soon as what is left of the problem fits in 64 MiB of them.
  masks,      ///< Deduces more. Each primary item must be covered once and be in at most 64 options.
};

/// An extra constraint, in which an item stands for a number. Number the options that contain the item 0, 1,
/// 2 and so on, in the order in which they were added. The item's value is the number of the one that the
/// solution has. The values of the `added` items, minus those of the `subtracted` items, must equal `total`.
///
/// Each item must be primary and be in at most 32 options. An item that is listed twice counts twice.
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
  std::size_t memo_bytes = 256 << 20;  ///< For the tables of `count`. With 0 it visits every solution.
  std::vector<Sum> sums{};             ///< If there are any, `search` must be `automatic` or `masks`.
};

/// Limits that interrupt a call. They apply to each call separately: the time and the guesses start from 0.
struct Limits {
  std::optional<std::chrono::duration<double>> timeout{};
  std::stop_token stop{};
  std::optional<std::uint64_t> max_guesses{};  ///< A search that needs exactly this many still finishes.
};

/// How far a count had got when it was interrupted.
struct CountProgress {
  Count solutions;      ///< There are at least this many.
  double fraction = 0;  ///< A rough estimate of the part of the work that was done; 0 if it is not known.
};

/// Thrown when a limit is reached or a stop is requested. The solver can be used again.
class Interrupted : public std::runtime_error {
 public:
  enum class Cause { stop, timeout, guesses };

  using std::runtime_error::runtime_error;
  explicit Interrupted(Cause cause, std::vector<PricedSolution> best = {}, Count bound = 0);
  Interrupted(Cause cause, CountProgress progress);

  [[nodiscard]] Cause cause() const { return cause_; }

  /// The best solutions that `cheapest` had found, cheapest first. There may be cheaper ones.
  [[nodiscard]] std::vector<PricedSolution> best() const;

  /// A lower bound on the cost of every solution that is not in `best()`.
  [[nodiscard]] Count bound() const;

  /// How far `count` had got.
  [[nodiscard]] CountProgress progress() const;

 private:
  struct InHand;

  Cause cause_ = Cause::stop;
  std::shared_ptr<const InHand> in_hand_;  // Copying an exception must not throw.
};

/// The progress of a search for the cheapest solutions.
struct Standing {
  std::optional<Count> best{};  ///< The cost of the cheapest solution so far.
  Count bound;                  ///< No solution costs less.
  bool bound_is_weak = false;   ///< The bound prunes so little that it would pay to `split` among threads.
};

/// How much work a call did, in units that do not depend on the machine.
struct Statistics {
  std::uint64_t nodes = 0;      ///< Options tried, apart from those that the subproblem forces.
  std::uint64_t guesses = 0;    ///< Options tried while an alternative remained.
  std::uint64_t memo_hits = 0;  ///< Partial solutions that the tables of a count merged with others.

  Statistics& operator+=(const Statistics& other);
};

/// An estimate of the size of a search that visits every solution.
struct Estimate {
  struct Figure {
    double mean = 0;
    double error = 0;  ///< The standard error of the mean. It is infinite if the mean is 0 and not exact.
  };
  Figure nodes;
  Figure solutions;
};

/// How many solutions have each option.
struct Usage {
  Count solutions;
  std::vector<Count> of_option;
};

namespace detail {
struct Counting;
}

/// Solves one problem. The result of a call never depends on earlier calls, though its speed may.
class Solver {
 public:
  /// Receives a solution, and returns true to continue or false to stop. The view is valid only until it
  /// returns. It must not call this solver.
  using Visitor = std::function<bool(SolutionView)>;

  /// Receives the progress of `cheapest` every few milliseconds, and returns true to continue or false to
  /// stop. It must not call this solver.
  using Watcher = std::function<bool(const Standing&)>;

  /// Throws std::invalid_argument if `options.search` does not support the problem or its sums.
  explicit Solver(const Problem& problem, const SolverOptions& options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// Replaces all three limits, from the next call on. This is cheap enough to do before every call.
  void set_limits(const Limits& limits);

  /// Any one solution, or nothing if there is none.
  [[nodiscard]] std::optional<Solution> first(const Subproblem& part = {});

  /// Calls `visit` with each solution until it returns false. Returns the number of those calls.
  std::uint64_t for_each(const Visitor& visit, const Subproblem& part = {});

  /// The exact number of solutions. Where the problem is narrow or like a tree, it does not visit them.
  [[nodiscard]] Count count(const Subproblem& part = {});

  /// The number of solutions that have each option. It takes a few times the time of `count`, and up to four
  /// times `memo_bytes`.
  [[nodiscard]] Usage usage(const Subproblem& part = {});

  /// The number of solutions, or `limit` if that is less.
  [[nodiscard]] std::uint64_t count_up_to(std::uint64_t limit, const Subproblem& part = {});

  /// The `how_many` cheapest solutions, cheapest first, or all if there are fewer. If `below` is given, only
  /// solutions that cost less than that are considered.
  [[nodiscard]] std::vector<PricedSolution> cheapest(std::size_t how_many, const Subproblem& part = {},
                                                     const std::optional<Count>& below = {},
                                                     const Watcher& watch = {});

  /// Draws solutions independently and uniformly at random, so they may repeat. The result is empty if there
  /// is no solution. It takes a few times as long as `count`. A seed gives the same draws for every `Search`.
  /// Throws std::length_error if they would take more than 2 GiB.
  [[nodiscard]] std::vector<Solution> sample(std::size_t how_many, std::uint64_t seed,
                                             const Subproblem& part = {});

  /// Estimates the size of the search by Knuth's method, from `probes` random paths down the search tree. The
  /// same call always gives the same figures.
  [[nodiscard]] Estimate estimate(std::size_t probes = 2000, const Subproblem& part = {});

  /// Divides the search into subproblems of similar size, so that each solution is in exactly one. There are
  /// usually a few more than `pieces`, and fewer if the search is small. The result is the same on every
  /// machine and for every `Search`.
  [[nodiscard]] std::vector<Subproblem> split(std::size_t pieces, const Subproblem& part = {});

  /// Divides the problem into at most `most` independent problems. The product of their counts is its count.
  /// Returns the problem alone if it does not divide, or if the solver has sums. `count` does this by itself,
  /// unless `memo_bytes` is 0.
  [[nodiscard]] std::vector<Problem> factor(std::size_t most);

  /// The work of the latest call.
  [[nodiscard]] const Statistics& statistics() const;

 private:
  friend struct detail::Counting;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx

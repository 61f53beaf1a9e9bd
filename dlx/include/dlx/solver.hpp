// Searches for exact covers. A solver serves one thread at a time; make one for each.
#pragma once

#include <chrono>
#include <cstdint>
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

/// The solutions that have every `forced` option and no `excluded` one. Forced options that
/// conflict leave no solution; an unknown option makes the search throw std::invalid_argument.
struct Subproblem {
  std::vector<Option> forced{};
  std::vector<Option> excluded{};
};

/// The structure that a search runs on. All find the same solutions, each in its own order.
enum class Search {
  automatic,
  links,  ///< Plain dancing links.
};

struct SolverOptions {
  Search search = Search::automatic;
  std::optional<std::chrono::duration<double>> timeout{};  ///< For each call.
  std::stop_token stop{};
};

/// Thrown when time runs out or a stop is requested. The solver can be used again.
class Interrupted : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Work, in units that do not depend on the machine.
struct Statistics {
  std::uint64_t nodes = 0;    ///< Options tried.
  std::uint64_t guesses = 0;  ///< Options tried while an alternative remained.
};

/// Each call starts afresh: its result never depends on earlier calls.
class Solver {
 public:
  /// Returns whether to go on. The view lasts until it returns.
  using Visitor = std::function<bool(SolutionView)>;

  explicit Solver(const Problem& problem, const SolverOptions& options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  [[nodiscard]] std::optional<Solution> first(const Subproblem& part = {});

  /// Shows each solution to `visit` until it returns false. Returns how many it showed.
  std::uint64_t for_each(const Visitor& visit, const Subproblem& part = {});

  /// The number of solutions, or `limit` if that is less.
  [[nodiscard]] std::uint64_t count_up_to(std::uint64_t limit, const Subproblem& part = {});

  /// Of the latest call.
  [[nodiscard]] const Statistics& statistics() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx

// The steps of `Solver::count`, for dlx::parallel to put symmetry and threads between them. Other programs
// must not use this header: it may change in any release.
#pragma once

#include <dlx/solver.hpp>
#include <functional>
#include <optional>
#include <vector>

namespace dlx::detail {

/// A subproblem whose solutions each count `weight` times.
struct Term {
  Subproblem part;
  Count weight = 1;
};

/// What is left of a subproblem once its forced options are taken, as a problem of its own.
struct Residual {
  Problem problem;
  std::vector<Option> options;  ///< The number that each of its options has in the whole problem.
  double nodes = 0;             ///< A rough estimate of the size of its search.
};

/// What is known of a search that is under way. Work is in ticks, which are roughly processor cycles.
struct Outlook {
  double work_done = 0;
  double work = 0;  ///< An estimate for the whole search.
  double work_per_node = 0;
};

/// A way to divide a count. It takes turns with the search and the tables, and may take the count from them.
class Divider {
 public:
  virtual ~Divider() = default;

  /// Whether `advance` has anything to do.
  [[nodiscard]] virtual bool can_advance() const = 0;

  /// Takes one step of at most about `limit` ticks, and returns its work.
  virtual double advance(const Outlook& outlook, double limit) = 0;

  /// The part of the search's work that its division would leave.
  [[nodiscard]] virtual double fraction_left() const = 0;

  /// Whether that division saves enough to be used.
  [[nodiscard]] bool pays() const { return fraction_left() < 0.9; }

  /// If set, the attempt also ends for any search that would not soon finish, so that it can be split.
  bool wants_parts = false;
};

/// The result of `Counting::attempt`.
struct Attempt {
  std::optional<Count> count;
  Outlook outlook;

  /// If tables would be quicker than searching but need too much memory: narrower parts of the subproblem.
  std::vector<Subproblem> slices;
};

/// Each of these is one call of the solver.
struct Counting {
  /// Returns a term with the same count as `part`, and with only its largest component left to count. The
  /// others are counted by `count_component`, unless they are tiny.
  static Term isolate_largest(Solver& solver, const Subproblem& part,
                              const std::function<Count(const Problem&)>& count_component);

  /// Counts as `Solver::count` does, unless it has to slice the subproblem or `divider` takes over.
  static Attempt attempt(Solver& solver, const Subproblem& part, Divider& divider);

  /// Returns nothing if there is plainly no solution. The result is the same for every `Search`.
  static std::optional<Residual> residual(Solver& solver, const Subproblem& part, int probes);
};

}  // namespace dlx::detail

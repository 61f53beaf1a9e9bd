// Counts one subproblem, or else divides it into terms that are quicker to count or easier to share.
#pragma once

#include <dlx/detail/counting.hpp>
#include <vector>

#include "parallel/cover/solver_pool.hpp"
#include "symmetry/orbital_branching.hpp"

namespace dlx::batch {

/// The count is `counted` plus the sum of `terms`.
struct Division {
  Count counted;
  std::vector<detail::Term> terms{};
  bool is_sliced = false;  ///< Each term will probably be counted by tables, so splitting it would only cost.
};

/// Tables always get their chance before a subproblem is divided, since each part would take them almost as
/// long as the whole. The result depends on counted work, and not on the clock.
class CountDivider final : public detail::Divider {
 public:
  /// If it `wants_parts`, it divides any subproblem that the search would not soon finish.
  CountDivider(SolverPool& pool, detail::Term term, bool wants_parts)
      : pool_(pool),
        term_(std::move(term)),
        wants_parts_(wants_parts),
        symmetry_(pool.problem(), term_.part, [&pool] { return pool.limits(); }) {}

  Division run(Solver& solver) {
    if (term_.weight == 0) return {};
    detail::Attempt attempt;
    if (!wants_parts_ || pool_.can_reuse_counts()) {
      try {
        attempt =
            pool_.call_solver(solver, [&] { return detail::Counting::attempt(solver, term_.part, *this); });
      } catch (const Interrupted& interrupted) {
        CountProgress progress = interrupted.progress();
        progress.solutions *= term_.weight;
        throw Interrupted(interrupted.cause(), progress);
      }
    }
    if (attempt.count) return {*attempt.count *= term_.weight};

    Division division{0, {}, !attempt.slices.empty()};
    if (division.is_sliced) {
      for (Subproblem& slice : attempt.slices) division.terms.push_back({std::move(slice)});
    } else if (has_symmetry()) {
      while (symmetry_.can_advance()) symmetry_.advance(attempt.outlook, attempt.outlook.work / 100);
      division.terms = symmetry_.terms();
    } else {
      constexpr std::size_t parts = 8;
      solver.set_limits(pool_.limits());
      for (Subproblem& part : solver.split(parts, term_.part)) division.terms.push_back({std::move(part)});
    }
    for (detail::Term& term : division.terms) term.weight *= term_.weight;
    return division;
  }

  [[nodiscard]] bool can_advance() const override { return symmetry_.can_advance(); }
  double advance(const detail::Outlook& outlook, double limit) override {
    return symmetry_.advance(outlook, limit);
  }
  [[nodiscard]] double fraction_left() const override { return symmetry_.fraction_left(); }

  /// What the search has done is then lost, so that must be little.
  [[nodiscard]] bool takes_over(const detail::Outlook& outlook) const override {
    if (has_symmetry()) return outlook.work * (1 - fraction_left()) > outlook.work_done;
    return wants_parts_ && outlook.work > 16 * outlook.work_done;
  }

 private:
  [[nodiscard]] bool has_symmetry() const { return fraction_left() < 0.9; }

  SolverPool& pool_;
  detail::Term term_;
  bool wants_parts_;
  OrbitalBranching symmetry_;
};

}  // namespace dlx::batch

// Divides a count into fewer, weighted subproblems, by the symmetries of what is left after each choice.
#pragma once

#include <algorithm>
#include <dlx/detail/counting.hpp>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <vector>

#include "symmetry/orbit_branches.hpp"

namespace dlx::batch {

/// Branches that a symmetry maps to each other have the same count, so one stands for them all. If the group
/// is large, subproblems from different branches are merged too, when their canonical forms are the same. The
/// largest subproblem is always divided first, so that each has its whole weight before it is divided.
class OrbitalBranching {
 public:
  /// `limits` gives those for a step that starts at that moment.
  OrbitalBranching(const Problem& problem, Subproblem whole, std::function<Limits()> limits)
      : problem_(problem), whole_(std::move(whole)), limits_(std::move(limits)) {}

  [[nodiscard]] bool can_advance() const;

  /// Divides one subproblem, and returns the work that it took.
  double advance(const detail::Outlook& outlook, double limit);

  /// An estimate of the work of searching the terms, as a part of the work of searching the whole.
  [[nodiscard]] double fraction_left() const {
    const double overhead = nodes_per_term_ * static_cast<double>(parts_.size());
    return whole_nodes_ > 0 ? std::clamp((nodes_left_ + overhead) / whole_nodes_, 0.0, 1.0) : 1;
  }

  /// Their sum is the count of the whole, once `fraction_left` is below 1.
  [[nodiscard]] std::vector<detail::Term> terms() const;

 private:
  struct Part {
    detail::Term term;
    double weight = 1;  ///< The term's, roughly.
    double nodes = 0;   ///< Of its search.
    double uses = 0;    ///< Of its live options, roughly.
    std::vector<OrbitBranch> branches{};
  };
  using PartIterator = std::list<Part>::iterator;

  bool examine(Part part);
  PartIterator add(Part part);
  [[nodiscard]] bool is_worth_examining(const Part& part, double uses) const;

  const Problem& problem_;
  Subproblem whole_;
  std::function<Limits()> limits_;
  std::optional<Solver> solver_;

  bool has_started_ = false;
  bool has_large_group_ = false;
  std::list<Part> parts_;
  std::multimap<std::size_t, PartIterator, std::greater<>> divisible_;  ///< By the number of live options.
  std::map<std::pair<std::size_t, Fingerprint>, PartIterator> known_;   ///< The same, and the canonical form.
  double nodes_left_ = 0;                                               ///< The sum over `parts_`.
  double whole_nodes_ = 0;                                              ///< The same, by their weights.

  double nodes_per_term_ = 0;  ///< As much work as it takes to start a count.

  double work_ = 0;
  double work_per_node_ = 0;
  double first_limit_ = 0;
};

}  // namespace dlx::batch

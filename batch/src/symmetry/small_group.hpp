// A problem's symmetries, if they are few enough to list, and the classes of solutions under them.
#pragma once

#include <dlx/solver.hpp>
#include <functional>
#include <vector>

#include "symmetry/problem_graph.hpp"

namespace dlx::batch {

/// Holds what each symmetry does to the options. Symmetries that differ only on items are one element here.
class SmallGroup {
 public:
  using Permutation = std::vector<Option>;

  /// Finds the problem's group, unless its `elements` are given. Throws std::length_error if it is beyond
  /// nauty's reach.
  SmallGroup(const Problem& problem, const std::vector<Permutation>& elements, const Limits& limits);

  /// The number of symmetries, however many there are.
  [[nodiscard]] const Count& size() const { return size_; }

  /// If not, no member below may be called.
  [[nodiscard]] bool is_listed() const { return !elements_.empty(); }

  /// By Burnside's lemma, the number of classes is the mean number of solutions that a symmetry fixes. The
  /// identity fixes all `solutions`. For the others, `count` is given a smaller problem.
  [[nodiscard]] Count count_classes(const Count& solutions,
                                    const std::function<Count(const Problem&)>& count) const;

  /// True for exactly one solution of each class. The solution must be sorted.
  [[nodiscard]] bool is_representative(SolutionView solution) const;

  /// The problem, but with those options emptied that are plainly in no representative.
  [[nodiscard]] Problem problem_of_representatives() const;

 private:
  void list_elements();
  void choose_leading_item();
  [[nodiscard]] Problem solutions_fixed_by(const Permutation& symmetry) const;

  Problem problem_;
  Count size_;
  std::vector<Permutation> generators_;
  std::vector<Permutation> elements_;

  /// A representative is least in its class: first by its option for one item, and then by all its options.
  std::vector<bool> has_leading_item_;
  std::vector<bool> cannot_lead_;  ///< Whether a symmetry that fixes the item maps the option to a lower one.
};

}  // namespace dlx::batch

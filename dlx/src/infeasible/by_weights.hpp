// Refutes problems that not even fractions of options can cover.
#pragma once

#include <dlx/refutation.hpp>

#include "optimize/lp_solver.hpp"

namespace dlx {

/// Covers the items as nearly as fractions can, by least squares. If that leaves shortfalls, then by Farkas's
/// lemma they are a refutation. They are rounded to the smallest whole numbers that work.
class ProofByWeights {
 public:
  ProofByWeights(const Model& model, Run& run);

  [[nodiscard]] bool is_exhausted() const { return rounds_left_ == 0; }
  std::optional<Refutation> step();

 private:
  [[nodiscard]] std::optional<Refutation> round_off(double largest) const;

  const Model& model_;
  Run& run_;
  std::optional<Item> starved_;  ///< An item with too few options, which needs no program.
  Program program_;
  Appraisal appraisal_;
  Relaxation relaxation_;
  int rounds_left_ = 500;
};

}  // namespace dlx

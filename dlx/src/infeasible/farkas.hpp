// Refutes problems that not even fractions of options can cover.
#pragma once

#include <algorithm>
#include <cmath>

#include "infeasible/prover.hpp"
#include "optimize/lp_solver.hpp"

namespace dlx {

/// Covers the items as nearly as fractions of options can, by least squares. If residuals remain, then by
/// Farkas's lemma they are the weights of a refutation. They are rounded to the smallest whole numbers that
/// work.
class FarkasProof {
 public:
  FarkasProof(const Model& model, SearchContext& context)
      : model_(model), context_(context), lp_solver_(model, LpSolver::Multipliers::zero) {
    for (Item item = 0; item < model.items.size() && !uncoverable_; ++item) {
      if (model.options_of[item].size() < model.bounds[item].min) uncoverable_ = item;
    }
    if (uncoverable_) return;
    const Rows rows(model);
    NodeState whole(model, rows);
    whole.enter({{}, model.usable});
    whole.count_live(context);
    program_.load(whole, model, context);
    std::ranges::fill(program_.costs, 0);
    lagrangian_.load(program_);
    lp_solver_.load(program_, {});
  }

  [[nodiscard]] bool is_exhausted() const { return rounds_left_ == 0; }

  std::optional<Refutation> step() {
    constexpr int sweeps = 20;
    --rounds_left_;
    if (uncoverable_) {
      Refutation refutation{std::vector<std::int32_t>(model_.items.size())};
      refutation.weights[*uncoverable_] = 1;
      return refutation;
    }
    lagrangian_.update_bound(lp_solver_.duals(), context_);
    lp_solver_.choose_working_set(lagrangian_, context_);
    lp_solver_.sweep(sweeps, context_);

    // If even one item could not be covered, the largest residual would be above this.
    const double largest = lp_solver_.max_residual();
    if (largest * static_cast<double>(program_.rows.size()) >= 0.1) return round_off(largest);
    rounds_left_ = 0;
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<Refutation> round_off(double largest) const {
    const std::span<const double> residuals = lp_solver_.duals();
    Refutation refutation{std::vector<std::int32_t>(model_.items.size())};
    for (const double heaviest : {1, 2, 3, 4, 5, 6, 12, 60, 840, 720'720}) {
      for (std::size_t constraint = 0; constraint < residuals.size(); ++constraint) {
        const double weight = residuals[constraint] / largest * heaviest;
        refutation.weights[program_.rows[constraint]] = static_cast<std::int32_t>(std::lround(weight));
      }
      context_.spend(30 * static_cast<Ticks>(model_.items.size()));
      if (check_refutation(model_, refutation)) return refutation;
    }
    return std::nullopt;
  }

  const Model& model_;
  SearchContext& context_;
  std::optional<Item> uncoverable_;  ///< An item with too few options, which is a proof by itself.
  LinearProgram program_;
  LagrangianBound lagrangian_;
  LpSolver lp_solver_;
  int rounds_left_ = 500;
};

}  // namespace dlx

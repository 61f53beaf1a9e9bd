#include "infeasible/by_weights.hpp"

#include <algorithm>
#include <cmath>

#include "infeasible/balance.hpp"

namespace dlx {

ProofByWeights::ProofByWeights(const Model& model, Run& run)
    : model_(model), run_(run), relaxation_(model, Relaxation::Anchors::stay) {
  for (Item item = 0; item < model.items.size() && !starved_; ++item) {
    if (model.options_of[item].size() < model.bounds[item].min) starved_ = item;
  }
  if (starved_) return;
  const Rows rows(model);
  Remainder whole(model, rows);
  whole.enter({{}, model.usable});
  whole.tally(run);
  program_.load(whole, model, run);
  std::ranges::fill(program_.costs, 0);
  appraisal_.load(program_);
  relaxation_.load(program_, {});
}

std::optional<Refutation> ProofByWeights::step() {
  constexpr int sweeps = 20;
  --rounds_left_;
  if (starved_) {
    Refutation refutation{std::vector<std::int32_t>(model_.items.size())};
    refutation.weights[*starved_] = 1;
    return refutation;
  }
  appraisal_.appraise(relaxation_.prices(), run_);
  relaxation_.focus(appraisal_, run_);
  relaxation_.sweep(sweeps, run_);

  // Even one item too many, shared among them all, would leave more than this.
  const double largest = relaxation_.worst_shortfall();
  if (largest * static_cast<double>(program_.rows.size()) >= 0.1) return round_off(largest);
  rounds_left_ = 0;
  return std::nullopt;
}

std::optional<Refutation> ProofByWeights::round_off(double largest) const {
  const std::span<const double> shortfalls = relaxation_.prices();
  Refutation refutation{std::vector<std::int32_t>(model_.items.size())};
  for (const double heaviest : {1, 2, 3, 4, 5, 6, 12, 60, 840, 720'720}) {
    for (std::size_t equation = 0; equation < shortfalls.size(); ++equation) {
      const double weight = shortfalls[equation] / largest * heaviest;
      refutation.weights[program_.rows[equation]] = static_cast<std::int32_t>(std::lround(weight));
    }
    run_.spend(30 * static_cast<Cycles>(model_.items.size()));
    if (imbalance_of(model_, refutation)) return refutation;
  }
  return std::nullopt;
}

}  // namespace dlx

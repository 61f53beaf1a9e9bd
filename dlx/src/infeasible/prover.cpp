#include "infeasible/prover.hpp"

#include "infeasible/balance.hpp"
#include "infeasible/by_remainders.hpp"
#include "infeasible/by_weights.hpp"

namespace dlx {

/// The two take equal turns.
struct Prover::Methods {
  explicit Methods(const Model& model) : by_weights(model, started()), by_remainders(model, run) {}

  Run& started() {
    run.start(no_limits);
    return run;
  }

  std::optional<Refutation> step() {
    const Cycles before = run.spent();
    const bool weigh = by_remainders.is_exhausted() || (!by_weights.is_exhausted() && weights_lead <= 0);
    std::optional<Refutation> found = weigh ? by_weights.step() : by_remainders.step();
    weights_lead += weigh ? run.spent() - before : before - run.spent();
    return found;
  }

  const Limits no_limits;
  Run run;
  ProofByWeights by_weights;
  ProofByRemainders by_remainders;
  Cycles weights_lead = 0;
};

Prover::Prover(const Model& model)
    : model_(model), credit_(-static_cast<Cycles>(500'000 + 400 * model.uses.value_count())) {}
Prover::~Prover() = default;

Cycles Prover::step() {
  if (!methods_) methods_ = std::make_unique<Methods>(model_);
  const Cycles before = methods_->run.spent();
  std::optional<Refutation> found = methods_->step();
  const Cycles work = 1000 + methods_->run.spent() - before;
  if (found && imbalance_of(model_, *found)) refutation_ = std::move(found);
  if (refutation_ || (methods_->by_weights.is_exhausted() && methods_->by_remainders.is_exhausted())) {
    give_up();
  }
  return work;
}

bool Prover::refutes_within(Cycles spent, std::uint64_t guesses) {
  if (guesses <= model_.items.size()) return false;
  constexpr Cycles eager_work = 60'000'000;  // Most proofs take less.
  credit_ += methods_ && methods_->run.spent() > eager_work ? spent / 8 : spent;
  while (credit_ > 0 && !done_) credit_ -= step();
  return refutation_.has_value();
}

void Prover::give_up() {
  done_ = true;
  methods_.reset();
}

std::optional<Refutation> refute(const Problem& problem, const Limits& limits) {
  constexpr Cycles cycles_per_guess = 20'000;  // In a problem of thousands of options.
  Run run;
  run.start(limits);
  Prover prover(Model::of(problem));
  while (!prover.is_done()) {
    const Cycles work = prover.step();
    if (!prover.is_done()) run.statistics.guesses = (run.spent() + work) / cycles_per_guess;
    run.spend(work);
  }
  return prover.refutation();
}

}  // namespace dlx

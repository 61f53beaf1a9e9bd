#include "infeasible/prover.hpp"

#include <utility>

#include "infeasible/farkas.hpp"
#include "infeasible/modular.hpp"

namespace dlx {

struct Prover::Methods {
  explicit Methods(const Model& model) : farkas(model, context), modular(model, context) {}

  const Limits no_limits;
  SearchContext context{no_limits};
  FarkasProof farkas;
  ModularProof modular;
  EffortBudget farkas_budget;
};

Prover::Prover(const Model& model)
    : model_(model), budget_(-static_cast<Ticks>(500'000 + 400 * model.uses.value_count())) {}
Prover::~Prover() = default;

/// The two methods get equal shares of the work.
Ticks Prover::step() {
  if (!methods_) methods_ = std::make_unique<Methods>(model_);
  FarkasProof& farkas = methods_->farkas;
  ModularProof& modular = methods_->modular;
  EffortBudget& farkas_budget = methods_->farkas_budget;
  const bool use_farkas = modular.is_exhausted() || (!farkas.is_exhausted() && !farkas_budget.is_overdrawn());
  std::optional<Refutation> found;
  const Ticks work = methods_->context.measure([&] { found = use_farkas ? farkas.step() : modular.step(); });
  use_farkas ? farkas_budget.charge(work) : farkas_budget.grant(work);
  if (found && check_refutation(model_, *found)) refutation_ = std::move(found);
  if (refutation_ || (farkas.is_exhausted() && modular.is_exhausted())) give_up();
  return 1000 + work;
}

bool Prover::take_turn(Ticks search_work, std::uint64_t guesses) {
  if (guesses <= model_.items.size()) return false;
  constexpr Ticks eager_work = 60'000'000;  // Most proofs take less.
  budget_.grant(methods_ && methods_->context.spent() > eager_work ? search_work / 8 : search_work);
  budget_.take_turn([&] { return !done_; }, [&] { return step(); });
  return refutation_.has_value();
}

void Prover::give_up() {
  done_ = true;
  methods_.reset();
}

std::optional<Refutation> refute(const Problem& problem, const Limits& limits) {
  constexpr Ticks ticks_per_guess = 20'000;  // In a problem of thousands of options.
  SearchContext context(limits);
  Prover prover(Model::of(problem));
  while (!prover.is_done()) {
    const Ticks work = prover.step();
    if (!prover.is_done()) context.statistics.guesses = (context.spent() + work) / ticks_per_guess;
    context.spend(work);
  }
  return prover.refutation();
}

}  // namespace dlx

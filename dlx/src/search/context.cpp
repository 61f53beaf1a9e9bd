#include "search/context.hpp"

#include <algorithm>

#include "infeasible/prover.hpp"

namespace dlx {

void Run::start(const Limits& limits) {
  report = nullptr;
  limit = no_limit;
  guide = nullptr;
  prover = nullptr;
  attentive = sampling = false;
  solutions = 0;
  statistics = {};
  watched.clear();
  limits_ = &limits;
  if (limits.timeout) started_ = Clock::now();
  fuel_ = issued_ = 0;
  next_tick_ = -1;
  refuel();
}

Limits Run::limits_left() const {
  Limits left = *limits_;
  if (left.timeout) *left.timeout -= Clock::now() - started_;
  if (left.max_guesses) *left.max_guesses -= statistics.guesses;
  return left;
}

void Run::absorb(const Statistics& work) {
  statistics += work;
  issued_ = spent();
  fuel_ = 0;
}

/// The fuel never outlasts the guesses that are left, so the search has no test of its own for those.
/// Ticks keep their pace whatever the limits are, which therefore never change the course of a search.
void Run::refuel() {
  constexpr Cycles between_ticks = 100'000;
  constexpr Cycles cheapest_guess = 30;
  const Cycles now = spent();
  const bool due = now > next_tick_;
  const Cycles since_tick = now - next_tick_ + between_ticks;
  if (due) next_tick_ = now + between_ticks;
  check_limits(due);
  const std::uint64_t guesses_left = limits_->max_guesses.value_or(no_limit) - statistics.guesses;
  fuel_ =
      std::min(next_tick_ - now,
               cheapest_guess * static_cast<Cycles>(std::min<std::uint64_t>(guesses_left, between_ticks)));
  issued_ = now + fuel_;
  if (!due) return;
  if (prover != nullptr && solutions == 0 && prover->refutes_within(since_tick, statistics.guesses)) {
    throw Concluded();
  }
  if (guide != nullptr) guide->tick(*this);
}

void Run::check_limits(bool read_clock) {
  using enum Interrupted::Cause;
  if (statistics.guesses > limits_->max_guesses.value_or(no_limit)) {
    --statistics.guesses;  // It was tallied, but is not made.
    throw Interrupted(guesses);
  }
  if (limits_->stop.stop_requested()) throw Interrupted(stop);
  if (read_clock && limits_->timeout && Clock::now() - started_ >= *limits_->timeout) {
    throw Interrupted(timeout);
  }
}

}  // namespace dlx

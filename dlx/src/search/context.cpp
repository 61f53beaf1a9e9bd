#include "search/context.hpp"

#include <algorithm>

#include "infeasible/prover.hpp"

namespace dlx {

void SearchContext::start(const Limits& limits) {
  report = nullptr;
  limit = no_limit;
  hook = nullptr;
  prover = nullptr;
  hook_enabled = estimating = false;
  solutions = 0;
  statistics = {};
  limits_ = &limits;
  if (limits.timeout) started_ = Clock::now();
  countdown_ = next_check_ = 0;
  next_poll_ = -1;
  check_and_poll();
}

Limits SearchContext::limits_left() const {
  Limits left = *limits_;
  if (left.timeout) *left.timeout -= Clock::now() - started_;
  if (left.max_guesses) *left.max_guesses -= statistics.guesses;
  return left;
}

void SearchContext::add_nested_work(const Statistics& work) {
  statistics += work;
  next_check_ = spent();
  countdown_ = 0;
}

/// The countdown ends before the remaining guesses can be used up, so the search loop needs no test for them.
/// Polls come at the same ticks whatever the limits are, so limits never change the course of a search.
void SearchContext::check_and_poll() {
  constexpr Ticks poll_interval = 100'000;
  constexpr Ticks cheapest_guess = 30;
  const Ticks now = spent();
  const bool due = now > next_poll_;
  const Ticks since_poll = now - next_poll_ + poll_interval;
  if (due) next_poll_ = now + poll_interval;
  check_limits(due);
  const std::uint64_t guesses_left = limits_->max_guesses.value_or(no_limit) - statistics.guesses;
  countdown_ =
      std::min(next_poll_ - now,
               cheapest_guess * static_cast<Ticks>(std::min<std::uint64_t>(guesses_left, poll_interval)));
  next_check_ = now + countdown_;
  if (!due) return;
  if (prover != nullptr && solutions == 0 && prover->take_turn(since_poll, statistics.guesses)) {
    throw SearchFinished();
  }
  if (hook == nullptr) return;
  hook->poll(*this, now - hook_polled_at_);
  hook_polled_at_ = spent();
}

void SearchContext::check_limits(bool read_clock) {
  using enum Interrupted::Cause;
  if (statistics.guesses > limits_->max_guesses.value_or(no_limit)) {
    --statistics.guesses;  // This guess was counted, but will not be made.
    throw Interrupted(guesses);
  }
  if (limits_->stop.stop_requested()) throw Interrupted(stop);
  if (read_clock && limits_->timeout && Clock::now() - started_ >= *limits_->timeout) {
    throw Interrupted(timeout);
  }
}

}  // namespace dlx

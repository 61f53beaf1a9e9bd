#include "run.hpp"

namespace dlx {

void Run::start(const SolverOptions& options) {
  report = nullptr;
  limit = no_limit;
  guide = nullptr;
  attentive = sampling = false;
  solutions = 0;
  statistics = {};
  watched.clear();
  options_ = &options;
  if (options.timeout) started_ = Clock::now();
  fuel_ = issued_ = 0;
  refuel();
}

void Run::refuel() {
  constexpr Cycles between_checks = 100'000;
  issued_ = spent() + between_checks;
  fuel_ = between_checks;
  if (options_->stop.stop_requested()) throw Interrupted("the search was stopped");
  if (options_->timeout && Clock::now() - started_ >= *options_->timeout) throw Interrupted("time ran out");
  if (statistics.guesses > options_->max_guesses.value_or(no_limit)) throw Interrupted("too many guesses");
  if (guide != nullptr) guide->tick(*this);
}

}  // namespace dlx

// Knuth's estimate of a search tree (1975): along a random path, each node stands for as many nodes as the
// product of the branch counts above it.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include "engines/sparse/counters.hpp"

namespace dlx {

/// Estimates the final value of one of the search's counters. The mean and variance are kept by Welford's
/// method.
class CounterEstimate {
 public:
  explicit CounterEstimate(const std::uint64_t& counter) : counter_(counter), seen_(counter) {}

  /// What the counter gained since the last call counts `weight` times.
  void add_weighted(double weight) {
    if (counter_ != seen_) probe_ += weight * static_cast<double>(counter_ - seen_);
    seen_ = counter_;
  }

  void end_probe() {
    const long double deviation = probe_ - mean_;
    mean_ += deviation / ++probes_;
    squares_ += deviation * (probe_ - mean_);
    probe_ = 0;
  }

  [[nodiscard]] Estimate::Figure figure() const {
    if (mean_ == 0) return {0, HUGE_VAL};  // Probes that all miss say nothing of how much there is.
    if (!std::isfinite(mean_)) return {HUGE_VAL, HUGE_VAL};
    return {static_cast<double>(mean_), static_cast<double>(std::sqrt(squares_ / (probes_ - 1) / probes_))};
  }

 private:
  const std::uint64_t& counter_;
  std::uint64_t seen_;
  long double probe_ = 0;
  long double probes_ = 0;
  long double mean_ = 0;
  long double squares_ = 0;
};

/// Estimates the size of a search. That first runs normally for a short while, so that the probes see the
/// failure weights and engines that a whole search would. If it finishes in that time, the figures are exact.
class SearchEstimate final : public SearchHook {
 public:
  explicit SearchEstimate(SearchContext& context)
      : context_(context), nodes_(context.statistics.nodes), solutions_(context.solutions) {}

  /// `search` must run on the context.
  Estimate run(const std::function<void()>& search, std::size_t probes) {
    context_.set_hook(*this, false);
    try {
      search();
      return {{static_cast<double>(context_.statistics.nodes)}, {static_cast<double>(context_.solutions)}};
    } catch (const SearchFinished&) {
      context_.estimating = context_.hook_enabled = true;
    }
    add_weighted(0);  // That search is no part of a probe.
    for (std::size_t probe = 0; probe < probes; ++probe) {
      weight_ = 1;
      search();
      add_weighted(weight_);
      nodes_.end_probe();
      solutions_.end_probe();
    }
    return {nodes_.figure(), solutions_.figure()};
  }

  Selection select(SearchContext& /*context*/, std::uint32_t children) override {
    add_weighted(weight_);
    weight_ *= children;
    return {static_cast<std::uint32_t>(random_() % children), 1};
  }

  void poll(SearchContext& context, Ticks /*elapsed*/) override {
    constexpr std::uint64_t warm_up_guesses = 50'000;
    if (!context.estimating && context.statistics.guesses > warm_up_guesses) throw SearchFinished();
  }

 private:
  void add_weighted(double weight) {
    nodes_.add_weighted(weight);
    solutions_.add_weighted(weight);
  }

  SearchContext& context_;
  std::mt19937_64 random_;
  double weight_ = 1;
  CounterEstimate nodes_;
  CounterEstimate solutions_;
};

/// One path's estimate of the nodes below the state of `counters`, to which they return. It needs no engine,
/// so it can run while one is searching. The path ends once the estimate is beyond any search.
inline double probe_nodes(Counters& counters, std::minstd_rand& random, SearchContext& context) {
  constexpr double endless = 1e30;
  const Model& model = counters.model();
  const Counters::Mark start = counters.mark();
  double weight = 1;
  double nodes = 0;
  for (bool is_alive = true; is_alive && counters.live_count() > 0 && weight < endless;) {
    const auto tightest = std::ranges::min_element(counters.items(), {}, Counters::slack_of);
    const bool needs_option = Counters::slack_of(*tightest) < Counters::satisfied;
    const std::size_t branches = needs_option ? Counters::slack_of(*tightest) + 1 : counters.live_count();
    const std::span<const Option> options =
        needs_option ? model.options_of[tightest - counters.items().begin()] : model.usable;
    context.spend(2 * std::ssize(counters.items()) + 2 * std::ssize(options));
    const std::size_t chosen = counters.chosen().size();
    std::size_t skipped = random() % branches;
    for (const Option option : options) {
      if (!counters.is_live(option)) continue;
      if (skipped-- == 0) {
        counters.include(option, context);
        break;
      }
      if (!model.multiplicity_items.empty()) counters.exclude(option);
    }
    is_alive = counters.propagate(context);
    weight *= static_cast<double>(branches);
    nodes += weight * static_cast<double>(counters.chosen().size() - chosen);
  }
  counters.undo(start);
  return nodes;
}

}  // namespace dlx

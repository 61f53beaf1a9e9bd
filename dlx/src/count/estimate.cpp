#include "count/estimate.hpp"

#include <cmath>
#include <random>

namespace dlx {
namespace {

class WarmUp final : public Guide {
 public:
  struct Over {};

  Selection select(Run& /*run*/, std::uint32_t children) override { return {0, children}; }

  void tick(Run& run) override {
    constexpr std::uint64_t guesses = 50'000;
    if (run.statistics.guesses > guesses) throw Over();
  }
};

/// Estimates one of the run's tallies. The mean and variance are kept by Welford's method.
class Sample {
 public:
  explicit Sample(const std::uint64_t& tally) : tally_(tally), seen_(tally) {}

  /// What the tally gained since the last call counts `weight` times.
  void weigh(double weight) {
    if (tally_ != seen_) probe_ += weight * static_cast<double>(tally_ - seen_);
    seen_ = tally_;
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
  const std::uint64_t& tally_;
  std::uint64_t seen_;
  long double probe_ = 0;
  long double probes_ = 0;
  long double mean_ = 0;
  long double squares_ = 0;
};

class Prober final : public Guide {
 public:
  explicit Prober(const Run& run) : nodes_(run.statistics.nodes), solutions_(run.solutions) {}

  Selection select(Run& /*run*/, std::uint32_t children) override {
    weigh();
    weight_ *= children;
    return {static_cast<std::uint32_t>(random_() % children), 1};
  }

  void end_probe() {
    weigh();
    weight_ = 1;
    nodes_.end_probe();
    solutions_.end_probe();
  }

  [[nodiscard]] Estimate estimate() const { return {nodes_.figure(), solutions_.figure()}; }

 private:
  void weigh() {
    nodes_.weigh(weight_);
    solutions_.weigh(weight_);
  }

  std::mt19937_64 random_;
  double weight_ = 1;
  Sample nodes_;
  Sample solutions_;
};

}  // namespace

Estimate estimate_search(const std::function<void()>& search, Run& run, std::size_t probes) {
  WarmUp warm_up;
  run.guide = &warm_up;
  try {
    search();
    return {{static_cast<double>(run.statistics.nodes)}, {static_cast<double>(run.solutions)}};
  } catch (const WarmUp::Over&) {
    run.attentive = run.sampling = true;
  }
  Prober prober(run);
  run.guide = &prober;
  for (std::size_t probe = 0; probe < probes; ++probe) {
    search();
    prober.end_probe();
  }
  return prober.estimate();
}

}  // namespace dlx

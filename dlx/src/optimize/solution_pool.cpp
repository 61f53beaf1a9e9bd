#include "optimize/solution_pool.hpp"

#include <algorithm>
#include <numeric>

namespace dlx {

SolutionPool::SolutionPool(const Model& model, std::size_t how_many, const std::optional<Count>& below)
    : model_(model), how_many_(how_many), cutoff_(cost_of(model.usable)) {
  for (const Option option : model.usable) {
    if (step_ != 1) step_ = std::gcd(step_, model.costs[option]);
  }
  step_ = std::max<Cost>(step_, 1);
  if (below) cut_off_at(to_int128(*below));
}

Int128 SolutionPool::cost_of(std::span<const Option> options) const {
  Int128 total = 0;
  for (const Option option : options) total += model_.costs[option];
  return total;
}

void SolutionPool::cut_off_at(Int128 ceiling) {
  cutoff_ = std::min(cutoff_, round_up(ceiling) - step_);
  has_cutoff_ = true;
}

void SolutionPool::offer(std::span<const Option> solution) {
  const Int128 cost = cost_of(solution);
  if (cost > cutoff_) return;
  Solution options(solution.begin(), solution.end());
  std::ranges::sort(options);
  best_.emplace(cost, std::move(options));
  if (best_.size() > how_many_) best_.erase(std::prev(best_.end()));
  if (best_.size() == how_many_) cut_off_at(best_.rbegin()->first);
}

std::optional<Int128> SolutionPool::least() const {
  return best_.empty() ? std::nullopt : std::optional(best_.begin()->first);
}

std::vector<PricedSolution> SolutionPool::solutions() const {
  std::vector<PricedSolution> solutions;
  solutions.reserve(best_.size());
  for (const auto& [cost, options] : best_) solutions.push_back({to_count(cost), options});
  return solutions;
}

}  // namespace dlx

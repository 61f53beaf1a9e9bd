#include "optimize/solution_pool.hpp"

#include <algorithm>
#include <numeric>

namespace dlx {

Shortlist::Shortlist(const Model& model, std::size_t how_many, const std::optional<Count>& below)
    : model_(model), how_many_(how_many), allowed_(cost_of(model.usable)) {
  for (const Option option : model.usable) {
    if (step_ != 1) step_ = std::gcd(step_, model.costs[option]);
  }
  step_ = std::max<Cost>(step_, 1);
  if (below) allow_below(to_wide(*below));
}

Wide Shortlist::cost_of(std::span<const Option> options) const {
  Wide total = 0;
  for (const Option option : options) total += model_.costs[option];
  return total;
}

void Shortlist::allow_below(Wide ceiling) {
  allowed_ = std::min(allowed_, round_up(ceiling) - step_);
  choosy_ = true;
}

void Shortlist::offer(std::span<const Option> solution) {
  const Wide cost = cost_of(solution);
  if (cost > allowed_) return;
  Solution options(solution.begin(), solution.end());
  std::ranges::sort(options);
  best_.emplace(cost, std::move(options));
  if (best_.size() > how_many_) best_.erase(std::prev(best_.end()));
  if (best_.size() == how_many_) allow_below(best_.rbegin()->first);
}

std::optional<Wide> Shortlist::least() const {
  return best_.empty() ? std::nullopt : std::optional(best_.begin()->first);
}

std::vector<PricedSolution> Shortlist::solutions() const {
  std::vector<PricedSolution> solutions;
  solutions.reserve(best_.size());
  for (const auto& [cost, options] : best_) solutions.push_back({to_count(cost), options});
  return solutions;
}

}  // namespace dlx

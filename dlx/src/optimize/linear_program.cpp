#include "optimize/appraisal.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace dlx {

void Appraisal::load(const Program& program) {
  constexpr int cost_bits = 48;  // Leaves room for prices far above any cost.
  constexpr int max_places = 24;
  program_ = &program;
  Cost all_bits = 0;
  std::size_t longest = 1;
  for (Program::Column column = 0; column < program.column_count(); ++column) {
    all_bits |= program.costs[column];
    longest = std::max(longest, program.entries[column].size());
  }
  shift_ = std::min(cost_bits - static_cast<int>(std::bit_width(all_bits)), max_places);
  unit_ = std::ldexp(1.0, -shift_);
  max_price_ = 0x1p61 / static_cast<double>(longest);
  costs_.clear();
  for (const Cost cost : program.costs) costs_.push_back(static_cast<Fixed>(fixed(cost)));
  prices_.resize(program.rows.size());
  margins_.resize(program.column_count());
}

void Appraisal::appraise(std::span<const double> prices, Run& run) {
  const Program& program = *program_;
  const double scale = 1 / unit_;
  Wide total = 0;
  for (std::size_t equation = 0; equation < prices.size(); ++equation) {
    const double price = prices[equation] * scale;
    prices_[equation] = std::abs(price) <= max_price_ ? static_cast<Fixed>(price) : 0;
    total += Wide{prices_[equation]} * program.targets[equation];
  }
  const Fixed* const fixed_prices = prices_.data();
  for (Program::Column column = 0; column < margins_.size(); ++column) {
    Fixed margin = costs_[column];
    for (const Program::Equation equation : program.entries[column]) margin -= fixed_prices[equation];
    margins_[column] = margin;
    total += Wide{std::min<Fixed>(margin, 0)} * program.limits[column];
  }
  total_ = total;
  run.spend(program.pass_cycles());
}

Appraisal::Fixed Appraisal::leeway(Wide allowed) const {
  return static_cast<Fixed>(std::min<Wide>(fixed(allowed) - total_, std::numeric_limits<Fixed>::max()));
}

}  // namespace dlx

#include "optimize/lp_solver.hpp"

#include <algorithm>
#include <cmath>

namespace dlx {
namespace {

// Between these, no number overflows.
constexpr double softest = 1e-6;
constexpr double stiffest = 1e24;

}  // namespace

void Relaxation::load(const Program& program, const Start& start) {
  program_ = &program;
  stiffness_ = std::clamp(start.stiffness, softest, stiffest);
  for (const auto& [option, level] : start.levels) level_of_[option] = level;
  levels_.clear();
  for (const Option option : program.options) levels_.push_back(level_of_[option]);
  for (const auto& [option, level] : start.levels) level_of_[option] = 0;

  std::vector<double>& shortfalls = now_.prices;
  shortfalls.assign(program.targets.begin(), program.targets.end());
  for (Column column = 0; column < program.column_count(); ++column) {
    if (column == levels_.size()) {
      levels_.push_back(
          std::clamp<double>(shortfalls[program.entries[column][0]], 0, program.limits[column]));
    }
    if (levels_[column] == 0) continue;
    for (const Program::Equation equation : program.entries[column]) shortfalls[equation] -= levels_[column];
  }
  now_.anchors.clear();
  for (const Row row : program.rows) {
    now_.anchors.push_back(row < start.prices.size() ? start.prices[row] : 0);
  }
  for (std::size_t i = 0; i < shortfalls.size(); ++i) {
    now_.prices[i] = now_.anchors[i] + stiffness_ * shortfalls[i];
  }
}

void Relaxation::save(Start& start) const {
  const Program& program = *program_;
  start.prices.assign(program.rows.empty() ? 0 : program.rows.back() + 1, 0);
  for (std::size_t i = 0; i < program.rows.size(); ++i) start.prices[program.rows[i]] = now_.anchors[i];
  start.levels.clear();
  for (Column column = 0; column < program.options.size(); ++column) {
    if (levels_[column] > 0) start.levels.emplace_back(program.options[column], levels_[column]);
  }
  start.stiffness = stiffness_;
}

void Relaxation::focus(const Appraisal& appraisal, Run& run) {
  const Program& program = *program_;
  constexpr double reach = 0.6;  // In shortfall.
  const auto margins = appraisal.margins();
  const auto within = static_cast<Appraisal::Fixed>(std::min(reach * stiffness_ / appraisal.unit(), 0x1p62));
  // Overshooting speeds least squares up, but would set moving anchors swinging.
  const double stride = anchors_ == Anchors::stay ? 1.4 : 1;
  now_.working.clear();
  for (Column column = 0; column < margins.size(); ++column) {
    if (margins[column] > within && levels_[column] == 0) continue;
    const auto entries = program.entries[column];
    const auto length = static_cast<std::uint32_t>(entries.size());
    now_.working.push_back({entries.data(), length, column, static_cast<double>(program.costs[column]),
                            levels_[column], static_cast<double>(program.limits[column]),
                            stride / (stiffness_ * std::max(length, 1U))});
  }
  // In one fixed order, and above all in the regular one of a generated file, sweeps can circle for ever.
  // std::shuffle would differ between libraries.
  for (std::size_t left = now_.working.size(); left > 1; --left) {
    std::swap(now_.working[left - 1], now_.working[random_() % left]);
  }
  run.spend(static_cast<Cycles>(3 * margins.size() + 40 * now_.working.size()));
}

inline void Relaxation::shift(State& state, const Member& member, double change) const {
  double* const prices = state.prices.data();
  const double fall = stiffness_ * change;
  for (const Program::Equation equation : std::span(member.entries, member.length)) prices[equation] -= fall;
}

void Relaxation::sweep(State& state, Run& run) const {
  double* const prices = state.prices.data();
  std::size_t entries = 0;
  for (Member& member : state.working) {
    double margin = member.cost;
    for (const Program::Equation equation : std::span(member.entries, member.length)) {
      margin -= prices[equation];
    }
    entries += member.length;
    if (margin >= 0 && member.level == 0) continue;
    const double level = std::min(std::max(member.level - margin * member.give, 0.0), member.limit);
    shift(state, member, level - std::exchange(member.level, level));
  }
  run.spend(static_cast<Cycles>(2 * entries + 10 * state.working.size() + state.anchors.size()));
  if (anchors_ == Anchors::stay) return;
  double* const anchors = state.anchors.data();
  for (std::size_t i = 0; i < state.anchors.size(); ++i) {
    const double step = prices[i] - anchors[i];
    anchors[i] += step;
    prices[i] += step;
  }
}

void Relaxation::sweep(int times, Run& run) {
  for (int i = 0; i < times; ++i) sweep(now_, run);
  for (const Member& member : now_.working) levels_[member.column] = member.level;
}

double Relaxation::probe(const FixedLevel& fixed_level, int sweeps, Run& run) {
  trial_ = now_;
  trial_.working.clear();
  double fixed_cost = 0;
  for (const Member& member : now_.working) {
    const std::optional<double> level =
        member.column < program_->options.size() ? fixed_level(member.column) : std::nullopt;
    if (!level) {
      trial_.working.push_back(member);
      continue;
    }
    shift(trial_, member, *level - member.level);
    fixed_cost += *level * member.cost;
  }
  for (int i = 0; i < sweeps; ++i) sweep(trial_, run);
  return fixed_cost + value(trial_);
}

void Relaxation::tune() {
  const double shortfall = worst_shortfall();
  const double factor = shortfall > 0.1 ? 1.5 : shortfall < 0.04 ? 0.6 : 1;
  if (stiffness_ * factor < softest || stiffness_ * factor > stiffest) return;
  stiffness_ *= factor;
  for (std::size_t i = 0; i < now_.prices.size(); ++i) {
    now_.prices[i] = now_.anchors[i] + factor * (now_.prices[i] - now_.anchors[i]);
  }
}

double Relaxation::value(const State& state) const {
  double sum = 0;
  for (std::size_t i = 0; i < state.prices.size(); ++i) {
    sum += state.prices[i] * (state.prices[i] - state.anchors[i]);
  }
  sum /= stiffness_;
  for (const Member& member : state.working) sum += member.cost * member.level;
  return sum;
}

double Relaxation::worst_shortfall() const {
  double worst = 0;
  for (std::size_t i = 0; i < now_.prices.size(); ++i) {
    worst = std::max(worst, std::abs(now_.prices[i] - now_.anchors[i]));
  }
  return worst / stiffness_;
}

}  // namespace dlx

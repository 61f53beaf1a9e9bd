#include "rate/step_collector.hpp"

#include <algorithm>
#include <utility>

namespace dlx::sudoku::logic {
namespace {

Tenths rating_of(Effort effort) { return base_rating(effort.technique) + effort.bonus; }

}  // namespace

void Findings::begin(Stride stride, std::vector<Step>* steps, std::string_view symbols) {
  stride_ = stride;
  steps_ = steps;
  symbols_ = symbols;
  rating_ = 0;
  technique_ = Technique::none;
  effects_.clear();
  kept_.clear();
  concluded_ = 0;
  ceiling_ = unbounded;
}

int Findings::longest(Technique technique) const {
  return longest_within(std::min(ceiling_ - base_rating(technique), largest_bonus));
}

bool Findings::keep(Effort effort) {
  const bool alone = stride_ == Stride::one_by_one;
  const Tenths rating = rating_of(effort);
  if (rating > ceiling_ || (alone && rating == ceiling_ && effort.length >= easiest_.length)) {
    effects_.resize(concluded_);
    return false;
  }
  const Tenths ceiling = alone ? rating : std::max(rating, rating_);
  if (alone || ceiling < ceiling_) {
    effects_.erase(effects_.begin(), effects_.begin() + static_cast<std::ptrdiff_t>(concluded_));
    concluded_ = 0;
    kept_.clear();
    easiest_ = effort;
    ceiling_ = ceiling;
  }
  easiest_.technique = std::min(easiest_.technique, effort.technique);
  if (steps_ != nullptr) {
    kept_.push_back({effort, effects_.size() - concluded_, {board_->geometry(), symbols_}});
  }
  concluded_ = effects_.size();
  return true;
}

void Findings::take() {
  if (ceiling_ > rating_) {
    rating_ = ceiling_;
    technique_ = easiest_.technique;
  }
  std::span<const Effect> rest = effects_;
  for (Kept& kept : kept_) {
    record(kept, rest.first(kept.effects));
    rest = rest.subspan(kept.effects);
  }
  apply(rest);
  effects_.clear();
  kept_.clear();
  concluded_ = 0;
  ceiling_ = unbounded;
}

/// Steps that are taken at once may overlap, so each is credited only with what is still to do.
void Findings::record(Kept& kept, std::span<const Effect> effects) {
  std::vector<Effect> fresh;
  for (Effect effect : effects) {
    effect.digits &= board_->digits(effect.cell);
    if (effect.digits != 0) fresh.push_back(effect);
  }
  if (fresh.empty()) return;
  Step& step = steps_->emplace_back(kept.account.conclude(fresh));
  step.technique = kept.effort.technique;
  step.rating = to_rating(rating_of(kept.effort));
  apply(fresh);
}

void Findings::apply(std::span<const Effect> effects) {
  for (const Effect& effect : effects) {
    if (effect.places) {
      board_->place(effect.cell, first(effect.digits));
    } else {
      for (const int digit : each(effect.digits)) board_->eliminate(effect.cell, digit);
    }
  }
}

}  // namespace dlx::sudoku::logic

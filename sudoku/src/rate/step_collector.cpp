#include "rate/step_collector.hpp"

#include <algorithm>
#include <utility>

namespace dlx::sudoku::rate {
namespace {

Tenths rating_of(StepDifficulty difficulty) { return base_rating(difficulty.technique) + difficulty.bonus; }

}  // namespace

void StepCollector::begin(StepMode mode, std::vector<Step>* steps, std::string_view symbols) {
  mode_ = mode;
  steps_ = steps;
  symbols_ = symbols;
  rating_ = 0;
  technique_ = Technique::none;
  effects_.clear();
  kept_.clear();
  kept_effects_ = 0;
  max_rating_ = unbounded;
}

int StepCollector::longest(Technique technique) const {
  return longest_within(std::min(max_rating_ - base_rating(technique), largest_bonus));
}

bool StepCollector::keep(StepDifficulty difficulty) {
  const bool one_only = mode_ == StepMode::one_by_one;
  const Tenths rating = rating_of(difficulty);
  if (rating > max_rating_ || (one_only && rating == max_rating_ && difficulty.length >= easiest_.length)) {
    effects_.resize(kept_effects_);
    return false;
  }
  const Tenths max_rating = one_only ? rating : std::max(rating, rating_);
  if (one_only || max_rating < max_rating_) {
    effects_.erase(effects_.begin(), effects_.begin() + static_cast<std::ptrdiff_t>(kept_effects_));
    kept_effects_ = 0;
    kept_.clear();
    easiest_ = difficulty;
    max_rating_ = max_rating;
  }
  easiest_.technique = std::min(easiest_.technique, difficulty.technique);
  if (steps_ != nullptr) {
    kept_.push_back({difficulty, effects_.size() - kept_effects_, {board_->geometry(), symbols_}});
  }
  kept_effects_ = effects_.size();
  return true;
}

void StepCollector::apply_steps() {
  if (max_rating_ > rating_) {
    rating_ = max_rating_;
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
  kept_effects_ = 0;
  max_rating_ = unbounded;
}

/// Steps that are applied together may overlap, so each is recorded with only the effects that are still new.
void StepCollector::record(Kept& kept, std::span<const Effect> effects) {
  std::vector<Effect> fresh;
  for (Effect effect : effects) {
    effect.digits &= board_->digits(effect.cell);
    if (effect.digits != 0) fresh.push_back(effect);
  }
  if (fresh.empty()) return;
  Step& step = steps_->emplace_back(kept.text.finish(fresh));
  step.technique = kept.difficulty.technique;
  step.rating = to_rating(rating_of(kept.difficulty));
  apply(fresh);
}

void StepCollector::apply(std::span<const Effect> effects) {
  for (const Effect& effect : effects) {
    if (effect.places) {
      board_->place(effect.cell, first(effect.digits));
    } else {
      for (const int digit : each(effect.digits)) board_->eliminate(effect.cell, digit);
    }
  }
}

}  // namespace dlx::sudoku::rate

#include "rate/step_collector.hpp"

#include <algorithm>

namespace dlx::sudoku::rate {
namespace {

Tenths rating_of(StepDifficulty difficulty) { return base_rating(difficulty.technique) + difficulty.bonus; }

}  // namespace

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
    const std::span<const Effect> own = std::span(effects_).subspan(kept_effects_);
    kept_.push_back({difficulty, {own.begin(), own.end()}, {board_->geometry(), symbols_}});
  }
  kept_effects_ = effects_.size();
  return true;
}

void StepCollector::apply_steps() {
  if (max_rating_ > rating_) {
    rating_ = max_rating_;
    technique_ = easiest_.technique;
  }
  if (steps_ == nullptr) apply(effects_);
  for (Kept& kept : kept_) record(kept);
  effects_.clear();
  kept_.clear();
  kept_effects_ = 0;
  max_rating_ = unbounded;
}

/// Steps that are applied together may overlap, so each is recorded with only the effects that are still new.
void StepCollector::record(Kept& kept) {
  for (Effect& effect : kept.effects) effect.digits &= board_->digits(effect.cell);
  std::erase_if(kept.effects, [](const Effect& effect) { return effect.digits == 0; });
  if (kept.effects.empty()) return;
  Step& step = steps_->emplace_back(kept.text.finish(kept.effects));
  step.technique = kept.difficulty.technique;
  step.rating = to_rating(rating_of(kept.difficulty));
  apply(kept.effects);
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

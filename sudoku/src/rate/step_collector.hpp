// Collects the steps that one technique finds on a board, and keeps the easiest.
//
//   collector.eliminate(cell, bit(digit));
//   collector.end_step({Technique::pointing}, [&](StepText& text) { text.write("In {}, ...", House{box}); });
#pragma once

#include <string_view>
#include <vector>

#include "rate/board.hpp"
#include "rate/scale.hpp"
#include "rate/step_text.hpp"

namespace dlx::sudoku::rate {

/// How hard a step is.
struct StepDifficulty {
  Technique technique;
  Tenths bonus = 0;
  int length = 0;  ///< Of a chain. Between steps of one rating, the shorter is the easier.

  static StepDifficulty of_chain(Technique technique, int length) {
    return {technique, length_bonus(length), length};
  }
};

enum class StepMode {
  /// Apply every step that is no harder than the rating so far, or if there is none, all the easiest steps.
  /// Which those are does not depend on the order of the search, and so neither does a puzzle's rating.
  all_at_once,
  one_by_one,  ///< Apply only the easiest step.
};

class StepCollector {
 public:
  /// For one pass through one puzzle. Unless `steps` is null, each step that is applied is added to it.
  StepCollector(Board& board, StepMode mode, std::vector<Step>* steps = nullptr,
                std::string_view symbols = {})
      : board_(&board), mode_(mode), steps_(steps), symbols_(symbols) {
    effects_.reserve(max_cells);
  }

  // The effects of the next step. Candidates that are gone already are ignored.
  void place(Cell cell, int digit) { effects_.push_back({cell, bit(digit), true}); }
  void eliminate(Cell cell, Mask digits) {
    digits &= board_->digits(cell);
    if (digits != 0) effects_.push_back({cell, digits, false});
  }
  void eliminate(const CellSet& cells, Mask digits) {
    for (const Cell cell : cells) eliminate(cell, digits);
  }
  void eliminate(int house, Mask places, Mask digits) {
    for (const int place : each(places)) eliminate(board_->geometry().cell_at(house, place), digits);
  }

  /// Ends a step. `describe` is called only if the step has an effect, is kept, and is being recorded.
  template <class Describe>
  void end_step(StepDifficulty difficulty, Describe describe) {
    if (effects_.size() == kept_effects_ || !keep(difficulty)) return;
    if (steps_ != nullptr) describe(kept_.back().text);
  }

  /// The longest chain of this technique that would still be kept.
  [[nodiscard]] int longest(Technique technique) const;

  [[nodiscard]] StepMode mode() const { return mode_; }
  [[nodiscard]] bool empty() const { return kept_effects_ == 0; }

  /// Applies the kept steps to the board, and forgets them.
  void apply_steps();

  /// Of the hardest step applied so far.
  [[nodiscard]] Tenths rating() const { return rating_; }
  [[nodiscard]] Technique technique() const { return technique_; }

 private:
  struct Kept {
    StepDifficulty difficulty;
    std::vector<Effect> effects;
    StepText text;
  };

  bool keep(StepDifficulty difficulty);
  void record(Kept& kept);
  void apply(std::span<const Effect> effects);

  Board* board_;
  StepMode mode_;
  std::vector<Step>* steps_;
  std::string_view symbols_;
  Tenths rating_ = 0;
  Technique technique_ = Technique::none;

  std::vector<Effect> effects_;    ///< Those of the kept steps, then those of the next.
  std::size_t kept_effects_ = 0;   ///< How many belong to the kept steps.
  std::vector<Kept> kept_;         ///< Only where steps are recorded.
  StepDifficulty easiest_{};       ///< Of the kept steps.
  Tenths max_rating_ = unbounded;  ///< No harder step is kept.
};

}  // namespace dlx::sudoku::rate

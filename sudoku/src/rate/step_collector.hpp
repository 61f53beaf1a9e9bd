// Collects the steps that one technique finds on a board, and keeps the easiest.
//
//   findings.eliminate(cell, bit(digit));
//   findings.conclude({Technique::pointing}, [&](Account& account) { account.say("In {}, ...", House{box});
//   });
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "rate/board.hpp"
#include "rate/scale.hpp"
#include "rate/step_text.hpp"

namespace dlx::sudoku::logic {

/// How hard a step is.
struct Effort {
  Technique technique;
  Tenths bonus = 0;
  int length = 0;  ///< Of a chain. Between steps of one rating, the shorter is the easier.

  static Effort of_chain(Technique technique, int length) {
    return {technique, length_bonus(length), length};
  }
};

enum class Stride {
  /// Every step that is no harder than the rating so far, or else all that are rated lowest. Which those are
  /// does not depend on the order of the search, and so neither does a puzzle's rating.
  all_at_once,
  one_by_one,  ///< The easiest step alone.
};

class Findings {
 public:
  explicit Findings(Board& board) : board_(&board) {}

  /// Begins a puzzle. If there are `steps`, each one that is taken is added to them.
  void begin(Stride stride, std::vector<Step>* steps, std::string_view symbols);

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

  /// Ends a step. `argue` is called only if the step has an effect, is kept, and needs words.
  template <class Argue>
  void conclude(Effort effort, Argue argue) {
    if (effects_.size() == concluded_ || !keep(effort)) return;
    if (steps_ == nullptr) return;
    Account account(board_->geometry(), symbols_);
    argue(account);
    kept_.back().account = std::move(account);
  }

  /// The longest chain of this technique that would still be kept.
  [[nodiscard]] int longest(Technique technique) const;

  [[nodiscard]] bool empty() const { return concluded_ == 0; }

  /// Makes the steps on the board, and forgets them.
  void take();

  /// Of the hardest step taken.
  [[nodiscard]] Tenths rating() const { return rating_; }
  [[nodiscard]] Technique technique() const { return technique_; }

 private:
  struct Kept {
    Effort effort;
    std::size_t effects;  ///< How many.
    Account account;
  };

  bool keep(Effort effort);
  void record(Kept& kept, std::span<const Effect> effects);
  void apply(std::span<const Effect> effects);

  Board* board_;
  Stride stride_ = Stride::all_at_once;
  std::vector<Step>* steps_ = nullptr;
  std::string_view symbols_;
  Tenths rating_ = 0;
  Technique technique_ = Technique::none;

  std::vector<Effect> effects_;  ///< Those of the kept steps, then those of the next.
  std::size_t concluded_ = 0;    ///< Where the latter begin.
  std::vector<Kept> kept_;       ///< Only where steps are recorded.
  Effort easiest_{};             ///< Of the kept steps.
  Tenths ceiling_ = unbounded;   ///< No harder step is kept.
};

}  // namespace dlx::sudoku::logic

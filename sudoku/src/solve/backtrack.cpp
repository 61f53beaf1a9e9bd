// The textbook baseline: fill the first empty cell in reading order with each digit that its houses
// lack, in rising order. Houses keep their digits as bit masks.
#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "core/deadline.hpp"
#include "core/digit_set.hpp"
#include "solve/engine.hpp"

namespace dlx::sudoku {
namespace {

/// `Houses` is the most houses that any cell is in. A cell in fewer repeats its first, so that the loops
/// over them have a fixed length.
template <std::size_t Houses>
class BacktrackEngine final : public SerialEngine {
 public:
  BacktrackEngine(const Rules& rules, const SolverOptions& options)
      : options_(options), every_digit_(all_digits(rules.size())), used_(rules.houses().size()) {
    for (Cell cell = 0; cell != rules.cells(); ++cell) {
      Slot& slot = all_slots_.emplace_back(Slot{.cell = cell});
      slot.houses.fill(rules.houses_of(cell).front());
      std::ranges::copy(rules.houses_of(cell), slot.houses.begin());
    }
  }

 private:
  static constexpr std::uint64_t steps_between_clock_checks = 4096;

  struct Slot {
    Cell cell = 0;
    std::array<std::uint16_t, Houses> houses{};
    DigitSet excluded = 0;
    DigitSet untried = 0;  ///< Once the cell is filled, the lowest of these is the digit in it.
  };

  Outcome search_one(PuzzleView puzzle, std::uint64_t limit, std::span<Digit> first_solution) override {
    Outcome outcome;
    if (!place_givens(puzzle)) return outcome;
    std::ranges::copy(puzzle.givens, first_solution.begin());

    const Deadline deadline(options_);
    const std::uint64_t max_guesses =
        options_.max_guesses.value_or(std::numeric_limits<std::uint64_t>::max());
    std::size_t depth = 0;
    for (std::uint64_t steps = 1;; ++steps) {
      if (steps % steps_between_clock_checks == 0 && deadline.passed()) {
        outcome.status = Status::timeout;
        return outcome;
      }
      if (depth < empty_.size()) {
        empty_[depth].untried = candidates(empty_[depth]);
      } else {
        if (outcome.solutions++ == 0) write_solution(first_solution);
        if (outcome.solutions == limit) return outcome;
      }
      while (depth == empty_.size() || empty_[depth].untried == 0) {
        if (depth == 0) return outcome;
        undo(empty_[--depth]);
      }
      Slot& slot = empty_[depth++];
      const bool is_guess = without_lowest(slot.untried) != 0;
      if (outcome.guesses + is_guess > max_guesses) return {Status::timeout, outcome.solutions, max_guesses};
      outcome.guesses += is_guess;
      place(slot, slot.untried ^ without_lowest(slot.untried));
    }
  }

  /// Also lists the empty cells. Fails where a given clashes or is excluded.
  bool place_givens(PuzzleView puzzle) {
    std::ranges::fill(used_, 0);
    empty_ = all_slots_;
    for (const Exclusion& exclusion : puzzle.exclusions) {
      empty_[exclusion.cell].excluded |= only(exclusion.digit);
    }
    for (const Slot& slot : empty_) {
      const DigitSet given = only(puzzle.givens[slot.cell]);
      if ((given & ~candidates(slot)) != 0) return false;
      place(slot, given);
    }
    std::erase_if(empty_, [&](const Slot& slot) { return puzzle.givens[slot.cell] != blank; });
    return true;
  }

  [[nodiscard]] DigitSet candidates(const Slot& slot) const {
    DigitSet taken = slot.excluded;
    for (const auto house : slot.houses) taken |= used_[house];
    return every_digit_ & ~taken;
  }

  void place(const Slot& slot, DigitSet digit) {
    for (const auto house : slot.houses) used_[house] |= digit;
  }

  void undo(Slot& slot) {
    const DigitSet digit = slot.untried ^ without_lowest(slot.untried);
    for (const auto house : slot.houses) used_[house] &= ~digit;
    slot.untried ^= digit;
  }

  void write_solution(std::span<Digit> solution) const {
    for (const Slot& slot : empty_) solution[slot.cell] = lowest(slot.untried);
  }

  const SolverOptions& options_;
  DigitSet every_digit_;
  std::vector<Slot> all_slots_;
  std::vector<Slot> empty_;
  std::vector<DigitSet> used_;
};

}  // namespace

std::unique_ptr<BatchEngine> make_backtrack_engine(const Rules& rules, const SolverOptions& options) {
  // A row, a column and a region; variants add at most the two diagonals and a window.
  const bool has_three_kinds = rules.houses().size() == 3 * static_cast<std::size_t>(rules.size());
  if (has_three_kinds) return std::make_unique<BacktrackEngine<3>>(rules, options);
  return std::make_unique<BacktrackEngine<6>>(rules, options);
}

}  // namespace dlx::sudoku

// Finds the smallest repairs of puzzles by solving changed copies of them, in batches that mix many puzzles.
#pragma once

#include <algorithm>
#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/typo.hpp>
#include <memory>
#include <utility>
#include <vector>

#include "core/deadline.hpp"
#include "core/digit_set.hpp"
#include "core/givens.hpp"
#include "solve/engine.hpp"
#include "typo/diagnosis.hpp"
#include "typo/next_slips.hpp"

namespace dlx::sudoku {

/// Looks for repairs of 0, 1, 2... slips in turn. A partial repair first picks its slips, and blanks the
/// cells whose new digits are undecided. If the puzzle then has no solution, the repair is dropped. If it has
/// one, that gives the new digits. If it has several, it branches on the first undecided cell.
class PuzzleRepairSearch {
 public:
  /// The rules and options must outlive the search.
  PuzzleRepairSearch(const Rules& rules, const SolverOptions& options, Slips slips)
      : rules_(rules),
        options_(options),
        slips_(slips),
        engine_options_(options),
        engine_(make_engine(rules, engine_options_)),
        batch_size_(batch_size(rules, options.engine).ample),
        repaired_{Grids(rules.cells())} {}

  /// The arguments must last until `diagnose_all` has returned. `key` is empty if there is none.
  void add(PuzzleView puzzle, GridView key, int max_typos, Diagnosis& diagnosis) {
    set_finding(diagnosis, Finding::unrepairable);
    waiting_.push_back({puzzle, key, &diagnosis, static_cast<std::size_t>(max_typos)});
  }

  /// Writes the diagnosis of each puzzle that was added since the last call.
  void diagnose_all() {
    std::vector<Input> inputs = std::exchange(waiting_, {});
    for (typos_ = 0; !inputs.empty(); ++typos_) {
      search(inputs);
      std::erase_if(inputs, [&](Input& input) { return is_finished(input); });
      if (typos_ > 0) continue;
      for (Input& input : inputs) input.clashes = all_clashes(rules_, input.puzzle.givens);
    }
  }

 private:
  /// Every pair of givens that clash, once for each house that they share.
  static std::vector<Clash> all_clashes(const Rules& rules, GridView givens) {
    std::vector<Clash> clashes;
    for_each_repeat(rules.houses(), givens, [&](const std::vector<Cell>& house, Cell second) {
      for (const Cell first : house) {
        if (first < second && givens[first] == givens[second]) clashes.push_back({first, second});
      }
    });
    return clashes;
  }

  /// A repair keeps the number of givens, so with too few it cannot leave one solution.
  static std::size_t changeable_cells(const Rules& rules, PuzzleView puzzle) {
    const std::size_t givens = puzzle.givens.size() - std::ranges::count(puzzle.givens, blank);
    const std::size_t needed = fewest_givens(rules);
    return givens < needed && puzzle.exclusions.empty() ? 0 : givens;
  }

  /// A puzzle to diagnose. Its finding is `unrepairable` until a repair is found.
  struct Input {
    PuzzleView puzzle;
    GridView key;
    Diagnosis* diagnosis;
    std::size_t max_typos;
    std::vector<Clash> clashes{};
    bool lacks_clue = false;  ///< Its key is one of several solutions.
    Seconds spent{};
  };

  struct PartialRepair {
    Input* input;
    std::size_t typos = 0;
    std::vector<Change> changes{};
  };

  void search(std::vector<Input>& inputs) {
    stack_.clear();
    for (Input& input : inputs) stack_.push_back({&input});
    while (!stack_.empty()) {
      const auto start = options_.timeout ? Clock::now() : Clock::time_point();
      take_batch();
      run_batch();
      if (!options_.timeout || batch_.empty()) continue;
      const Seconds share = Seconds(Clock::now() - start) / batch_.size();
      for (const PartialRepair& repair : batch_) repair.input->spent += share;
    }
  }

  /// Moves partial repairs from the stack to the batch, and drops those of puzzles that have timed out.
  void take_batch() {
    batch_.clear();
    Seconds least_spent = Seconds::max();
    for (; !stack_.empty() && batch_.size() < batch_size_; stack_.pop_back()) {
      const Input& input = *stack_.back().input;
      if (input.diagnosis->finding == Finding::timeout) continue;
      if (options_.stop.stop_requested() || (options_.timeout && input.spent > *options_.timeout)) {
        set_finding(*input.diagnosis, Finding::timeout);
        continue;
      }
      least_spent = std::min(least_spent, input.spent);
      batch_.push_back(std::move(stack_.back()));
    }
    if (options_.timeout && !batch_.empty()) engine_options_.timeout = *options_.timeout - least_spent;
  }

  void run_batch() {
    repaired_.givens.clear();
    repaired_.exclusions.clear();
    for (const PartialRepair& repair : batch_) {
      repair.typos < typos_ ? pick_next_slip(repair) : add_repaired_puzzle(repair);
    }
    if (repaired_.givens.empty()) return;

    prepare_answers(repaired_, answers_);
    engine_->search(repaired_, solutions_for_status, answers_);
    std::size_t index = 0;
    for (PartialRepair& repair : batch_) {
      if (repair.typos == typos_) evaluate(repair, index++);
    }
  }

  void pick_next_slip(const PartialRepair& repair) {
    Input& input = *repair.input;
    const auto visit = [&](const std::vector<Change>& changes) {
      stack_.push_back({&input, repair.typos + 1, changes});
    };
    NextSlips next(slips_, rules_.size(), input.puzzle, repair.changes, typos_ - repair.typos - 1);
    if (input.key.empty()) return next.for_clashes(input.clashes, visit);
    input.lacks_clue ? next.for_missing_clue(input.key, visit) : next.for_key(input.key, visit);
  }

  void add_repaired_puzzle(const PartialRepair& repair) {
    const std::size_t index = repaired_.givens.size();
    repair.input->puzzle.append_to(repaired_);
    for (const Change& change : repair.changes) {
      repaired_.givens[index][change.cell] = change.to == undecided ? blank : change.to;
      if (change.to == undecided) repaired_.exclusions.push_back({index, change.cell, change.from});
    }
  }

  void evaluate(PartialRepair& repair, std::size_t index) {
    Diagnosis& diagnosis = *repair.input->diagnosis;
    const Outcome& outcome = answers_.outcomes[index];
    if (diagnosis.finding == Finding::timeout) return;
    if (outcome.status == Status::timeout && !rules_.find_clash(repaired_.givens[index])) {
      return set_finding(diagnosis, Finding::timeout);
    }
    if (typos_ == 0) return evaluate_unchanged(*repair.input, index);
    if (outcome.solutions > 1) return pick_next_digit(repair, repaired_.givens[index]);
    if (!has_right_solution(*repair.input, index)) return;
    for (Change& change : repair.changes) {
      if (change.to == undecided) change.to = answers_.solutions[index][change.cell];
    }
    add_repair(diagnosis, repair.changes, typos_);
  }

  void evaluate_unchanged(Input& input, std::size_t index) {
    if (has_right_solution(input, index)) input.diagnosis->finding = Finding::ok;
    if (answers_.outcomes[index].solutions < 2) return;
    if (input.key.empty()) {
      input.diagnosis->finding = Finding::multiple;
    } else {
      input.lacks_clue = input.puzzle.allows(input.key);
    }
  }

  /// Whether the changed puzzle has exactly one solution, which equals the key if there is a key.
  [[nodiscard]] bool has_right_solution(const Input& input, std::size_t index) const {
    return answers_.outcomes[index].solutions == 1 &&
           (input.key.empty() || std::ranges::equal(input.key, answers_.solutions[index]));
  }

  void pick_next_digit(const PartialRepair& repair, GridView givens) {
    const auto open = std::ranges::find(repair.changes, undecided, &Change::to);
    if (open == repair.changes.end()) return;
    DigitSet digits = all_digits(rules_.size()) & ~only(open->from);
    for (const int house : rules_.houses_of(open->cell)) {
      for (const Cell peer : rules_.houses()[house]) digits &= ~only(givens[peer]);
    }
    for (; digits != 0; digits = without_lowest(digits)) {
      stack_.push_back(repair);
      stack_.back().changes[open - repair.changes.begin()].to = lowest(digits);
    }
  }

  bool is_finished(Input& input) const {
    Diagnosis& diagnosis = *input.diagnosis;
    if (diagnosis.finding == Finding::unrepairable) finish_diagnosis(diagnosis);
    if (input.lacks_clue) {
      if (typos_ == 0 && input.max_typos > 0) return false;
      if (diagnosis.finding == Finding::unrepairable) diagnosis.finding = Finding::multiple;
    }
    return diagnosis.finding != Finding::unrepairable ||
           typos_ >= std::min(input.max_typos, changeable_cells(rules_, input.puzzle));
  }

  const Rules& rules_;
  const SolverOptions& options_;
  Slips slips_;

  /// The engine is called directly: most changed puzzles have no solution, and a Solver would look through
  /// each of those for a clash.
  SolverOptions engine_options_;
  std::unique_ptr<BatchEngine> engine_;
  std::size_t batch_size_;

  std::vector<Input> waiting_;
  std::size_t typos_ = 0;             ///< The size of the repairs that are being sought.
  std::vector<PartialRepair> stack_;  ///< It makes the search depth first, and its memory small.
  std::vector<PartialRepair> batch_;
  Puzzles repaired_;
  Answers answers_;
};

}  // namespace dlx::sudoku

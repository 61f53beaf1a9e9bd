#include "typo/puzzle_mender.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "digit_set.hpp"
#include "engines/engine.hpp"
#include "givens.hpp"
#include "typo/clashes.hpp"
#include "typo/repairs.hpp"

namespace dlx::sudoku {
namespace {

using Clock = std::chrono::steady_clock;

/// Other engines gain nothing from a batch, and one trial at a time lets the clock be read between them.
std::size_t batch_size_for(const Rules& rules, Engine engine) {
  constexpr std::size_t vector_batch = 4096;
  return uses_lanes(rules, engine) ? vector_batch : 1;
}

/// A repair keeps the number of givens, so with too few it cannot leave one solution.
std::size_t changeable_cells(const Rules& rules, PuzzleView puzzle) {
  const std::size_t givens = puzzle.givens.size() - std::ranges::count(puzzle.givens, blank);
  const std::size_t needed = fewest_givens(rules);
  return givens < needed && puzzle.exclusions.empty() ? 0 : givens;
}

/// Every pair of givens that clash, once for each house that they share.
std::vector<Clash> all_clashes(const Rules& rules, GridView givens) {
  std::vector<Clash> clashes;
  for_each_repeat(rules, givens, [&](const std::vector<Cell>& house, Cell second) {
    for (const Cell first : house) {
      if (first < second && givens[first] == givens[second]) clashes.push_back({first, second});
    }
  });
  return clashes;
}

}  // namespace

PuzzleMender::PuzzleMender(const Rules& rules, const SolverOptions& options)
    : options_(options),
      solver_(rules, options),
      solver_timeout_(options.timeout),
      batch_size_(batch_size_for(rules, options.engine)),
      trials_{Grids(rules.cells())} {}

void PuzzleMender::add(PuzzleView puzzle, int max_typos, Diagnosis& diagnosis) {
  set_finding(diagnosis, Finding::unrepairable);
  waiting_.push_back({puzzle, &diagnosis, static_cast<std::size_t>(max_typos)});
}

void PuzzleMender::diagnose_all() {
  std::vector<Patient> patients = std::exchange(waiting_, {});
  for (typos_ = 0; !patients.empty(); ++typos_) {
    search(patients);
    std::erase_if(patients, [&](Patient& patient) { return is_finished(patient); });
    if (typos_ > 0) continue;
    for (Patient& patient : patients) patient.clashes = all_clashes(solver_.rules(), patient.puzzle.givens);
  }
}

bool PuzzleMender::is_finished(Patient& patient) const {
  Diagnosis& diagnosis = *patient.diagnosis;
  if (diagnosis.finding == Finding::unrepairable) conclude(diagnosis);
  return diagnosis.finding != Finding::unrepairable ||
         typos_ >= std::min(patient.max_typos, changeable_cells(solver_.rules(), patient.puzzle));
}

void PuzzleMender::search(std::vector<Patient>& patients) {
  drafts_.clear();
  for (Patient& patient : patients) drafts_.push_back({&patient});
  while (!drafts_.empty()) {
    const auto start = options_.timeout ? Clock::now() : Clock::time_point();
    take_batch();
    run_trials();
    if (!options_.timeout || batch_.empty()) continue;
    const Seconds share = Seconds(Clock::now() - start) / batch_.size();
    for (const Draft& draft : batch_) draft.patient->spent += share;
  }
}

/// Drops the drafts of puzzles that have been given up.
void PuzzleMender::take_batch() {
  batch_.clear();
  Seconds least_spent = Seconds::max();
  for (; !drafts_.empty() && batch_.size() < batch_size_; drafts_.pop_back()) {
    const Patient& patient = *drafts_.back().patient;
    if (patient.diagnosis->finding == Finding::timeout) continue;
    if (options_.stop.stop_requested() || (options_.timeout && patient.spent > *options_.timeout)) {
      set_finding(*patient.diagnosis, Finding::timeout);
      continue;
    }
    least_spent = std::min(least_spent, patient.spent);
    batch_.push_back(std::move(drafts_.back()));
  }
  if (options_.timeout && !batch_.empty()) allow_time(*options_.timeout - least_spent);
}

/// A solver's timeout is fixed and applies to each trial, so a late trial needs a solver with less patience.
/// Rounding up to a tenth of the whole makes such changes rare.
void PuzzleMender::allow_time(Seconds time_left) {
  if (time_left == solver_timeout_) return;
  const Seconds step = *options_.timeout / 10;
  SolverOptions options = options_;
  options.timeout = *options_.timeout - step * std::floor((*options_.timeout - time_left) / step);
  if (std::exchange(solver_timeout_, options.timeout) != options.timeout) {
    solver_ = Solver(solver_.rules(), options);
  }
}

void PuzzleMender::run_trials() {
  trials_.givens.clear();
  trials_.exclusions.clear();
  for (const Draft& draft : batch_) draft.changes.size() < typos_ ? pick_next_cell(draft) : pose_trial(draft);
  if (trials_.givens.empty()) return;

  solver_.solve(trials_, answers_);
  std::size_t trial = 0;
  for (Draft& draft : batch_) {
    if (draft.changes.size() == typos_) judge(draft, trial++);
  }
}

void PuzzleMender::pick_next_cell(const Draft& draft) {
  const GridView givens = draft.patient->puzzle.givens;
  std::vector<Change> changes = draft.changes;
  const std::size_t first = changes.empty() ? 0 : changes.back().cell + 1;
  changes.emplace_back();
  for (std::size_t cell = first; cell < givens.size(); ++cell) {
    if (givens[cell] == blank) continue;
    changes.back() = {static_cast<Cell>(cell), givens[cell], blank};
    if (may_end_clashes(draft.patient->clashes, changes, typos_ - changes.size())) {
      drafts_.push_back({draft.patient, changes});
    }
  }
}

void PuzzleMender::pose_trial(const Draft& draft) {
  const std::size_t trial = trials_.givens.size();
  draft.patient->puzzle.append_to(trials_);
  for (const Change& change : draft.changes) {
    trials_.givens[trial][change.cell] = change.to;
    if (change.to == blank) trials_.exclusions.push_back({trial, change.cell, change.from});
  }
}

void PuzzleMender::judge(Draft& draft, std::size_t trial) {
  Diagnosis& diagnosis = *draft.patient->diagnosis;
  const Status status = answers_.outcomes[trial].status;
  if (diagnosis.finding == Finding::timeout) return;
  if (status == Status::timeout) return set_finding(diagnosis, Finding::timeout);
  if (status != Status::unique && status != Status::multiple) return;

  if (typos_ == 0) {
    diagnosis.finding = status == Status::unique ? Finding::ok : Finding::multiple;
  } else if (status == Status::unique) {
    for (Change& change : draft.changes) change.to = answers_.solutions[trial][change.cell];
    add_repair(diagnosis, draft.changes);
  } else if (draft.changes.back().to == blank) {
    pick_next_digit(draft, trials_.givens[trial]);
  }
}

void PuzzleMender::pick_next_digit(const Draft& draft, GridView trial) {
  const Rules& rules = solver_.rules();
  const auto open = std::ranges::find(draft.changes, blank, &Change::to);
  DigitSet digits = all_digits(rules.size()) & ~only(open->from);
  for (const int house : rules.houses_of(open->cell)) {
    for (const Cell peer : rules.houses()[house]) digits &= ~only(trial[peer]);
  }
  for (; digits != 0; digits = without_lowest(digits)) {
    drafts_.push_back(draft);
    drafts_.back().changes[open - draft.changes.begin()].to = lowest(digits);
  }
}

}  // namespace dlx::sudoku

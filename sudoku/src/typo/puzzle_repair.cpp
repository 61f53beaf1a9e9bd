#include "typo/puzzle_repair.hpp"

#include <algorithm>
#include <dlx/sudoku/batch_size.hpp>
#include <utility>

#include "core/digit_set.hpp"
#include "core/givens.hpp"
#include "solve/tally.hpp"
#include "typo/clashes.hpp"
#include "typo/diagnosis.hpp"

namespace dlx::sudoku {
namespace {

using Clock = std::chrono::steady_clock;

/// A repair keeps the number of givens, so with too few it cannot leave one solution.
std::size_t changeable_cells(const Rules& rules, PuzzleView puzzle) {
  const std::size_t givens = puzzle.givens.size() - std::ranges::count(puzzle.givens, blank);
  const std::size_t needed = fewest_givens(rules);
  return givens < needed && puzzle.exclusions.empty() ? 0 : givens;
}

}  // namespace

PuzzleMender::PuzzleMender(const Rules& rules, const SolverOptions& options, Slips slips)
    : rules_(rules),
      options_(options),
      slips_(slips),
      trial_options_(options),
      engine_(make_engine(rules, trial_options_)),
      batch_size_(batch_size(rules, options.engine).ample),
      trials_{Grids(rules.cells())} {}

void PuzzleMender::add(PuzzleView puzzle, GridView key, int max_typos, Diagnosis& diagnosis) {
  set_finding(diagnosis, Finding::unrepairable);
  waiting_.push_back({puzzle, key, &diagnosis, static_cast<std::size_t>(max_typos)});
}

void PuzzleMender::diagnose_all() {
  std::vector<Patient> patients = std::exchange(waiting_, {});
  for (typos_ = 0; !patients.empty(); ++typos_) {
    search(patients);
    std::erase_if(patients, [&](Patient& patient) { return is_finished(patient); });
    if (typos_ > 0) continue;
    for (Patient& patient : patients) patient.clashes = all_clashes(rules_, patient.puzzle.givens);
  }
}

bool PuzzleMender::is_finished(Patient& patient) const {
  Diagnosis& diagnosis = *patient.diagnosis;
  if (diagnosis.finding == Finding::unrepairable) conclude(diagnosis);
  if (patient.lacks_clue) {
    if (typos_ == 0 && patient.max_typos > 0) return false;
    if (diagnosis.finding == Finding::unrepairable) diagnosis.finding = Finding::multiple;
  }
  return diagnosis.finding != Finding::unrepairable ||
         typos_ >= std::min(patient.max_typos, changeable_cells(rules_, patient.puzzle));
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
  if (options_.timeout && !batch_.empty()) trial_options_.timeout = *options_.timeout - least_spent;
}

void PuzzleMender::run_trials() {
  trials_.givens.clear();
  trials_.exclusions.clear();
  for (const Draft& draft : batch_) draft.typos < typos_ ? pick_next_slip(draft) : pose_trial(draft);
  if (trials_.givens.empty()) return;

  prepare_answers(trials_, answers_);
  engine_->search(trials_, Tally::telling_solutions, answers_);
  std::size_t trial = 0;
  for (Draft& draft : batch_) {
    if (draft.typos == typos_) judge(draft, trial++);
  }
}

void PuzzleMender::pick_next_slip(const Draft& draft) {
  Patient& patient = *draft.patient;
  const auto take = [&](const std::vector<Change>& changes) {
    drafts_.push_back({&patient, draft.typos + 1, changes});
  };
  const NextSlips next(slips_, rules_.size(), patient.puzzle, draft.changes, typos_ - draft.typos - 1);
  if (patient.key.empty()) return next.that_may_end(patient.clashes, take);
  patient.lacks_clue ? next.dropped_from(patient.key, take) : next.that_lead_to(patient.key, take);
}

void PuzzleMender::pose_trial(const Draft& draft) {
  const std::size_t trial = trials_.givens.size();
  draft.patient->puzzle.append_to(trials_);
  for (const Change& change : draft.changes) {
    trials_.givens[trial][change.cell] = change.to == undecided ? blank : change.to;
    if (change.to == undecided) trials_.exclusions.push_back({trial, change.cell, change.from});
  }
}

void PuzzleMender::judge(Draft& draft, std::size_t trial) {
  Diagnosis& diagnosis = *draft.patient->diagnosis;
  const Outcome& outcome = answers_.outcomes[trial];
  if (diagnosis.finding == Finding::timeout) return;
  if (outcome.status == Status::timeout && !rules_.find_clash(trials_.givens[trial])) {
    return set_finding(diagnosis, Finding::timeout);
  }
  if (typos_ == 0) return judge_as_it_stands(*draft.patient, trial);
  if (outcome.solutions > 1) return pick_next_digit(draft, trials_.givens[trial]);
  if (!is_sound(*draft.patient, trial)) return;
  for (Change& change : draft.changes) {
    if (change.to == undecided) change.to = answers_.solutions[trial][change.cell];
  }
  add_repair(diagnosis, draft.changes, typos_);
}

void PuzzleMender::judge_as_it_stands(Patient& patient, std::size_t trial) {
  if (is_sound(patient, trial)) patient.diagnosis->finding = Finding::ok;
  if (answers_.outcomes[trial].solutions < 2) return;
  if (patient.key.empty()) {
    patient.diagnosis->finding = Finding::multiple;
  } else {
    patient.lacks_clue = patient.puzzle.allows(patient.key);
  }
}

/// Whether the trial has one solution, which is the key if there is one.
bool PuzzleMender::is_sound(const Patient& patient, std::size_t trial) const {
  return answers_.outcomes[trial].solutions == 1 &&
         (patient.key.empty() || std::ranges::equal(patient.key, answers_.solutions[trial]));
}

void PuzzleMender::pick_next_digit(const Draft& draft, GridView trial) {
  const auto open = std::ranges::find(draft.changes, undecided, &Change::to);
  if (open == draft.changes.end()) return;
  DigitSet digits = all_digits(rules_.size()) & ~only(open->from);
  for (const int house : rules_.houses_of(open->cell)) {
    for (const Cell peer : rules_.houses()[house]) digits &= ~only(trial[peer]);
  }
  for (; digits != 0; digits = without_lowest(digits)) {
    drafts_.push_back(draft);
    drafts_.back().changes[open - draft.changes.begin()].to = lowest(digits);
  }
}

}  // namespace dlx::sudoku

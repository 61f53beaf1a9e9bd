#include "ops/typo.hpp"

#include <algorithm>

#include "ops/clues.hpp"

namespace dlx::batch::ops {
namespace {

using sudoku::blank;
using sudoku::GridView;

/// Whether each of these houses of a full grid holds every digit.
bool are_complete(std::span<const std::vector<sudoku::Cell>> houses, GridView grid) {
  return std::ranges::all_of(houses, [&](const std::vector<sudoku::Cell>& house) {
    std::uint32_t digits = 0;
    for (const sudoku::Cell cell : house) digits |= 1U << grid[cell];
    return digits == (2U << house.size()) - 2;
  });
}

/// Whether a half turn takes every clue to the place of a clue.
bool has_symmetric_clues(GridView givens) {
  const auto are_alike = [](sudoku::Digit a, sudoku::Digit b) { return (a == blank) == (b == blank); };
  return std::equal(givens.begin(), givens.end(), givens.rbegin(), are_alike);
}

/// With 16 clues and 16 blanks, fewer than one pattern in 40,000 is symmetric by chance.
bool is_symmetric_by_design(GridView givens) {
  const std::size_t blanks = count_blanks(givens);
  return std::min(blanks, givens.size() - blanks) >= 16 && has_symmetric_clues(givens);
}

void apply(std::span<const sudoku::Change> repair, GridView givens, sudoku::Grid& repaired) {
  repaired.assign(givens.begin(), givens.end());
  for (const sudoku::Change& change : repair) repaired[change.cell] = change.to;
}

std::vector<sudoku::Change> differences(GridView from, GridView to) {
  std::vector<sudoku::Change> changes;
  for (sudoku::Cell cell = 0; cell != from.size(); ++cell) {
    if (from[cell] != to[cell]) changes.push_back({cell, from[cell], to[cell]});
  }
  return changes;
}

/// Puzzle makers often place clues symmetrically, and a slip hardly ever does. Returns whether exactly one of
/// the repairs makes the clues symmetric; `repaired` is then its result.
bool apply_symmetric_repair(const sudoku::Diagnosis& diagnosis, GridView givens, sudoku::Grid& repaired) {
  std::optional<std::size_t> chosen;
  for (std::size_t repair = 0; repair < diagnosis.repair_count(); ++repair) {
    apply(diagnosis.repair(repair), givens, repaired);
    if (!has_symmetric_clues(repaired)) continue;
    if (chosen) return false;
    chosen = repair;
  }
  if (chosen) apply(diagnosis.repair(*chosen), givens, repaired);
  return chosen.has_value();
}

}  // namespace

TypoChecker::TypoChecker(const sudoku::Rules& rules, const TypoRequest& request)
    : rules_(rules), request_(request), finder_(rules, request.search), keys_(rules.cells()) {}

void TypoChecker::check(const sudoku::Puzzles& puzzles, const sudoku::Grids& solutions) {
  puzzles_ = &puzzles;
  keys_.resize(solutions.size());
  for (std::size_t index = 0; index < solutions.size(); ++index) {
    const GridView grid = solutions[index];
    const bool is_correct = are_complete(rules_.houses(), grid) && !rules_.find_breach(grid);
    is_correct ? void(std::ranges::copy(grid, keys_[index].begin()))
               : void(std::ranges::fill(keys_[index], blank));
  }
  const bool uses_keys = request_.keys != Keys::none && !keys_.empty();
  uses_keys ? finder_.diagnose(puzzles, keys_, diagnoses_) : finder_.diagnose(puzzles, diagnoses_);
  rule_typos_.clear();
  if (!rules_.houses_suffice() && request_.search.slips.digit && request_.search.max_typos != 0) {
    for (std::size_t index = 0; index < diagnoses_.size(); ++index) {
      find_rule_typos(index, solutions.empty() ? GridView() : solutions[index]);
    }
  }
  key_typos_.clear();
  if (uses_keys) find_key_typos(solutions);
}

/// A wrong number in a rule makes the right solution look wrong. So a stored grid that only such a repair
/// makes the puzzle's solution is its key after all, and outweighs whatever was found without it.
void TypoChecker::find_rule_typos(std::size_t index, GridView stored) {
  using sudoku::Finding;
  if (has_key(index)) return;
  const sudoku::SolverOptions& options = request_.search.solver;
  const auto search = [&](GridView key) {
    return sudoku::find_rule_typos(rules_, puzzle_at(*puzzles_, index), key, {options.timeout, options.stop});
  };
  sudoku::Diagnosis& diagnosis = diagnoses_[index];
  const bool was_sound = diagnosis.finding == Finding::ok;
  const bool needs_repair = diagnosis.finding == Finding::typo || diagnosis.finding == Finding::ambiguous ||
                            diagnosis.finding == Finding::unrepairable;

  // It is empty until a search finds repairs, and nothing once time has run out.
  std::optional<std::vector<sudoku::RuleChange>> found(std::in_place);
  if (!stored.empty() && !has_solution(index) && are_complete(rules_.houses(), stored)) {
    found = search(stored);
    if (found && !found->empty()) std::ranges::copy(stored, keys_[index].begin());
  }
  if (found && !has_key(index)) {
    if (!needs_repair) return;
    found = search({});
  }
  if (!found) {
    diagnosis = {.finding = Finding::timeout, .changes = {}};
  } else if (!found->empty()) {
    if (has_key(index) || diagnosis.typos != 1) diagnosis = {.typos = 1, .changes = {}};
    diagnosis.finding = diagnosis.repair_count() + found->size() == 1 ? Finding::typo : Finding::ambiguous;
    rule_typos_[index] = {std::move(*found), was_sound};
  }
}

/// Empty unless the grid is full, and has one smallest repair.
std::vector<sudoku::Change> TypoChecker::typos_within(GridView key) {
  if (count_blanks(key) > 0) return {};
  if (!key_finder_) key_finder_.emplace(rules_, sudoku::TypoOptions{{}, request_.search.solver, all_slips});
  sudoku::Puzzles alone{sudoku::Grids(rules_.cells())};
  alone.givens.push_back(key);
  std::vector<sudoku::Diagnosis> found;
  key_finder_->diagnose(alone, found);
  if (found[0].finding != sudoku::Finding::typo) return {};
  return std::move(found[0].changes);
}

/// A full grid with a few typos shows them by itself. Any other is compared with the solution of its puzzle,
/// if that is sound.
void TypoChecker::find_key_typos(const sudoku::Grids& solutions) {
  std::vector<std::size_t> sound;
  sudoku::Puzzles to_solve{sudoku::Grids(rules_.cells())};
  for (std::size_t index = 0; index < solutions.size(); ++index) {
    if (has_solution(index) || 2 * count_blanks(solutions[index]) > rules_.cells()) continue;
    const bool is_sound = diagnoses_[index].finding == sudoku::Finding::ok;
    const sudoku::PuzzleView puzzle = puzzle_at(*puzzles_, index);
    if (!is_sound && are_complete(rules_.houses(), solutions[index])) {
      key_typos_[index] = {
          {}, false, plain_name(rules_.constraints()[rules_.find_breach(solutions[index]).value_or(0)])};
    } else if (const std::vector<sudoku::Change> typos = typos_within(solutions[index]); !typos.empty()) {
      sudoku::Grid repaired;
      apply(typos, solutions[index], repaired);
      key_typos_[index] = {typos, is_sound && puzzle.allows(repaired)};
    } else if (is_sound) {
      sound.push_back(index);
      puzzle.append_to(to_solve);
    }
  }
  if (sound.empty()) return;
  if (!solver_) solver_.emplace(rules_, request_.search.solver);
  sudoku::Answers answers;
  solver_->solve(to_solve, answers, 1);
  for (std::size_t place = 0; place < sound.size(); ++place) {
    if (!ops::has_solution(answers.outcomes[place].status)) continue;
    // A grid that is wrong in a third of its cells is something else than a mistyped solution.
    const std::vector<sudoku::Change> changes =
        differences(solutions[sound[place]], answers.solutions[place]);
    if (3 * changes.size() < rules_.cells()) key_typos_[sound[place]] = {changes, true};
  }
}

std::vector<sudoku::Change> TypoChecker::disagreements(std::size_t index) const {
  if (status(index) != Status::unrepairable || !has_key(index)) return {};
  std::vector<sudoku::Change> changes = differences(puzzles_->givens[index], keys_[index]);
  std::erase_if(changes, [](const sudoku::Change& change) { return change.from == blank; });
  return changes;
}

Status TypoChecker::fix_rule(std::size_t index, std::string& variant) const {
  const sudoku::RuleChange& change = rule_typos(index).front();
  if (has_solution(index)) {
    const sudoku::Rules changed_rule =
        sudoku::Rules(rules_.size(), sudoku::Variant::latin).with({change.after});
    if (changed_rule.find_breach(keys_[index])) return Status::contradicted;
  }
  // If the puzzle has one solution as it stands, the stored one may be what is wrong.
  const bool is_confirmed =
      has_key(index) && (request_.keys == Keys::required || !rule_typos_.at(index).was_sound);
  if (!is_confirmed && !request_.guesses) return Status::unconfirmed;
  const std::optional<std::string> changed = sudoku::with_rule_change(variant, change);
  if (changed) variant = *changed;
  return changed ? Status::fixed : Status::typo;
}

Status TypoChecker::fix(std::size_t index, sudoku::Grid& repaired, std::string& variant) const {
  const Status found = status(index);
  if (found != Status::typo && found != Status::ambiguous) return found;
  const sudoku::PuzzleView puzzle = puzzle_at(*puzzles_, index);
  if (!rule_typos(index).empty()) {
    repaired.assign(puzzle.givens.begin(), puzzle.givens.end());
    return found == Status::typo ? fix_rule(index, variant) : found;
  }
  if (found == Status::typo) {
    apply(diagnoses_[index].repair(0), puzzle.givens, repaired);
  } else if (!has_key(index) || !apply_symmetric_repair(diagnoses_[index], puzzle.givens, repaired)) {
    return found;
  }
  // The repaired puzzle has one solution, so a correct grid that keeps its clues is that solution.
  if (has_solution(index) && !sudoku::PuzzleView{repaired, puzzle.exclusions}.allows(keys_[index])) {
    return Status::contradicted;
  }
  return request_.guesses || is_confirmed(index, repaired) ? Status::fixed : Status::unconfirmed;
}

bool TypoChecker::is_confirmed(std::size_t index, GridView repaired) const {
  const GridView givens = puzzles_->givens[index];
  if (!has_key(index)) {
    // A typo breaks a row or a column. If a full grid has all of those right, it was made for other boxes or
    // rules, and differs from any correct grid in four cells or more.
    const auto lines = std::span(rules_.houses()).first(2 * static_cast<std::size_t>(rules_.size()));
    return count_blanks(givens) == 0 &&
           (diagnoses_[index].changes.size() < 4 || !are_complete(lines, givens));
  }
  if (request_.keys == Keys::required) return true;
  // A key leaves three things open: which of several repairs is the true one; whether a puzzle with several
  // solutions has lost a clue or was made that way; and whether a wrong clue was mistyped or typed into a
  // blank. A symmetric pattern of clues can settle each of them.
  if (count_blanks(repaired) < count_blanks(givens)) {
    return is_symmetric_by_design(repaired) && !has_symmetric_clues(givens);
  }
  if (is_symmetric_by_design(repaired)) return true;
  sudoku::Grid erased(givens.begin(), givens.end());
  for (const sudoku::Change& change : diagnoses_[index].changes) erased[change.cell] = blank;
  return status(index) == Status::typo && !is_symmetric_by_design(erased);
}

}  // namespace dlx::batch::ops

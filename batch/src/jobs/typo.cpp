// Reports the smallest repairs of each grid, or makes them.
#include <algorithm>
#include <array>
#include <dlx/sudoku/typo.hpp>
#include <stdexcept>

#include "jobs/changes.hpp"
#include "jobs/jobs.hpp"

namespace dlx::batch {
namespace {

using sudoku::Finding;

constexpr Status fixed_status{"fixed"};
constexpr Status contradicted_status{"contradicted", false};

/// Whether `written` is a full grid that keeps the rules. `grid` is overwritten either way.
bool read_correct_grid(const Chunk& chunk, std::string_view written, std::span<sudoku::Digit> grid) {
  return !written.empty() && chunk.read_grid(written, grid) && std::ranges::count(grid, sudoku::blank) == 0 &&
         !chunk.rules().find_clash(grid) && !chunk.rules().find_breach(grid);
}

/// Whether a half turn takes every clue to the place of a clue.
bool has_symmetric_clues(sudoku::GridView givens) {
  const auto are_alike = [](sudoku::Digit a, sudoku::Digit b) {
    return (a == sudoku::blank) == (b == sudoku::blank);
  };
  return std::equal(givens.begin(), givens.end(), givens.rbegin(), are_alike);
}

/// Among candidates no cell is just a blank, for a clue to leave or enter.
constexpr const char* moves_need_givens = "--slips move takes puzzles as givens, not as candidates";

class TypoWorker {
 public:
  TypoWorker(const sudoku::Rules& rules, const sudoku::TypoOptions& options, bool fix, bool keyed)
      : finder_(rules, options),
        fix_(fix),
        keyed_(keyed),
        moves_(options.slips.move),
        keys_(rules.cells()),
        stored_(rules.cells()) {
    for (std::size_t index = 0; index < statuses_.size(); ++index) {
      const auto finding = static_cast<Finding>(index);
      statuses_[index] = {to_string(finding), finding == Finding::ok};
    }
  }

  void operator()(const Chunk& chunk, Results& results) {
    keyed_ ? diagnose_by_keys(chunk) : finder_.diagnose(chunk.puzzles(), diagnoses_);
    symbols_ = &chunk.symbols();
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      if (keyed_ && keys_[index][0] == sudoku::blank) {
        refuse(index,
               chunk.other(index).empty() ? "the key is missing" : "the key is not a correct full grid",
               results);
      } else if (moves_ && !chunk.puzzle(index).exclusions.empty()) {
        refuse(index, moves_need_givens, results);
      } else {
        fix_ ? mend(chunk, index, results) : report(chunk, index, results);
      }
    }
  }

 private:
  /// A key that is no correct grid is left all blank.
  void diagnose_by_keys(const Chunk& chunk) {
    keys_.resize(chunk.size());
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      if (!read_correct_grid(chunk, chunk.other(index), keys_[index])) {
        std::ranges::fill(keys_[index], sudoku::blank);
      }
    }
    finder_.diagnose(chunk.puzzles(), keys_, diagnoses_);
  }

  void refuse(std::size_t index, std::string_view cause, Results& results) const {
    if (fix_) return results.copy(index, {.status = malformed_status, .cause = cause});
    results.add(index, {.status = malformed_status, .text = malformed_status.name, .cause = cause});
  }

  void report(const Chunk& chunk, std::size_t index, Results& results) {
    const sudoku::Diagnosis& diagnosis = diagnoses_[index];
    const Status& status = status_of(diagnosis);
    const std::string_view line = describe(diagnosis);
    if (chunk.setting().style.format == Format::line && !results.wants_cause()) {
      return results.add(index, {.status = status, .text = line});
    }
    const std::string_view repairs = line.substr(std::min(status.name.size() + 1, line.size()));
    highlight(diagnosis.changes, chunk.givens(index), chunk.setting(), highlights_);
    results.add(index,
                {.status = status,
                 .text = line,
                 .cause = explain(diagnosis),
                 .picture = chunk.givens(index),
                 .highlights = highlights_},
                {repairs.empty() ? Value() : Value::string(repairs)});
  }

  void mend(const Chunk& chunk, std::size_t index, Results& results) {
    const sudoku::Diagnosis& diagnosis = diagnoses_[index];
    if (const std::optional<std::size_t> repair = choose_repair(chunk.givens(index), diagnosis)) {
      apply(diagnosis.repair(*repair), chunk.givens(index));
      if (keyed_ || !contradicts_stored_solution(chunk, index)) {
        return results.copy(index, {.status = fixed_status, .puzzle = mended_});
      }
      const std::string cause =
          std::string(describe(diagnosis)) +
          " contradicts the stored solution, so it is not mended: see --key and --slips";
      return results.copy(index, {.status = contradicted_status, .cause = cause});
    }
    const std::string_view cause = explain(diagnosis);
    results.copy(index,
                 {.status = status_of(diagnosis), .cause = cause.empty() ? describe(diagnosis) : cause});
  }

  /// With a key, all repairs give the same solution. Setters place clues symmetrically, and a slip hardly
  /// ever does, so a repair that alone leaves them so is the true one.
  std::optional<std::size_t> choose_repair(sudoku::GridView givens, const sudoku::Diagnosis& diagnosis) {
    if (diagnosis.finding == Finding::typo) return 0;
    if (!keyed_ || diagnosis.finding != Finding::ambiguous) return std::nullopt;
    std::optional<std::size_t> chosen;
    for (std::size_t repair = 0; repair < diagnosis.repair_count(); ++repair) {
      apply(diagnosis.repair(repair), givens);
      if (!has_symmetric_clues(mended_)) continue;
      if (chosen) return std::nullopt;
      chosen = repair;
    }
    return chosen;
  }

  void apply(std::span<const sudoku::Change> repair, sudoku::GridView givens) {
    mended_.assign(givens.begin(), givens.end());
    for (const sudoku::Change& change : repair) mended_[change.cell] = change.to;
  }

  /// The mended puzzle has one solution, so a correct grid that keeps its clues is that solution.
  bool contradicts_stored_solution(const Chunk& chunk, std::size_t index) {
    return read_correct_grid(chunk, chunk.solution(index), stored_) &&
           !sudoku::PuzzleView{mended_, chunk.puzzle(index).exclusions}.allows(stored_);
  }

  [[nodiscard]] const Status& status_of(const sudoku::Diagnosis& diagnosis) const {
    return statuses_[static_cast<std::size_t>(diagnosis.finding)];
  }

  /// Nothing where the line format says it all.
  [[nodiscard]] std::string_view explain(const sudoku::Diagnosis& diagnosis) const {
    switch (diagnosis.finding) {
      case Finding::multiple:
        return keyed_ ? "every clue agrees with the key, but too many are missing"
                      : "the puzzle has more than one solution: a clue is probably missing";
      case Finding::unrepairable:
        return keyed_ ? "no repair within --max-typos and --slips makes the key the one solution"
                      : "there is no repair within --max-typos cells";
      case Finding::timeout:
        return diagnosis.typos == 0 ? "time ran out" : "the smallest repairs are too many to list";
      default: return {};
    }
  }

  /// The line format, good until the next call.
  std::string_view describe(const sudoku::Diagnosis& diagnosis) {
    line_.clear();
    line_ << status_of(diagnosis).name;
    if (diagnosis.finding == Finding::typo) write_changes(diagnosis.changes, *symbols_, line_);
    for (std::size_t index = 0; diagnosis.finding == Finding::ambiguous && index < diagnosis.repair_count();
         ++index) {
      if (index > 0) line_ << " |";
      write_changes(diagnosis.repair(index), *symbols_, line_);
    }
    return line_.view();
  }

  sudoku::TypoFinder finder_;
  bool fix_;
  bool keyed_;
  bool moves_;
  std::array<Status, static_cast<std::size_t>(Finding::timeout) + 1> statuses_;  ///< By finding.
  const text::Symbols* symbols_ = nullptr;
  std::vector<sudoku::Diagnosis> diagnoses_;
  std::vector<text::Highlight> highlights_;
  sudoku::Grids keys_;
  sudoku::Grid mended_;
  sudoku::Grid stored_;
  text::Buffer line_;
};

void refuse_candidates(const Setting& setting) {
  if (!setting.layout.symbols.are_candidates()) return;
  throw std::runtime_error(setting.name + ": " + moves_need_givens);
}

}  // namespace

Job typo_job(const Options& options, const TypoOptions& typo) {
  const sudoku::TypoOptions finder{typo.max_typos, options.solver, typo.slips};
  return {.writes = typo.fix ? Writes::edits : Writes::results,
          .fields = {"dlx_repairs"},
          .other_column = typo.key,
          .grain = 1,  // One mistyped puzzle is a batch of trial puzzles by itself.
          .begin_input = typo.slips.move ? refuse_candidates : nullptr,
          .make_worker =
              [finder, fix = typo.fix, keyed = !typo.key.empty()](const sudoku::Rules& rules) {
                return worker_of<TypoWorker>(rules, finder, fix, keyed);
              },
          .takes_own_rules = true};
}

Summary typo_check_files(const Options& options, const TypoOptions& typo) {
  return run(typo_job(options, typo), options);
}

}  // namespace dlx::batch

// Reports the smallest repairs of each grid, or makes them.
#include <array>
#include <dlx/sudoku/typo.hpp>

#include "jobs/changes.hpp"
#include "jobs/jobs.hpp"

namespace dlx::batch {
namespace {

using sudoku::Finding;

constexpr Status fixed_status{"fixed"};

class TypoWorker {
 public:
  TypoWorker(const sudoku::Rules& rules, const sudoku::TypoOptions& options, bool fix)
      : finder_(rules, options), fix_(fix) {
    for (std::size_t index = 0; index < statuses_.size(); ++index) {
      const auto finding = static_cast<Finding>(index);
      statuses_[index] = {to_string(finding), finding == Finding::ok};
    }
  }

  void operator()(const Chunk& chunk, Results& results) {
    finder_.diagnose(chunk.puzzles(), diagnoses_);
    symbols_ = &chunk.symbols();
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      fix_ ? mend(chunk, index, results) : report(chunk, index, results);
    }
  }

 private:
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
    if (diagnosis.finding == Finding::typo) {
      mended_.assign(chunk.givens(index).begin(), chunk.givens(index).end());
      for (const sudoku::Change& change : diagnosis.changes) mended_[change.cell] = change.to;
      return results.copy(index, {.status = fixed_status, .puzzle = mended_});
    }
    const std::string_view cause = explain(diagnosis);
    results.copy(index,
                 {.status = status_of(diagnosis), .cause = cause.empty() ? describe(diagnosis) : cause});
  }

  [[nodiscard]] const Status& status_of(const sudoku::Diagnosis& diagnosis) const {
    return statuses_[static_cast<std::size_t>(diagnosis.finding)];
  }

  /// Nothing where the line format says it all.
  static std::string_view explain(const sudoku::Diagnosis& diagnosis) {
    switch (diagnosis.finding) {
      case Finding::multiple: return "the puzzle has more than one solution: a clue is probably missing";
      case Finding::unrepairable: return "there is no repair within --max-typos cells";
      case Finding::timeout:
        return diagnosis.typos == 0 ? "time ran out" : "the smallest repairs are too many to list";
      default: return {};
    }
  }

  /// The line format, good until the next call.
  std::string_view describe(const sudoku::Diagnosis& diagnosis) {
    line_.clear();
    line_ << status_of(diagnosis).name;
    for (std::size_t first = 0; first < diagnosis.changes.size(); first += diagnosis.typos) {
      if (first > 0) line_ << " |";
      write_changes(std::span(diagnosis.changes).subspan(first, diagnosis.typos), *symbols_, line_);
    }
    return line_.view();
  }

  sudoku::TypoFinder finder_;
  bool fix_;
  std::array<Status, static_cast<std::size_t>(Finding::timeout) + 1> statuses_;  ///< By finding.
  const text::Symbols* symbols_ = nullptr;
  std::vector<sudoku::Diagnosis> diagnoses_;
  std::vector<text::Highlight> highlights_;
  sudoku::Grid mended_;
  text::Buffer line_;
};

}  // namespace

Job typo_job(const Options& options, const TypoOptions& typo) {
  const sudoku::TypoOptions finder{typo.max_typos, options.solver};
  return {.writes = typo.fix ? Writes::edits : Writes::results,
          .fields = {"dlx_repairs"},
          .grain = 1,  // One mistyped puzzle is a batch of trial puzzles by itself.
          .make_worker = [finder, fix = typo.fix](const sudoku::Rules& rules) {
            return worker_of<TypoWorker>(rules, finder, fix);
          }};
}

Summary typo_check_files(const Options& options, const TypoOptions& typo) {
  return run(typo_job(options, typo), options);
}

}  // namespace dlx::batch

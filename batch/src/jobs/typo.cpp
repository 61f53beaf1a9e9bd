// Reports the smallest repairs of each grid, or makes them.
#include <dlx/sudoku/typo.hpp>

#include "jobs/jobs.hpp"

namespace dlx::batch {
namespace {

using sudoku::Finding;

constexpr Status fixed_status{"fixed"};

class TypoWorker {
 public:
  TypoWorker(const sudoku::Rules& rules, const sudoku::TypoOptions& options, bool fix)
      : finder_(rules, options), fix_(fix) {}

  void operator()(const Chunk& chunk, Results& results) {
    finder_.diagnose(chunk.puzzles(), diagnoses_);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      fix_ ? mend(chunk, index, results) : report(chunk, index, results);
    }
  }

 private:
  void report(const Chunk& chunk, std::size_t index, Results& results) {
    const sudoku::Diagnosis& diagnosis = diagnoses_[index];
    const Status status{to_string(diagnosis.finding), diagnosis.finding == Finding::ok};
    const std::string_view line = describe(diagnosis, status.name, chunk);
    const std::string_view repairs = line.substr(std::min(status.name.size() + 1, line.size()));
    const Style& style = chunk.setting().style;
    if (style.colour && style.format == Format::grid)
      highlight(diagnosis, chunk.givens(index), chunk.rules());
    results.add(index,
                {.status = status,
                 .text = line,
                 .cause = explain(diagnosis.finding),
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
    const Status status{to_string(diagnosis.finding), diagnosis.finding == Finding::ok};
    const std::string_view cause = explain(diagnosis.finding);
    results.copy(
        index, {.status = status, .cause = cause.empty() ? describe(diagnosis, status.name, chunk) : cause});
  }

  /// Nothing where the line format says it all.
  static std::string_view explain(Finding finding) {
    switch (finding) {
      case Finding::multiple: return "the puzzle has more than one solution: a clue is probably missing";
      case Finding::unrepairable: return "there is no repair within --max-typos cells";
      case Finding::timeout: return "time ran out";
      default: return {};
    }
  }

  /// The line format, good until the next call.
  std::string_view describe(const sudoku::Diagnosis& diagnosis, std::string_view word, const Chunk& chunk) {
    const text::Symbols& symbols = chunk.symbols();
    line_.clear();
    line_ << word;
    std::size_t in_repair = 0;
    for (const sudoku::Change& change : diagnosis.changes) {
      if (in_repair++ == diagnosis.typos) {
        line_ << " |";
        in_repair = 1;
      }
      text::write_cell_name(change.cell, symbols.size(), line_ << ' ');
      symbols.write(change.from, line_ << ' ');
      symbols.write(change.to, line_ << "->");
    }
    return line_.view();
  }

  /// Marks each cell that some repair changes, and the cells that it clashes with.
  void highlight(const sudoku::Diagnosis& diagnosis, sudoku::GridView grid, const sudoku::Rules& rules) {
    highlights_.assign(grid.size(), text::Highlight::none);
    for (const sudoku::Change& change : diagnosis.changes) {
      for (const int house : rules.houses_of(change.cell)) {
        for (const sudoku::Cell cell : rules.houses()[house]) {
          if (grid[cell] == change.from) highlights_[cell] = text::Highlight::conflict;
        }
      }
    }
    for (const sudoku::Change& change : diagnosis.changes) highlights_[change.cell] = text::Highlight::wrong;
  }

  sudoku::TypoFinder finder_;
  bool fix_;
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

// Reports the smallest repairs of each grid, or makes them.
#include "ops/typo.hpp"

#include <stdexcept>

#include "pipeline/jobs/changes.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

class TypoWorker {
 public:
  TypoWorker(const sudoku::Rules& rules, const ops::TypoRequest& request, bool fix)
      : checker_(rules, request), keys_(request.keys), fix_(fix) {}

  void operator()(const Chunk& chunk, Results& results) {
    if (fix_ || keys_ != ops::Keys::none) chunk.read_solutions(solutions_, keys_ == ops::Keys::required);
    checker_.check(chunk.puzzles(), solutions_);
    symbols_ = &chunk.symbols();
    const bool writes_lines = !fix_ && chunk.setting().style.format == Format::line;
    for (std::size_t index = 0, count = chunk.size(); index < count; ++index) {
      if (writes_lines && !results.wants_cause()) {
        const Status status = checker_.status(index);
        results.add(index, {.verdict = status, .text = describe(status, index)});
      } else {
        fix_ ? mend(chunk, index, results) : report(chunk, index, results);
      }
    }
  }

 private:
  void report(const Chunk& chunk, std::size_t index, Results& results) {
    const Status status = checker_.status(index);
    const std::string_view line = describe(status, index);
    const std::string_view cause = explain(status, chunk, index);
    if (status == Status::malformed) {
      return results.add(index, {.verdict = status, .text = line, .cause = cause});
    }
    const std::string_view repairs = line.substr(std::min(to_string(status).size() + 1, line.size()));
    highlight(checker_.diagnosis(index).changes, chunk.givens(index), chunk.setting(), highlights_);
    results.add(index,
                {.verdict = status,
                 .text = line,
                 .cause = cause,
                 .picture = chunk.givens(index),
                 .highlights = highlights_},
                {repairs.empty() ? Value() : Value::string(repairs)});
  }

  void mend(const Chunk& chunk, std::size_t index, Results& results) {
    const Status status = checker_.mend(index, mended_);
    if (status == Status::fixed) return results.copy(index, {status, mended_});
    if (is_fine(status) || !results.wants_cause()) return results.copy(index, {status});
    std::string cause(explain(status, chunk, index));
    if (cause.empty()) cause = describe(checker_.status(index), index);
    if (status == Status::unconfirmed) cause += " is only a guess, so it is not mended: see --guess";
    if (status == Status::contradicted) cause += " contradicts the stored solution, so it is not mended";
    results.copy(index, {.verdict = status, .cause = cause});
  }

  /// Nothing where the line format says it all.
  [[nodiscard]] std::string_view explain(Status status, const Chunk& chunk, std::size_t index) const {
    const bool has_key = checker_.has_key(index);
    switch (status) {
      case Status::malformed:
        if (keys_ != ops::Keys::required || has_key) return ops::moves_need_givens;
        return chunk.other(index).empty() ? "the key is missing" : "the key is not a correct full grid";
      case Status::multiple:
        return has_key ? "every clue agrees with the key, but too many are missing"
                       : "the puzzle has more than one solution: a clue is probably missing";
      case Status::unrepairable:
        return has_key ? "no repair within --max-typos and --slips makes the key the one solution"
                       : "there is no repair within --max-typos and --slips";
      case Status::timeout:
        return checker_.diagnosis(index).typos == 0 ? "time ran out"
                                                    : "the smallest repairs are too many to list";
      default: return {};
    }
  }

  /// The line format, good until the next call.
  std::string_view describe(Status status, std::size_t index) {
    if (status != Status::typo && status != Status::ambiguous) return to_string(status);
    const sudoku::Diagnosis& diagnosis = checker_.diagnosis(index);
    line_.clear();
    if (status == Status::typo) {
      write_changes(diagnosis.changes, *symbols_, line_ << to_string(Status::typo));
      return line_.view();
    }
    for (std::size_t repair = 0; repair < diagnosis.repair_count(); ++repair) {
      write_changes(diagnosis.repair(repair), *symbols_, line_ << (repair == 0 ? to_string(status) : " |"));
    }
    return line_.view();
  }

  ops::TypoChecker checker_;
  ops::Keys keys_;
  bool fix_;
  const text::Symbols* symbols_ = nullptr;
  sudoku::Grids solutions_;
  sudoku::Grid mended_;
  std::vector<text::Highlight> highlights_;
  text::Buffer line_;
};

void refuse_moves_of_candidates(const Setting& setting) {
  if (!setting.layout.symbols.are_candidates()) return;
  throw std::runtime_error(setting.name + ": " + ops::moves_need_givens);
}

}  // namespace

Job typo_job(const Options& options, const TypoOptions& typo, bool needs_moves) {
  if (typo.no_key && !typo.key.empty()) throw std::invalid_argument("--no-key cannot go with --key");
  if (typo.guess && !typo.fix) throw std::invalid_argument("--guess needs --fix");
  const ops::Keys keys = typo.no_key        ? ops::Keys::none
                         : typo.key.empty() ? ops::Keys::stored
                                            : ops::Keys::required;
  const ops::TypoRequest request{{typo.max_typos, options.solver, typo.slips}, keys, typo.guess, needs_moves};
  Job job{
      .writes = typo.fix ? Writes::edits : Writes::results,
      .fields = {"dlx_repairs"},
      .other_column = typo.key,
      .grain = 1,  // One mistyped puzzle is a batch of trial puzzles by itself.
      .begin_input = needs_moves ? refuse_moves_of_candidates : nullptr,
      .make_worker = [request, fix = typo.fix](
                         const sudoku::Rules& rules) { return worker_of<TypoWorker>(rules, request, fix); },
      .own_rules = OwnRules::any};
  job.retests.insert(job.retests.end(), {Status::typo, Status::ambiguous, Status::unrepairable});
  return typo.fix ? stopping_at_unread_rules(std::move(job), typo.keep) : job;
}

Summary typo_check_files(const Options& options, const TypoOptions& typo) {
  return run(typo_job(options, typo, false), options);
}

}  // namespace dlx::batch

// Reports the smallest repairs of each grid, or makes them.
#include "ops/typo.hpp"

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
    const bool writes_lines = !fix_ && chunk.config().style.format == Format::line;
    for (std::size_t index = 0, count = chunk.size(); index < count; ++index) {
      // A record that needs a key fails without one. For any other, a mistyped key is only worth a warning.
      const ops::KeyTypos* key_typos = checker_.key_typos(index);
      if (key_typos != nullptr && keys_ == ops::Keys::stored) {
        results.warn(index, describe_key_typos(*key_typos));
      }
      if (writes_lines && !results.wants_cause()) {
        const Status status = checker_.status(index);
        results.add(index, {.verdict = status, .text = repairs_line(status, index)});
      } else {
        fix_ ? fix(chunk, index, results) : report(chunk, index, results);
      }
    }
  }

 private:
  [[nodiscard]] std::string describe_key_typos(const ops::KeyTypos& typos) const {
    if (typos.changes.empty()) {
      return "the answer key was not used, since it breaks a rule: " + typos.broken_rule;
    }
    text::Buffer message;
    message << "the answer key is mistyped, "
            << (typos.clear_the_puzzle ? "not the puzzle:" : "so it was not used:");
    write_changes(typos.changes, *symbols_, message);
    return std::string(message.view());
  }

  void report(const Chunk& chunk, std::size_t index, Results& results) {
    const Status status = checker_.status(index);
    const std::string_view line = repairs_line(status, index);
    const std::string cause = results.wants_cause() ? describe_failure(status, chunk, index) : "";
    std::string_view repairs = line.substr(std::min(to_string(status).size() + 1, line.size()));
    text::Buffer key_repairs;
    if (const ops::KeyTypos* typos = checker_.key_typos(index);
        typos != nullptr && !typos->changes.empty() && repairs.empty()) {
      write_changes(typos->changes, *symbols_, key_repairs << "key");
      repairs = key_repairs.view();
    }
    const Value field = repairs.empty() ? Value() : Value::string(repairs);
    if (status == Status::malformed) {
      return results.add(index, {.verdict = status, .text = line, .cause = cause}, {field});
    }
    highlight(checker_.diagnosis(index).changes, chunk.givens(index), chunk.config(), highlights_);
    results.add(index,
                {.verdict = status,
                 .text = line,
                 .cause = cause,
                 .picture = chunk.givens(index),
                 .highlights = highlights_},
                {field});
  }

  void fix(const Chunk& chunk, std::size_t index, Results& results) {
    std::string variant;
    if (!checker_.rule_typos(index).empty()) {
      variant = variant_text(chunk.config().layout, chunk.record(index)->puzzle.in(chunk.bytes()));
    }
    const Status status = checker_.fix(index, repaired_, variant);
    if (status == Status::fixed) {
      return results.copy(index, {.verdict = status, .puzzle = repaired_, .variant = variant});
    }
    if (is_success(status) || !results.wants_cause()) return results.copy(index, {status});
    std::string cause = describe_failure(status, chunk, index);
    if (cause.empty()) cause = repairs_line(checker_.status(index), index);
    if (status == Status::unconfirmed) {
      cause += " is only a guess, so it was not applied: add --guess to apply it";
    }
    if (status == Status::typo) cause += " cannot be written into this format, so it was not applied";
    if (status == Status::contradicted) cause += " contradicts the stored solution, so it was not applied";
    results.copy(index, {.verdict = status, .cause = cause});
  }

  /// Empty if the line of repairs serves as the message.
  [[nodiscard]] std::string describe_failure(Status status, const Chunk& chunk, std::size_t index) const {
    const bool has_key = checker_.has_key(index);
    switch (status) {
      case Status::malformed:
        if (keys_ != ops::Keys::required || has_key) return ops::moves_need_givens;
        if (const ops::KeyTypos* typos = checker_.key_typos(index)) return describe_key_typos(*typos);
        return chunk.other(index).empty() ? "the answer key is missing"
                                          : "the answer key is not a correct full grid";
      case Status::multiple:
        return has_key
                   ? "every clue agrees with the answer key, but the puzzle has several solutions: too many "
                     "clues are missing"
                   : "the puzzle has more than one solution: a clue is probably missing";
      case Status::unrepairable:
        return has_key ? describe_disagreements(checker_.disagreements(index), chunk.givens(index))
                       : "no repair was found among those that --max-typos and --slips allow";
      case Status::timeout:
        return checker_.diagnosis(index).typos == 0 ? "time ran out"
                                                    : "there are too many equally small repairs to list";
      default: return {};
    }
  }

  [[nodiscard]] std::string describe_disagreements(std::span<const sudoku::Change> wrong,
                                                   sudoku::GridView givens) const {
    if (2 * wrong.size() > ops::count_clues(givens)) {
      return "most clues disagree with the answer key, so the key is probably that of another puzzle";
    }
    text::Buffer cause;
    cause << "no repair that --max-typos and --slips allow makes the answer key the only solution";
    if (!wrong.empty()) write_changes(wrong, *symbols_, cause << "; these clues disagree with it:");
    return std::string(cause.view());
  }

  /// The result in the line format. It lasts until the next call.
  std::string_view repairs_line(Status status, std::size_t index) {
    const sudoku::Diagnosis& diagnosis = checker_.diagnosis(index);
    line_.clear();
    switch (status) {
      case Status::unrepairable:
        write_changes(checker_.disagreements(index), *symbols_, line_ << to_string(status));
        break;
      case Status::typo:
      case Status::ambiguous:
        for (std::size_t repair = 0; repair < diagnosis.repair_count(); ++repair) {
          write_changes(diagnosis.repair(repair), *symbols_,
                        line_ << (repair == 0 ? to_string(status) : " |"));
        }
        for (const sudoku::RuleChange& change : checker_.rule_typos(index)) {
          line_ << (line_.size() == 0 ? to_string(status) : " |") << ' ' << plain_name(change.before) << ' ';
          text::write_cell_name(change.before.cells.front(), symbols_->size(), line_);
          line_ << ' ' << std::to_string(change.from) << "->" << std::to_string(change.to);
        }
        break;
      default: return to_string(status);
    }
    return line_.view();
  }

  ops::TypoChecker checker_;
  ops::Keys keys_;
  bool fix_;
  const text::Symbols* symbols_ = nullptr;
  sudoku::Grids solutions_;
  sudoku::Grid repaired_;
  std::vector<text::Highlight> highlights_;
  text::Buffer line_;
};

void refuse_moves_of_candidates(const InputConfig& config) {
  config.require(!config.layout.symbols.are_candidates(), ops::moves_need_givens);
}

}  // namespace

Job typo_job(const Options& options, const TypoOptions& typo, bool needs_moves) {
  check_argument(!typo.no_key || typo.key.empty(), "--no-key and --key cannot be used together");
  check_argument(!typo.guess || typo.fix, "--guess needs --fix");
  const ops::Keys keys = typo.no_key        ? ops::Keys::none
                         : typo.key.empty() ? ops::Keys::stored
                                            : ops::Keys::required;
  const ops::TypoRequest request{{typo.max_typos, options.solver, typo.slips}, keys, typo.guess, needs_moves};
  Job job{.writes = typo.fix ? Writes::edits : Writes::results,
          .fields = {"dlx_repairs"},
          .other_column = typo.key,
          .min_chunk_size = 1,  // One mistyped puzzle is a batch of trial puzzles by itself.
          .begin_input = needs_moves ? refuse_moves_of_candidates : nullptr,
          .make_worker = workers_of<TypoWorker>(request, typo.fix),
          .own_rules = OwnRules::any};
  job.retested_statuses.insert(job.retested_statuses.end(),
                               {Status::typo, Status::ambiguous, Status::unrepairable});
  return typo.fix ? with_unread_rules_check(std::move(job), typo.keep) : job;
}

Summary typo_check_files(const Options& options, const TypoOptions& typo) {
  return run(typo_job(options, typo, false), options);
}

}  // namespace dlx::batch

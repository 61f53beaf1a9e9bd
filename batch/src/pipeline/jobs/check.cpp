// Audits each record: its puzzle, its stored solution and a model's prediction.
#include <algorithm>
#include <mutex>
#include <string>

#include "pipeline/jobs/record_checker.hpp"

namespace dlx::batch {
namespace {

void add_score(const Score& part, Score& whole) {
  for (const auto member : {&Score::grids, &Score::cells, &Score::blanks}) {
    (whole.*member).right += (part.*member).right;
    (whole.*member).total += (part.*member).total;
  }
}

void add_group(const Group& part, Group& whole) {
  whole.records += part.records;
  add_score(part.solutions, whole.solutions);
  add_score(part.predictions, whole.predictions);
}

struct SharedReport {
  CheckReport& report;
  std::mutex mutex{};
  std::optional<std::size_t> group_column{};  ///< In the current input.
};

class CheckWorker {
 public:
  CheckWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, const CheckOptions& check,
              std::shared_ptr<SharedReport> shared)
      : checker_(rules, options, check), extracts_(check.extract), shared_(std::move(shared)) {}

  void operator()(const Chunk& chunk, Results& results) {
    checker_.solve(chunk);
    std::vector<std::uint64_t> with_clues(chunk.rules().cells() + 1);
    Group all;
    std::map<std::string, Group> groups;
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const std::size_t clues = ops::count_clues(chunk.givens(index));
      ++with_clues[clues];
      report(chunk, index, std::to_string(clues), results);
      const Group record{1, checker_.stored().score(), checker_.predicted().score()};
      add_group(record, all);
      if (const std::optional<std::size_t> column = shared_->group_column) {
        add_group(record, groups[column_text(chunk.config().layout, chunk.column(index, *column))]);
      }
    }

    const std::lock_guard lock(shared_->mutex);
    CheckReport& totals = shared_->report;
    add_score(all.solutions, totals.solutions);
    add_score(all.predictions, totals.predictions);
    for (const auto& [value, group] : groups) add_group(group, totals.groups[value]);
    for (std::size_t clues = 0; clues < with_clues.size(); ++clues) {
      if (with_clues[clues] != 0) totals.clues[clues] += with_clues[clues];
    }
  }

 private:
  void report(const Chunk& chunk, std::size_t index, std::string_view clues, Results& results) {
    const Result result = checker_.check(chunk, index, results.wants_cause());
    const AnswerColumn& stored = checker_.stored();
    const AnswerColumn& predicted = checker_.predicted();
    const Score score = predicted.score();
    const std::string right_cells = extracts_ ? std::to_string(score.cells.right) : "";
    const std::string right_blanks = extracts_ ? std::to_string(score.blanks.right) : "";
    results.add(index, result,
                {Value::raw(clues), stored.is_right(), stored.repairs(), predicted.is_right(),
                 predicted.repairs(), Value::raw(right_cells), Value::raw(right_blanks)});
  }

  RecordChecker checker_;
  bool extracts_;
  std::shared_ptr<SharedReport> shared_;
};

}  // namespace

Job check_job(const Options& options, const CheckOptions& check, CheckReport& report) {
  Job job = RecordChecker::make_job(check);
  job.fields = {"dlx_clues", "dlx_solution_ok", "dlx_repairs"};
  if (!check.prediction.empty()) {
    job.fields.insert(job.fields.end(), {"dlx_prediction_ok", "dlx_prediction_repairs"});
  }
  if (check.extract) job.fields.insert(job.fields.end(), {"dlx_right_cells", "dlx_right_blanks"});
  const std::shared_ptr<SharedReport> shared(new SharedReport{report});
  job.begin_input = [by = check.by, shared](const InputConfig& config) {
    if (by.empty()) return;
    config.require(config.layout.has_columns(),
                   "--by names a column, so the input must be a table or JSON objects");
    shared->group_column = with_name_in_errors(config.name, [&] { return find_column(config.layout, by); });
  };
  job.make_worker = workers_of<CheckWorker>(options.solver, check, shared);
  return job;
}

CheckReport check_files(const Options& options, const CheckOptions& check) {
  CheckReport report;
  report.summary = run(check_job(options, check, report), options);
  return report;
}

}  // namespace dlx::batch

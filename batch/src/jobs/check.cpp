// Audits each record: its puzzle, its stored solution and a model's prediction.
#include <algorithm>
#include <mutex>
#include <string>

#include "jobs/answer_column.hpp"
#include "jobs/jobs.hpp"
#include "jobs/outcomes.hpp"

namespace dlx::batch {
namespace {

constexpr Status ok_status{"ok"};

struct SharedReport {
  CheckReport& report;
  std::mutex mutex{};
};

class CheckWorker {
 public:
  CheckWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options,
              std::shared_ptr<SharedReport> shared)
      : solver_(rules, options), grader_(rules), shared_(std::move(shared)), clues_(rules.cells() + 1) {}

  void operator()(const Chunk& chunk, Results& results) {
    solver_.solve(chunk.puzzles(), answers_);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const sudoku::GridView givens = chunk.givens(index);
      const std::size_t blanks = std::ranges::count(givens, sudoku::blank);
      ++clues_[givens.size() - blanks];
      grade(chunk, index, blanks);
      report(chunk, index, std::to_string(givens.size() - blanks), results);
    }
    hand_in_tally();
  }

 private:
  void grade(const Chunk& chunk, std::size_t index, std::size_t blanks) {
    const sudoku::Status status = answers_.outcomes[index].status;
    stored_.skip();
    predicted_.skip();
    if (status != sudoku::Status::unique && status != sudoku::Status::multiple) return;
    Grader::Question question{chunk, index, answers_.solutions[index], status == sudoku::Status::unique};
    if (chunk.setting().layout.solution_column) {
      stored_.grade(grader_, question, chunk.solution(index), blanks);
      question.solution = stored_.solution();
    }
    if (chunk.setting().other_column) predicted_.grade(grader_, question, chunk.other(index), blanks);
  }

  void report(const Chunk& chunk, std::size_t index, std::string_view clues, Results& results) {
    const sudoku::Status status = answers_.outcomes[index].status;
    Result result{.status = ok_status, .text = ok_status.name, .picture = chunk.givens(index)};
    std::string cause;
    if (status != sudoku::Status::unique) {
      result.status = status_of(status);
      result.text = result.status.name;
      if (results.wants_cause()) result.cause = cause = explain(status, chunk, index);
    } else if (stored_.is_wrong() || predicted_.is_wrong()) {
      result = (stored_.is_wrong() ? stored_ : predicted_).fault(chunk.setting(), results.wants_cause());
    }
    results.add(index, result,
                {Value::raw(clues), stored_.verdict(), stored_.repairs(), predicted_.verdict(),
                 predicted_.repairs()});
  }

  void hand_in_tally() {
    const std::lock_guard lock(shared_->mutex);
    CheckReport& report = shared_->report;
    add_score(stored_.take_score(), report.solutions);
    add_score(predicted_.take_score(), report.predictions);
    for (std::size_t clues = 0; clues < clues_.size(); ++clues) {
      if (clues_[clues] != 0) report.clues[clues] += std::exchange(clues_[clues], 0);
    }
  }

  sudoku::Solver solver_;
  sudoku::Answers answers_;
  Grader grader_;
  AnswerColumn stored_{"wrong-solution", "stored solution"};
  AnswerColumn predicted_{"wrong-prediction", "prediction"};
  std::shared_ptr<SharedReport> shared_;
  std::vector<std::uint64_t> clues_;  ///< The chunk's histogram.
};

}  // namespace

Job check_job(const Options& options, const CheckOptions& check, CheckReport& report) {
  Job job{.fields = {"dlx_clues", "dlx_solution_ok", "dlx_repairs"}, .other_column = check.prediction};
  if (!check.prediction.empty()) {
    job.fields.insert(job.fields.end(), {"dlx_prediction_ok", "dlx_prediction_repairs"});
  }
  const std::shared_ptr<SharedReport> shared(new SharedReport{report});
  job.make_worker = [solver = options.solver, shared](const sudoku::Rules& rules) {
    return worker_of<CheckWorker>(rules, solver, shared);
  };
  return job;
}

CheckReport check_files(const Options& options, const CheckOptions& check) {
  CheckReport report;
  report.summary = run(check_job(options, check, report), options);
  return report;
}

}  // namespace dlx::batch

// Audits each record: its puzzle, its stored solution and a model's prediction.
#include <algorithm>
#include <mutex>
#include <string>

#include "jobs/audit_jobs.hpp"
#include "jobs/changes.hpp"
#include "jobs/grader.hpp"
#include "jobs/jobs.hpp"
#include "text/causes.hpp"

namespace dlx::batch {
namespace {

constexpr Status ok_status{"ok"};

void add(const Score& part, Score& whole) {
  for (const auto member : {&Score::grids, &Score::cells, &Score::blanks}) {
    (whole.*member).right += (part.*member).right;
    (whole.*member).total += (part.*member).total;
  }
}

/// One column of answers: its verdict on the record in hand, and its score in the chunk so far.
class Column {
 public:
  Column(std::string_view fault, std::string_view noun) : fault_{fault, false}, noun_(noun) {}

  void skip() { graded_ = false; }

  void grade(Grader& grader, const Grader::Question& question, std::string_view answer, std::size_t blanks) {
    grader.grade(question, answer, grade_);
    graded_ = true;
    absent_ = answer.empty();
    const sudoku::GridView givens = question.chunk.givens(question.index);
    const auto is_blank = [&](const sudoku::Change& change) { return givens[change.cell] == sudoku::blank; };
    const std::size_t wrong_blanks = std::ranges::count_if(grade_.changes, is_blank);
    add({{grade_.right() ? 1U : 0U, 1},
         {givens.size() - grade_.changes.size(), givens.size()},
         {blanks - wrong_blanks, blanks}},
        score_);
    line_.clear();
    write_changes(located(), question.chunk.symbols(), line_ << fault_.name);
  }

  [[nodiscard]] bool is_wrong() const { return graded_ && !grade_.right(); }
  [[nodiscard]] sudoku::GridView solution() const { return grade_.solution; }

  [[nodiscard]] Value verdict() const {
    return !graded_ ? Value() : Value::raw(is_wrong() ? "false" : "true");
  }
  [[nodiscard]] Value repairs() const {
    if (!graded_ || located().empty()) return {};
    return Value::string(line_.view().substr(fault_.name.size() + 1));
  }

  /// The result of a record that this column spoils.
  Result fault(const Setting& setting, bool wants_cause) {
    if (wants_cause) cause_ = explain();
    highlight(located(), grade_.answer, setting, highlights_);
    return {.status = fault_,
            .text = line_.view(),
            .cause = cause_,
            .picture = grade_.readable ? sudoku::GridView(grade_.answer) : sudoku::GridView(),
            .highlights = highlights_};
  }

  Score take_score() { return std::exchange(score_, {}); }

 private:
  [[nodiscard]] std::span<const sudoku::Change> located() const {
    return std::span(grade_.changes).first(grade_.readable ? grade_.changes.size() : 0);
  }

  [[nodiscard]] std::string explain() const {
    const std::string subject = "the " + std::string(noun_);
    if (absent_) return subject + " is missing";
    if (!grade_.readable) return subject + " is not a grid of " + text::counted(grade_.answer.size(), "cell");
    return subject + " is wrong in " + text::counted(grade_.changes.size(), "cell");
  }

  Status fault_;
  std::string_view noun_;
  bool graded_ = false;
  bool absent_ = false;
  Grade grade_;
  Score score_;
  text::Buffer line_;
  std::string cause_;
  std::vector<text::Highlight> highlights_;
};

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
    add(stored_.take_score(), report.solutions);
    add(predicted_.take_score(), report.predictions);
    for (std::size_t clues = 0; clues < clues_.size(); ++clues) {
      if (clues_[clues] != 0) report.clues[clues] += std::exchange(clues_[clues], 0);
    }
  }

  sudoku::Solver solver_;
  sudoku::Answers answers_;
  Grader grader_;
  Column stored_{"wrong-solution", "stored solution"};
  Column predicted_{"wrong-prediction", "prediction"};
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

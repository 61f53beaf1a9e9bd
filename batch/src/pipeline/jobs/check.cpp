// Audits each record: its puzzle, its stored solution and a model's prediction.
#include <algorithm>
#include <mutex>
#include <string>

#include "ops/check.hpp"
#include "pipeline/jobs/changes.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "text/fields.hpp"

namespace dlx::batch {
namespace {

/// One column of answers: reads its text in the current record, and formats its score.
class AnswerColumn {
 public:
  /// `failure` is the status for a wrong answer. With `extracts`, the answer is found within free text.
  AnswerColumn(Status failure, std::string_view subject, bool extracts = false)
      : failure_(failure), subject_(subject), extracts_(extracts) {}

  /// Returns a grid that is all blank if `content` is not a grid.
  sudoku::GridView read(const Chunk& chunk, sudoku::GridView givens, std::string_view content) {
    content_ = content;
    answer_.resize(givens.size());
    readable_ =
        !content.empty() && (extracts_ ? text::read_answer(chunk.config().layout, content, givens, answer_)
                                       : chunk.read_grid(content, answer_));
    if (!readable_) std::ranges::fill(answer_, sudoku::blank);
    return answer_;
  }

  /// `score` is null if the answer was not scored.
  void set_score(const sudoku::Score* score, const Chunk& chunk) {
    score_ = score;
    line_.clear();
    if (!wrong_cells().empty()) write_changes(wrong_cells(), chunk.symbols(), line_ << to_string(failure_));
  }

  [[nodiscard]] Value is_right() const {
    return score_ == nullptr ? Value() : Value::raw(score_->right() ? "true" : "false");
  }
  [[nodiscard]] Value repairs() const {
    return wrong_cells().empty() ? Value()
                                 : Value::string(line_.view().substr(to_string(failure_).size() + 1));
  }

  /// The result for a record whose answer in this column is wrong.
  Result failure(const InputConfig& config, bool wants_cause) {
    if (wants_cause) cause_ = describe_failure(config.layout);
    highlight(wrong_cells(), answer_, config, highlights_);
    return {.verdict = failure_,
            .text = readable_ ? line_.view() : to_string(failure_),
            .cause = cause_,
            .picture = readable_ ? sudoku::GridView(answer_) : sudoku::GridView(),
            .highlights = highlights_};
  }

  [[nodiscard]] Score score() const {
    if (score_ == nullptr) return {};
    return {{score_->right() ? 1U : 0U, 1},
            {score_->right_cells, answer_.size()},
            {score_->right_blanks, score_->blanks}};
  }

 private:
  [[nodiscard]] std::span<const sudoku::Change> wrong_cells() const {
    if (score_ == nullptr || !readable_) return {};
    return score_->changes;
  }

  [[nodiscard]] std::string describe_failure(const text::Layout& layout) const {
    const std::string subject(subject_);
    if (content_.empty()) return subject + " is missing";
    if (readable_) return subject + " is wrong in " + text::counted(score_->changes.size(), "cell");
    return extracts_ ? subject + " holds no answer" : text::explain_no_grid(layout, subject, content_);
  }

  Status failure_;
  std::string_view subject_;
  bool extracts_;
  std::string_view content_;
  bool readable_ = false;
  sudoku::Grid answer_;
  const sudoku::Score* score_ = nullptr;
  text::Buffer line_;
  std::string cause_;
  std::vector<text::Highlight> highlights_;
};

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
      : solver_(rules, options),
        checker_(rules, options),
        predicts_(!check.prediction.empty()),
        extracts_(check.extract),
        shared_(std::move(shared)) {}

  void operator()(const Chunk& chunk, Results& results) {
    solver_.solve(chunk.puzzles(), answers_);
    std::vector<std::uint64_t> with_clues(chunk.rules().cells() + 1);
    Group all;
    std::map<std::string, Group> groups;
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const sudoku::GridView givens = chunk.givens(index);
      const std::size_t clues = givens.size() - std::ranges::count(givens, sudoku::blank);
      ++with_clues[clues];
      report(chunk, index, check_record(chunk, index), std::to_string(clues), results);
      const Group record{1, stored_.score(), predicted_.score()};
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
  Status check_record(const Chunk& chunk, std::size_t index) {
    const text::Layout& layout = chunk.config().layout;
    ops::RecordToCheck record{chunk.puzzle(index), answers_.outcomes[index].status,
                              answers_.solutions[index]};
    if (const std::string_view stored = chunk.solution(index); layout.solution_column || !stored.empty()) {
      record.stored = stored_.read(chunk, record.puzzle.givens, stored);
    }
    if (predicts_) record.prediction = predicted_.read(chunk, record.puzzle.givens, chunk.other(index));
    record.may_have_more_rules =
        predicts_ && record.outcome == sudoku::Status::multiple && !find_unread_rules(chunk, index).empty();
    const Status status = checker_.check(record);
    stored_.set_score(checker_.stored(), chunk);
    predicted_.set_score(checker_.prediction(), chunk);
    return status;
  }

  void report(const Chunk& chunk, std::size_t index, Status status, std::string_view clues,
              Results& results) {
    Result result{.verdict = status, .text = to_string(status), .picture = chunk.givens(index)};
    std::string cause;
    if (status == Status::wrong_solution || status == Status::wrong_prediction) {
      AnswerColumn& column = status == Status::wrong_solution ? stored_ : predicted_;
      result = column.failure(chunk.config(), results.wants_cause());
    } else if (status != Status::ok && results.wants_cause()) {
      result.cause = cause = describe_failure(answers_.outcomes[index].status, chunk, index);
    }
    const Score score = predicted_.score();
    const std::string right_cells = extracts_ ? std::to_string(score.cells.right) : "";
    const std::string right_blanks = extracts_ ? std::to_string(score.blanks.right) : "";
    results.add(index, result,
                {Value::raw(clues), stored_.is_right(), stored_.repairs(), predicted_.is_right(),
                 predicted_.repairs(), Value::raw(right_cells), Value::raw(right_blanks)});
  }

  sudoku::Solver solver_;
  sudoku::Answers answers_;
  ops::Checker checker_;
  bool predicts_;
  bool extracts_;
  AnswerColumn stored_{Status::wrong_solution, "the stored solution"};
  AnswerColumn predicted_{Status::wrong_prediction, "the prediction", extracts_};
  std::shared_ptr<SharedReport> shared_;
};

}  // namespace

Job check_job(const Options& options, const CheckOptions& check, CheckReport& report) {
  Job job{.fields = {"dlx_clues", "dlx_solution_ok", "dlx_repairs"}, .other_column = check.prediction};
  job.retested_statuses.insert(job.retested_statuses.end(), {Status::typo, Status::ambiguous,
                                                             Status::unrepairable, Status::wrong_solution});
  if (!check.prediction.empty()) {
    job.retested_statuses.push_back(Status::wrong_prediction);
    job.fields.insert(job.fields.end(), {"dlx_prediction_ok", "dlx_prediction_repairs"});
  }
  if (check.extract) {
    check_argument(!check.prediction.empty(), "--extract needs --prediction");
    job.fields.insert(job.fields.end(), {"dlx_right_cells", "dlx_right_blanks"});
  }
  const std::shared_ptr<SharedReport> shared(new SharedReport{report});
  job.begin_input = [by = check.by, shared](const InputConfig& config) {
    if (by.empty()) return;
    config.require(config.layout.has_columns(),
                   "--by names a column, so the input must be a table or JSON objects");
    shared->group_column = with_name_in_errors(config.name, [&] { return find_column(config.layout, by); });
  };
  job.own_rules = OwnRules::any;
  job.make_worker = workers_of<CheckWorker>(options.solver, check, shared);
  return job;
}

CheckReport check_files(const Options& options, const CheckOptions& check) {
  CheckReport report;
  report.summary = run(check_job(options, check, report), options);
  return report;
}

}  // namespace dlx::batch

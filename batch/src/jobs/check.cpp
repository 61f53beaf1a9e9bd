// Audits each record: its puzzle, its stored solution and a model's prediction.
#include <algorithm>
#include <mutex>
#include <stdexcept>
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
  std::optional<std::size_t> group_column{};  ///< Of the input in hand.
};

std::size_t find_group_column(const Setting& setting, const std::string& name) {
  try {
    if (setting.layout.form == text::Form::table || setting.layout.is_json()) {
      return find_column(setting.layout, name);
    }
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(setting.name + ": " + error.what());
  }
  throw std::runtime_error(setting.name + ": --by needs a table or JSON objects");
}

class CheckWorker {
 public:
  CheckWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, const CheckOptions& check,
              std::shared_ptr<SharedReport> shared)
      : solver_(rules, options),
        scorer_(rules, options),
        predicts_(!check.prediction.empty()),
        extracts_(check.extract),
        shared_(std::move(shared)),
        clues_(rules.cells() + 1) {}

  void operator()(const Chunk& chunk, Results& results) {
    solver_.solve(chunk.puzzles(), answers_);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const sudoku::GridView givens = chunk.givens(index);
      const std::size_t clues = givens.size() - std::ranges::count(givens, sudoku::blank);
      ++clues_[clues];
      grade(chunk, index);
      tally(chunk, index);
      report(chunk, index, std::to_string(clues), results);
    }
    hand_in_tally();
  }

 private:
  void grade(const Chunk& chunk, std::size_t index) {
    const sudoku::Status status = answers_.outcomes[index].status;
    stored_.skip();
    predicted_.skip();
    if (status != sudoku::Status::unique && status != sudoku::Status::multiple) return;
    sudoku::Scorer::Question question{chunk.puzzle(index), answers_.solutions[index],
                                      status == sudoku::Status::unique};
    const text::Layout& layout = chunk.setting().layout;
    if (const std::string_view stored = chunk.solution(index); layout.solution_column || !stored.empty()) {
      stored_.grade(scorer_, question, chunk, stored);
      question.solution = stored_.solution();
    }
    if (predicts_) predicted_.grade(scorer_, question, chunk, chunk.other(index));
  }

  void tally(const Chunk& chunk, std::size_t index) {
    const Group record{1, stored_.score(), predicted_.score()};
    add_group(record, all_);
    const std::optional<std::size_t> column = shared_->group_column;
    if (!column) return;
    const text::Layout& layout = chunk.setting().layout;
    const std::string_view content =
        column_content(layout, chunk.record(index)->whole.in(chunk.bytes()), *column);
    add_group(record, groups_[column_text(layout, content)]);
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
    const Score score = predicted_.score();
    const std::string right_cells = extracts_ ? std::to_string(score.cells.right) : "";
    const std::string right_blanks = extracts_ ? std::to_string(score.blanks.right) : "";
    results.add(index, result,
                {Value::raw(clues), stored_.verdict(), stored_.repairs(), predicted_.verdict(),
                 predicted_.repairs(), Value::raw(right_cells), Value::raw(right_blanks)});
  }

  void hand_in_tally() {
    const std::lock_guard lock(shared_->mutex);
    CheckReport& report = shared_->report;
    add_score(std::exchange(all_.solutions, {}), report.solutions);
    add_score(std::exchange(all_.predictions, {}), report.predictions);
    for (const auto& [value, group] : std::exchange(groups_, {})) add_group(group, report.groups[value]);
    for (std::size_t clues = 0; clues < clues_.size(); ++clues) {
      if (clues_[clues] != 0) report.clues[clues] += std::exchange(clues_[clues], 0);
    }
  }

  sudoku::Solver solver_;
  sudoku::Answers answers_;
  sudoku::Scorer scorer_;
  bool predicts_;
  bool extracts_;
  AnswerColumn stored_{"wrong-solution", "stored solution"};
  AnswerColumn predicted_{"wrong-prediction", "prediction", extracts_};
  std::shared_ptr<SharedReport> shared_;

  // The chunk's tally.
  std::vector<std::uint64_t> clues_;
  Group all_;
  std::map<std::string, Group> groups_;
};

}  // namespace

Job check_job(const Options& options, const CheckOptions& check, CheckReport& report) {
  Job job{.fields = {"dlx_clues", "dlx_solution_ok", "dlx_repairs"}, .other_column = check.prediction};
  if (!check.prediction.empty()) {
    job.fields.insert(job.fields.end(), {"dlx_prediction_ok", "dlx_prediction_repairs"});
  }
  if (check.extract) {
    if (check.prediction.empty()) throw std::invalid_argument("--extract needs --prediction");
    job.fields.insert(job.fields.end(), {"dlx_right_cells", "dlx_right_blanks"});
  }
  const std::shared_ptr<SharedReport> shared(new SharedReport{report});
  job.begin_input = [by = check.by, shared](const Setting& setting) {
    if (!by.empty()) shared->group_column = find_group_column(setting, by);
  };
  job.takes_own_rules = true;
  job.make_worker = [solver = options.solver, check, shared](const sudoku::Rules& rules) {
    return worker_of<CheckWorker>(rules, solver, check, shared);
  };
  return job;
}

CheckReport check_files(const Options& options, const CheckOptions& check) {
  CheckReport report;
  report.summary = run(check_job(options, check, report), options);
  return report;
}

}  // namespace dlx::batch

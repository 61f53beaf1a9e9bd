// dlx check
#include <algorithm>
#include <optional>

#include "cli/check_report.hpp"
#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "io/output.hpp"
#include "io/paths.hpp"
#include "jobs/jobs.hpp"

namespace dlx::batch {
namespace {

void check_report_path(const std::string& path, const Options& options) {
  if (is_among(path, options.inputs)) throw UsageError("--report names an input");
  if (outputs_clash(path, options.output)) throw UsageError("--report and -o name the same file");
}

/// Without this, a table of wrong answers would pass for a table of right ones.
std::string unscored_column_note(const Setting& setting) {
  const auto& names = setting.layout.names;
  const auto column = std::find_if(names.begin(), names.end(), [](const std::string& name) {
    return !name.starts_with("dlx_") && (text::contains(name, "pred") || text::contains(name, "Pred"));
  });
  if (setting.layout.other_column || column == names.end()) return {};
  return "The column " + setting.layout.title(column - names.begin()) +
         " was not scored: name it with --prediction.";
}

int check(const Arguments& arguments) {
  for (const std::string flag : {"by", "prediction"}) {
    if (arguments.texts(flag).size() > 1) {
      throw UsageError("--" + flag + " takes one column: run check once for each");
    }
  }
  Options options = read_options(arguments);
  options.inputs = arguments.inputs();
  std::optional<Output> json;
  if (const auto path = arguments.text("report")) {
    check_report_path(*path, options);
    json.emplace(*path);
  }

  CheckReport report;
  const CheckOptions check_options{arguments.text("prediction").value_or(""), arguments.has("extract"),
                                   arguments.text("by").value_or("")};
  Job job = check_job(options, check_options, report);
  job.end = [&](const Summary& summary) {
    report.summary = summary;
    if (!json) return;
    json->write(report_as_json(report, check_options.by));
    json->commit();
  };
  run_in_console(job, options, arguments, unscored_column_note);
  if (!arguments.has("quiet")) {
    if (report.solutions.grids.total == 0) {
      print_error("No stored solution was found beside a sound puzzle, so none was checked.\n");
    }
    print_error(report_as_text(report, check_options.by));
  }
  return exit_code(report.summary);
}

}  // namespace

Command check_command() {
  return {"check",
          "[FILE...]",
          "Audit a data set: puzzles, stored solutions, a model's predictions",
          "Each record is 'ok', or has its puzzle's status as in 'dlx solve', or is\n"
          "'wrong-solution' or 'wrong-prediction' with the cells at fault. Answers are\n"
          "judged by the rules, not by the stored label. A closing report gives the\n"
          "statuses, the clue counts, and grid and cell accuracy.\n",
          "dlx check sudoku.csv -o checked.csv\n"
          "dlx check results.jsonl --prediction output --report scores.json -o /dev/null\n"
          "dlx check chats.jsonl --prediction reply --extract --by dlx_grade -o out.jsonl\n",
          join({{{"prediction", "COLUMN", "Score the answers in this column, by name or number"},
                 {"extract", "", "Find each answer within a model's reply"},
                 {"by", "COLUMN", "Also report the scores for each value of this column"},
                 {"report", "FILE", "Write the closing report to FILE as JSON"}},
                puzzle_flags()}),
          check};
}

}  // namespace dlx::batch

// dlx check
#include <algorithm>
#include <optional>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/check_report.hpp"
#include "cli/report/summary.hpp"
#include "io/output.hpp"
#include "jobs/jobs.hpp"

namespace dlx::batch {
namespace {

/// Without this note, a user who forgot --prediction would take "ok" to mean that the predictions are right.
std::string unscored_column_note(const Setting& setting) {
  const auto& names = setting.layout.names;
  const auto column = std::find_if(names.begin(), names.end(), [](const std::string& name) {
    return !name.starts_with("dlx_") && (text::contains(name, "pred") || text::contains(name, "Pred"));
  });
  if (setting.layout.other_column || column == names.end()) return {};
  return "The column " + setting.layout.title(column - names.begin()) +
         " was not scored; to score it, name it with --prediction.";
}

int run_check(const Arguments& arguments) {
  for (const std::string flag : {"by", "prediction"}) {
    if (arguments.texts(flag).size() > 1) {
      throw UsageError("--" + flag + " takes one column: run check once for each");
    }
  }
  Options options = read_options(arguments);
  options.inputs = arguments.inputs();
  std::optional<Output> json;
  if (const auto path = arguments.text("report")) {
    require_not_input("--report", *path, options.inputs);
    require_not_output("--report", *path, options.output);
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
  run_and_report(job, options, arguments, unscored_column_note);
  if (!arguments.has("quiet")) {
    if (report.solutions.grids.total == 0) {
      print_error("No solvable puzzle has a stored solution, so none was checked.\n");
    }
    print_error(report_as_text(report, check_options.by));
  }
  return exit_code(report.summary);
}

}  // namespace

Command check_command() {
  return {"check",
          "[FILE...]",
          "Check a data set's puzzles and solutions, or a model's answers",
          "dlx check sudoku.csv -o checked.csv\n"
          "dlx check results.jsonl --prediction output --report scores.json -o /dev/null\n"
          "dlx check chats.jsonl --prediction reply --extract --by dlx_grade -o out.jsonl\n",
          "A record is 'ok' if its puzzle has exactly one solution and its answers are\n"
          "right. A bad puzzle gets its status, as in 'dlx solve'. A wrong answer gets\n"
          "'wrong-solution' or 'wrong-prediction', with its wrong cells. Answers are\n"
          "checked against the rules, not against the stored solution. A final report\n"
          "counts the statuses and the clues, and gives the share of right grids and cells.\n",
          join({{{"prediction", "COLUMN", "Score the answers in this column (a name or number)"},
                 {"extract", "", "Look for each answer within the text of a reply"},
                 {"by", "COLUMN", "Also report the scores for each value of this column"},
                 {"report", "FILE", "Write the final report to FILE as JSON"}},
                puzzle_flags()}),
          run_check};
}

}  // namespace dlx::batch

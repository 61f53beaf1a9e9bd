// dlx check, and its final report as text and as JSON.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <vector>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/numbers.hpp"
#include "cli/report/summary.hpp"
#include "pipeline/io/output.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "text/json.hpp"
#include "text/views.hpp"

namespace dlx::batch {
namespace {

constexpr std::size_t most_group_rows = 100;

std::string score_as_text(std::string_view title, const Score& score) {
  if (score.grids.total == 0) return {};
  const auto line = [](std::string_view label, Accuracy accuracy) {
    return accuracy.total == 0
               ? ""
               : report_row(label, accuracy.right, accuracy.total, "of " + with_commas(accuracy.total));
  };
  return fmt::format("\n{}\n{}{}{}", title, line("grid accuracy", score.grids),
                     line("cell accuracy", score.cells), line("blank accuracy", score.blanks));
}

using NamedGroup = std::pair<const std::string, Group>;

/// Numbers come first, in increasing order, and then the other values in alphabetical order.
std::vector<const NamedGroup*> groups_in_order(const CheckReport& report) {
  std::vector<const NamedGroup*> groups;
  groups.reserve(report.groups.size());
  for (const NamedGroup& group : report.groups) groups.push_back(&group);
  std::ranges::stable_sort(groups, {}, [](const NamedGroup* group) {
    const double number = sudoku::text::to_number<double>(group->first).value_or(NAN);
    return std::isnan(number) ? HUGE_VAL : number;
  });
  return groups;
}

/// Escapes the value as JSON does, so that it stays on one line and has no control characters.
std::string shown_value(std::string_view value) {
  sudoku::text::Buffer quoted;
  sudoku::text::write_json_string(value, quoted);
  return std::string(value.empty() ? quoted.view() : quoted.view().substr(1, quoted.size() - 2));
}

std::string groups_as_text(const CheckReport& report, const std::string& title, Score Group::*column) {
  const auto is_scored = [&](const NamedGroup& group) { return (group.second.*column).grids.total > 0; };
  if (std::ranges::none_of(report.groups, is_scored)) return {};
  constexpr std::string_view pattern = "  {:<16} {:>13} {:>7} {:>7} {:>7}\n";
  std::string text = '\n' + title + '\n' + fmt::format(pattern, "", "answers", "grids", "cells", "blanks");
  const std::vector<const NamedGroup*> groups = groups_in_order(report);
  for (const NamedGroup* group : std::span(groups).first(std::min(groups.size(), most_group_rows))) {
    const auto& [grids, cells, blanks] = group->second.*column;
    text += fmt::format(pattern, shown_value(group->first), with_commas(grids.total),
                        percentage(grids.right, grids.total), percentage(cells.right, cells.total),
                        percentage(blanks.right, blanks.total));
  }
  if (groups.size() <= most_group_rows) return text;
  return text + fmt::format("  ... and {} more, which --report lists\n",
                            with_commas(groups.size() - most_group_rows));
}

using Json = nlohmann::ordered_json;

Json score_as_json(const Score& score) {
  Json json;
  if (score.grids.total == 0) return json;
  const auto add = [&](const std::string& unit, Accuracy accuracy) {
    json[unit + 's'] = accuracy.total;
    json["right_" + unit + 's'] = accuracy.right;
    json[unit + "_accuracy"] = accuracy.total == 0 ? Json() : Json(ratio(accuracy.right, accuracy.total));
  };
  add("grid", score.grids);
  add("cell", score.cells);
  add("blank", score.blanks);
  return json;
}

Json groups_as_json(const CheckReport& report) {
  Json::object_t values;
  values.reserve(report.groups.size());
  for (const NamedGroup* named : groups_in_order(report)) {
    const auto& [value, group] = *named;
    // Inserting by key would search all the earlier keys, which takes quadratic time.
    values.emplace_back(value, Json{{"records", group.records},
                                    {"solutions", score_as_json(group.solutions)},
                                    {"predictions", score_as_json(group.predictions)}});
  }
  return values;
}

/// `by` is the column that --by named, or empty.
std::string report_as_text(const CheckReport& report, const std::string& by) {
  std::string text = "\nStatuses\n";
  for (const auto& [status, count] : report.summary.statuses) {
    text += report_row(status, count, report.summary.records);
  }
  return text + histogram("Clues", report.clues, [](std::size_t clues) { return std::to_string(clues); }) +
         score_as_text("Stored solutions", report.solutions) +
         score_as_text("Predictions", report.predictions) +
         groups_as_text(report, "Stored solutions by " + by, &Group::solutions) +
         groups_as_text(report, "Predictions by " + by, &Group::predictions);
}

std::string report_as_json(const CheckReport& report, const std::string& by) {
  Json clues = Json::object();
  for (const auto& [givens, puzzles] : report.clues) clues[std::to_string(givens)] = puzzles;
  Json json{{"records", report.summary.records},
            {"statuses", report.summary.statuses},
            {"clues", clues},
            {"solutions", score_as_json(report.solutions)},
            {"predictions", score_as_json(report.predictions)}};
  if (!by.empty()) json["by"] = {{"column", by}, {"values", groups_as_json(report)}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Without this note, a user who forgot --prediction would take "ok" to mean that the predictions are right.
std::string unscored_column_note(const InputConfig& config) {
  const auto& names = config.layout.names;
  const auto column = std::find_if(names.begin(), names.end(), [](const std::string& name) {
    return !name.starts_with("dlx_") && (text::contains(name, "pred") || text::contains(name, "Pred"));
  });
  if (config.layout.other_column || column == names.end()) return {};
  return "The column " + config.layout.describe_column(column - names.begin()) +
         " was not scored; to score it, name it with --prediction.";
}

int run_check(const Arguments& arguments) {
  for (const std::string flag : {"by", "prediction"}) {
    refuse_if(arguments.texts(flag).size() > 1, "--{} takes one column: run check once for each", flag);
  }
  Options options = read_options(arguments);
  options.inputs = arguments.inputs();
  std::optional<Output> json = open_second_output(arguments, "report", options);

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
  if (report.solutions.grids.total == 0) {
    print_note(arguments, "No solvable puzzle has a stored solution, so none was checked.");
  }
  if (!arguments.has("quiet")) print_error(report_as_text(report, check_options.by));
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

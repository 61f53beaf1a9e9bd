// dlx rate and dlx explain.
#include <fmt/format.h>

#include <map>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/numbers.hpp"
#include "cli/report/summary.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

double rating_of_tenths(std::size_t tenths) { return static_cast<double>(tenths) / 10; }

std::string ratings_as_text(const RatingReport& report) {
  std::map<sudoku::Grade, std::uint64_t> grades;
  std::uint64_t rated = 0;
  for (const auto& [tenths, puzzles] : report.tenths) {
    grades[sudoku::grade_of(rating_of_tenths(tenths))] += puzzles;
    rated += puzzles;
  }
  if (rated == 0) return {};
  std::string text = "\nGrades\n";
  for (const auto& [grade, puzzles] : grades) text += report_row(to_string(grade), puzzles, rated);
  text += histogram("Ratings", report.tenths,
                    [](std::size_t tenths) { return rating_text(rating_of_tenths(tenths)); });
  if (report.lower_bounds == 0) return text;
  return text +
         fmt::format(
             "\nFor {} of these the rating is only a lower bound: they need techniques that dlx lacks.\n",
             with_commas(report.lower_bounds));
}

int run_rate(const Arguments& arguments) {
  const Options options = read_options(arguments);
  RatingReport report;
  const Summary summary = run_and_report(rate_job(options, report), options, arguments);
  if (!arguments.has("quiet")) print_error(ratings_as_text(report));
  return exit_code(summary);
}

int run_explain(const Arguments& arguments) {
  const Options options = read_options(arguments);
  return exit_code(run_and_report(explain_job(options, arguments.has("next")), options, arguments));
}

}  // namespace

Command rate_command() {
  return {"rate",
          "[FILE...]",
          "Rate how hard each puzzle is for a person",
          "dlx rate puzzles.txt\n"
          "dlx rate sudoku.csv -o rated.csv    # adds rating, technique and grade columns\n",
          "For each puzzle it prints the rating and name of the hardest technique needed,\n"
          "on Sudoku Explainer's scale: '3.2 x-wing'. If the puzzle needs more than the\n"
          "techniques that dlx knows, the rating is a lower bound: '9.1+ nested-chains'. A\n"
          "puzzle without exactly one solution gets its status, as in 'dlx solve'. Grids\n"
          "may be up to 16x16. A final report counts the puzzles of each grade and rating.\n",
          puzzle_flags(),
          run_rate};
}

Command explain_command() {
  return {"explain",
          "[FILE...]",
          "Solve each puzzle in steps that a person can follow",
          "dlx explain puzzle.txt\n"
          "dlx explain --next half-solved.txt       # just a hint\n"
          "dlx explain --format jsonl puzzles.txt -o traces.jsonl\n",
          "For each puzzle it prints numbered steps, and then the rating that 'dlx rate'\n"
          "gives. The input may also be a half-solved grid, or have pencil marks. With\n"
          "--format csv or jsonl, the steps are written as JSON in the field dlx_steps.\n",
          join({{{"next", "", "Stop as soon as one digit is placed"}}, puzzle_flags()}),
          run_explain};
}

}  // namespace dlx::batch

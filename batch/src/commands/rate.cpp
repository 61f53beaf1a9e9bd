// dlx rate
#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/figures.hpp"
#include "cli/report_rows.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "jobs/difficulty.hpp"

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
  return text + fmt::format("\nFor {} of these the rating is only a lower bound.\n",
                            with_commas(report.lower_bounds));
}

int rate(const Arguments& arguments) {
  const Options options = read_options(arguments);
  RatingReport report;
  const Summary summary = run_in_console(rate_job(options, report), options, arguments);
  if (!arguments.has("quiet")) print_error(ratings_as_text(report));
  return exit_code(summary);
}

}  // namespace

Command rate_command() {
  return {"rate",
          "[FILE...]",
          "Rate how hard each puzzle is for a person",
          "Each record gets the hardest step that it needs, on Sudoku Explainer's scale:\n"
          "'3.2 x-wing'. Past the techniques it gets a lower bound, '9.1+ nested-chains',\n"
          "and without exactly one solution, its status as in 'dlx solve'. Grids may be up\n"
          "to 16x16. A closing report counts the grades and the ratings.\n",
          "dlx rate puzzles.txt\n"
          "dlx rate sudoku.csv -o rated.csv    # adds rating, technique and grade\n",
          puzzle_flags(),
          rate};
}

}  // namespace dlx::batch

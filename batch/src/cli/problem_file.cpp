#include "cli/problem_file.hpp"

#include <fmt/format.h>

#include "cli/progress_bar.hpp"
#include "io/input.hpp"

namespace dlx::batch {
namespace {

ops::ProblemFormat format_of(const std::string& path, const Arguments& arguments) {
  using ops::ProblemForm;
  const ProblemForm usual = arguments.has("matrix") ? ProblemForm::matrix : ops::form_by_name(path);
  const ProblemForm form = arguments.choice("from", ops::problem_forms).value_or(usual);
  if (arguments.has("matrix") && form != ProblemForm::matrix) {
    throw UsageError(fmt::format("--matrix cannot go with --from {}", *arguments.text("from")));
  }
  if (arguments.has("secondary") && form != ProblemForm::matrix) {
    throw UsageError("--secondary needs --matrix");
  }
  return {form, arguments.number("secondary").value_or(0), arguments.has("from")};
}

}  // namespace

Flags problem_flags() {
  return {{"from", names_of<ops::problem_forms>, "The input's form (default: dlx, or mps by name)"},
          {"matrix", "", "Read a 0/1 matrix: a row is an option, a column an item"},
          {"secondary", "N", "The matrix's last N columns are secondary"}};
}

ops::UserProblem read_problem_file(const std::string& path, const Arguments& arguments) {
  const ops::ProblemFormat format = format_of(path, arguments);
  Input input(path);
  ops::UserProblem posed(input.file().name(), ops::read_problem_text(input), format,
                         {.matrix = "--matrix", .orlib = "--from orlib", .mps = "--from mps"});
  if (!arguments.has("quiet")) {
    for (const std::string& warning : posed.warnings()) print_error(warning + '\n');
  }
  return posed;
}

}  // namespace dlx::batch

#include "cli/problem_file.hpp"

#include <fmt/format.h>

#include <sstream>

#include "cli/dialects.hpp"
#include "cli/progress_bar.hpp"
#include "io/input.hpp"
#include "names/problem_forms.hpp"

namespace dlx::batch {
namespace {

/// What else a text that fails on this line seems to be.
std::optional<std::string_view> dialect_for(ProblemForm form, std::string_view text, std::size_t line) {
  if (form == ProblemForm::dlx) return dialect_for_dlx(text, line);
  if (form == ProblemForm::matrix) return dialect_for_matrix(text, line);
  return std::nullopt;
}

ProblemForm form_of(const std::string& path, const Arguments& arguments) {
  const ProblemForm usual = arguments.has("matrix") ? ProblemForm::matrix : form_by_name(path);
  const ProblemForm form = arguments.choice("from", problem_forms).value_or(usual);
  if (arguments.has("matrix") && form != ProblemForm::matrix) {
    throw UsageError(fmt::format("--matrix cannot go with --from {}", *arguments.text("from")));
  }
  if (arguments.has("secondary") && form != ProblemForm::matrix) {
    throw UsageError("--secondary needs --matrix");
  }
  return form;
}

std::string explain(const ParseError& error, ProblemForm form, std::string_view text) {
  if (const auto binary = binary_dialect(text)) return std::string(*binary);
  const auto cause = dialect_for(form, text, error.line());
  return cause ? fmt::format("{}; {}", error.what(), *cause) : error.what();
}

/// "No solution" would be the answer to a problem that nobody posed. With --from, the user has posed it.
void refuse_accident(const ParsedProblem& parsed, ProblemForm form, std::string_view text) {
  if (parsed.warnings.empty() || !is_problem_by_accident(parsed.problem)) return;
  const auto& [line, cause] = parsed.warnings.front();
  if (dialect_for(form, text, line)) throw ParseError(line, cause);
}

void show_warnings(std::span<const ParsedProblem::Warning> warnings, std::string_view name) {
  constexpr std::size_t most = 20;
  for (const auto& warning : warnings.first(std::min(warnings.size(), most))) {
    print_error(fmt::format("{}:{}: {}\n", name, warning.line, warning.cause));
  }
  if (warnings.size() > most) print_error(fmt::format("... and {} more\n", warnings.size() - most));
}

}  // namespace

Flags problem_flags() {
  return {{"from", names_of<problem_forms>, "The input's form (default: dlx, or mps by name)"},
          {"matrix", "", "Read a 0/1 matrix: a row is an option, a column an item"},
          {"secondary", "N", "The matrix's last N columns are secondary"}};
}

bool names_its_options(const std::string& path, const Arguments& arguments) {
  return form_of(path, arguments) == ProblemForm::mps;
}

ParsedProblem read_problem_file(const std::string& path, const Arguments& arguments) {
  const ProblemForm form = form_of(path, arguments);
  Input input(path);
  std::istringstream text(input.read_all());
  try {
    ParsedProblem parsed = read_in_form(form, text, arguments.number("secondary").value_or(0));
    if (!arguments.has("from")) refuse_accident(parsed, form, text.view());
    if (!arguments.has("quiet")) show_warnings(parsed.warnings, input.file().name());
    return parsed;
  } catch (const ParseError& error) {
    throw std::runtime_error(
        fmt::format("{}:{}: {}", input.file().name(), error.line(), explain(error, form, text.view())));
  }
}

}  // namespace dlx::batch

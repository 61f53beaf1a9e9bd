#include "cli/problem_file.hpp"

#include <fmt/core.h>

#include <sstream>

#include "cli/progress_bar.hpp"
#include "io/input.hpp"

namespace dlx::batch {
namespace {

/// For text that is not in the DLX format.
std::string_view hint_for(std::string_view text) {
  if (text.starts_with('#')) return "; a comment begins with |, not #";
  const bool is_matrix = text.find_first_not_of("01[], \t\r\n") == text.npos && text.find('1') != text.npos;
  return is_matrix ? "; for a 0/1 matrix, add --matrix" : "";
}

}  // namespace

ParsedProblem read_problem_file(const std::string& path, const Arguments& arguments) {
  constexpr std::size_t max_warnings = 20;
  const std::size_t secondary = arguments.number("secondary").value_or(0);
  Input input(path);
  std::istringstream text(input.read_all());
  try {
    ParsedProblem parsed = arguments.has("matrix") ? read_matrix(text, secondary) : read_problem(text);
    const std::size_t warnings = arguments.has("quiet") ? 0 : parsed.warnings.size();
    for (const auto& warning : std::span(parsed.warnings).first(std::min(warnings, max_warnings))) {
      print_error(fmt::format("{}:{}: {}\n", input.file().name(), warning.line, warning.cause));
    }
    if (warnings > max_warnings) print_error(fmt::format("... and {} more\n", warnings - max_warnings));
    return parsed;
  } catch (const ParseError& error) {
    throw std::runtime_error(fmt::format("{}:{}: {}{}", input.file().name(), error.line(), error.what(),
                                         arguments.has("matrix") ? "" : hint_for(text.view())));
  }
}

}  // namespace dlx::batch

#include "ops/problem.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "ops/problem_advice.hpp"

namespace dlx::batch::ops {
namespace {

std::string at_line(const std::string& name, std::size_t line, const std::string& cause) {
  return name + ':' + std::to_string(line) + ": " + cause;
}

ParsedProblem read_in_format(std::istream& in, ProblemReadOptions options) {
  switch (options.format) {
    case ProblemFileFormat::matrix: return read_matrix(in, options.secondary);
    case ProblemFileFormat::orlib: return read_orlib(in);
    case ProblemFileFormat::scp: return read_scp(in);
    case ProblemFileFormat::rail: return read_rail(in);
    case ProblemFileFormat::mps: return read_mps(in);
    case ProblemFileFormat::dlx: break;
  }
  return read_problem(in);
}

ParsedProblem parse_problem(const std::string& name, std::string text, ProblemReadOptions options,
                            const FormatFlags& flags, std::optional<std::string>& cost_error) {
  std::istringstream in(std::move(text));
  const auto advice = [&](std::size_t line) { return advice_for(in.view(), options.format, line, flags); };
  try {
    ParsedProblem parsed = read_in_format(in, options);
    // A text in another format may parse by accident, and "no solution" would then be misleading.
    if (!options.is_certain && !parsed.warnings.empty() && was_parsed_by_accident(parsed.problem)) {
      const auto& [line, cause] = parsed.warnings.front();
      if (advice(line)) throw ParseError(line, cause);
    }
    return parsed;
  } catch (const CostError& error) {
    cost_error = at_line(name, error.line(), error.what());
    return error.without_costs();
  } catch (const ParseError& error) {
    std::optional<std::string> cause = advice_for_binary_file(in.view(), flags);
    if (!cause) {
      const std::optional<std::string> likely = advice(error.line());
      cause = error.what() + (likely ? "; " + *likely : "");
    }
    throw std::runtime_error(at_line(name, error.line(), *cause));
  }
}

/// `describe` returns the warning for one of `faults`.
template <class Faults, class Describe>
std::vector<std::string> first_warnings(const Faults& faults, Describe describe) {
  constexpr std::size_t most = 20;
  std::vector<std::string> warnings;
  for (const auto& fault : std::span(faults).first(std::min(faults.size(), most))) {
    warnings.push_back(describe(fault));
  }
  if (faults.size() > most) warnings.push_back("... and " + std::to_string(faults.size() - most) + " more");
  return warnings;
}

}  // namespace

std::string describe_progress(const CountProgress& progress, bool of_classes) {
  std::string text = "it had ";
  if (progress.solutions != 0 || progress.fraction == 0) {
    const bool is_one = progress.solutions == 1;
    text += "counted " + progress.solutions.to_string() +
            (of_classes ? (is_one ? " class" : " classes") : (is_one ? " solution" : " solutions"));
    if (progress.fraction == 0) return text;
    text += ", and ";
  }
  const int percent = std::min(static_cast<int>(100 * progress.fraction), 99);
  return text + (percent == 0 ? "done less than 1" : "done about " + std::to_string(percent)) +
         "% of the work";
}

UserProblem::UserProblem(Problem problem) : parsed_{std::move(problem), {}, {}} {
  const auto is_primary = [&](Use use) { return parsed_.problem.is_primary(use.item); };
  std::vector<Option> unusable;
  for (Option option = 0; option < option_count(); ++option) {
    if (std::ranges::none_of(parsed_.problem.uses(option), is_primary)) unusable.push_back(option);
  }
  warnings_ = first_warnings(unusable, [](Option option) {
    return "option " + std::to_string(option) + " has no primary item, so it is in no solution";
  });
}

UserProblem::UserProblem(const std::string& name, std::string text, ProblemReadOptions options,
                         const FormatFlags& flags)
    : parsed_(parse_problem(name, std::move(text), options, flags, cost_error_)),
      lines_are_names_(options.format == ProblemFileFormat::mps),
      warnings_(first_warnings(parsed_.warnings, [&](const ParsedProblem::Warning& warning) {
        return at_line(name, warning.line, warning.cause);
      })) {
  parsed_.option_lines.resize(option_count());
}

SolutionView UserProblem::without_added(SolutionView solution) const {
  const std::size_t first_added = option_count();
  while (!solution.empty() && solution.back() >= first_added) solution = solution.first(solution.size() - 1);
  return solution;
}

Problem UserProblem::for_symmetry() const {
  if (!lines_are_names_) return problem();  // Only the reader of MPS adds or chooses anything.
  ProblemBuilder builder;
  for (Item item = 0; item < item_count(); ++item) builder.add_primary({}, problem().multiplicity(item));
  // Of the added items, those with names each fix a column at 1.
  for (auto item = static_cast<Item>(item_count()); item < problem().item_count(); ++item) {
    if (!problem().name(item).empty()) builder.add_primary(problem().name(item));
  }
  for (Option option = 0; option < option_count(); ++option) {
    std::vector<Use> uses(problem().uses(option).begin(), problem().uses(option).end());
    if (!uses.empty() && uses.back().item >= item_count()) {
      const std::string_view name = problem().name(uses.back().item);
      uses.pop_back();
      if (!name.empty()) uses.emplace_back(builder.item(name));
      if (uses.empty()) uses.emplace_back(builder.add_primary({}, {0, 1}));
    }
    builder.add_option(std::span<const Use>(uses));
  }
  return builder.build();
}

void UserProblem::require_costs() const {
  if (cost_error_) throw std::runtime_error(*cost_error_);
}

}  // namespace dlx::batch::ops

// An exact-cover problem as the user wrote it. The command and the Python package share how it is parsed, its
// warnings, and which items and options are shown.
#pragma once

#include <dlx/solver.hpp>
#include <dlx/text.hpp>
#include <optional>
#include <string>
#include <vector>

#include "ops/choices.hpp"

namespace dlx::batch::ops {

enum class ProblemFileFormat { dlx, matrix, orlib, scp, rail, mps };

inline constexpr Choice<ProblemFileFormat> problem_formats[]{
    {"dlx", ProblemFileFormat::dlx},     {"matrix", ProblemFileFormat::matrix},
    {"orlib", ProblemFileFormat::orlib}, {"scp", ProblemFileFormat::scp},
    {"rail", ProblemFileFormat::rail},   {"mps", ProblemFileFormat::mps}};

/// For a file whose format the user has not given. `extension` is in lower case.
inline ProblemFileFormat default_problem_format(std::string_view extension) {
  return extension == ".mps" ? ProblemFileFormat::mps : ProblemFileFormat::dlx;
}

/// The flag or Python argument that chooses each format, for advice in messages.
struct FormatFlags {
  std::string matrix;
  std::string orlib;
  std::string mps;
};

struct ProblemReadOptions {
  ProblemFileFormat format = ProblemFileFormat::dlx;
  std::size_t secondary = 0;  ///< How many of a matrix's last columns are secondary items.
  bool is_certain = false;    ///< If not, a text that parses only by accident is refused.
};

/// "it had counted 1234 solutions, and done about 5% of the work"
std::string describe_progress(const CountProgress& progress, bool of_classes);

/// A reader may add helper items and options to express its format. This class hides them from the user.
class UserProblem {
 public:
  explicit UserProblem(Problem problem);

  /// Throws std::runtime_error with "NAME:LINE: cause".
  UserProblem(const std::string& name, std::string text, ProblemReadOptions options,
              const FormatFlags& flags);

  /// What to search. Pass its solutions through `without_added`.
  [[nodiscard]] const Problem& problem() const { return parsed_.problem; }
  [[nodiscard]] SolutionView without_added(SolutionView solution) const;

  /// The same solutions, without what the reader added or chose for the sake of costs, which could hide a
  /// symmetry.
  [[nodiscard]] Problem for_symmetry() const;

  [[nodiscard]] std::size_t item_count() const { return problem().item_count() - parsed_.added_items; }
  [[nodiscard]] std::size_t option_count() const { return problem().option_count() - parsed_.added_options; }

  /// Each option as its file wrote it; none if there was no file.
  [[nodiscard]] const std::vector<std::string>& lines() const { return parsed_.option_lines; }
  [[nodiscard]] bool lines_are_names() const { return lines_are_names_; }

  /// Throws std::runtime_error if the file's costs do not fit the solver's integers. Only a search by cost
  /// needs them.
  void require_costs() const;

  /// The cost in the file's own units, as a decimal number.
  [[nodiscard]] std::string objective(const Count& cost) const { return parsed_.objective(cost); }

  /// Whole messages: the first 20, and then how many more there are.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  std::optional<std::string> cost_error_;  ///< Declared first, since parsing sets it.
  ParsedProblem parsed_;
  bool lines_are_names_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace dlx::batch::ops

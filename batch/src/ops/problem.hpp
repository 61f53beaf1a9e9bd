// An exact-cover problem as its user posed it: how the command and the Python package read one, what they
// warn of, and what they show of it.
#pragma once

#include <dlx/solver.hpp>
#include <dlx/text.hpp>
#include <optional>
#include <string>
#include <vector>

#include "ops/choices.hpp"

namespace dlx::batch::ops {

enum class ProblemForm { dlx, matrix, orlib, mps };

inline constexpr Choice<ProblemForm> problem_forms[]{{"dlx", ProblemForm::dlx},
                                                     {"matrix", ProblemForm::matrix},
                                                     {"orlib", ProblemForm::orlib},
                                                     {"mps", ProblemForm::mps}};

/// For a file whose format the user has not given. `extension` is in lower case.
inline ProblemForm default_problem_format(std::string_view extension) {
  return extension == ".mps" ? ProblemForm::mps : ProblemForm::dlx;
}

/// The flag or argument by which the user would choose each form. Advice in messages quotes them.
struct FormFlags {
  std::string matrix;
  std::string orlib;
  std::string mps;
};

struct ProblemFormat {
  ProblemForm form = ProblemForm::dlx;
  std::size_t secondary = 0;  ///< How many of a matrix's last columns are.
  bool is_certain = false;    ///< If not, a text that fits the form only by accident is refused.
};

/// Hides the items and options that a reader added.
class UserProblem {
 public:
  explicit UserProblem(Problem problem);

  /// Throws std::runtime_error with "NAME:LINE: cause".
  UserProblem(const std::string& name, std::string text, ProblemFormat format, const FormFlags& flags);

  /// What to search. Pass its solutions through `without_added`.
  [[nodiscard]] const Problem& problem() const { return parsed_.problem; }
  [[nodiscard]] SolutionView without_added(SolutionView solution) const;

  [[nodiscard]] std::size_t item_count() const { return problem().item_count() - parsed_.added_items; }
  [[nodiscard]] std::size_t option_count() const { return problem().option_count() - parsed_.added_options; }

  /// Each option as its file wrote it; none if there was no file.
  [[nodiscard]] const std::vector<std::string>& lines() const { return parsed_.option_lines; }
  [[nodiscard]] bool lines_are_names() const { return lines_are_names_; }

  /// Throws std::runtime_error if the file's costs could not be held. Only a search by cost needs them.
  void require_costs() const;

  /// In the file's own terms, as a decimal number.
  [[nodiscard]] std::string objective(const Count& cost) const { return parsed_.objective(cost); }

  /// Whole messages: the first 20, and then how many more there are.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  std::optional<std::string> cost_error_;  ///< First, since reading `parsed_` sets it.
  ParsedProblem parsed_;
  bool lines_are_names_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace dlx::batch::ops

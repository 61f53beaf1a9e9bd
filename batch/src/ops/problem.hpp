// An exact-cover problem as the user wrote it. The command and the Python package share how it is parsed, its
// warnings, and which items and options are shown.
#pragma once

#include <dlx/batch/cover.hpp>
#include <dlx/dlx.hpp>
#include <memory>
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

/// An item without a name, such as a column of a matrix, goes by its number.
inline std::string item_name(const Problem& problem, Item item) {
  return problem.name(item).empty() ? std::to_string(item) : std::string(problem.name(item));
}

/// A tiling puzzle, from a file and from arguments. Those replace the file's board or pieces.
struct TilingRequest {
  std::string name{};  ///< Of the file.
  std::string text{};
  std::string board{};  ///< What would follow the heading in a file.
  std::string pieces{};
  std::vector<std::string> leave{};
  bool repeat = false;
  bool flip = true;
  bool gaps = false;
};

/// Converting costs may add items and options. This class hides them from the user. Copies share their data.
class UserProblem {
 public:
  /// `costs` has a decimal number for each option, or is empty.
  UserProblem(const Problem& problem, std::vector<std::string> costs);

  /// These throw std::runtime_error with "NAME:LINE: cause".
  UserProblem(const std::string& name, std::string text, ProblemReadOptions options,
              const FormatFlags& flags);
  explicit UserProblem(const TilingRequest& request);

  /// The same, with more options forced and excluded. Throws std::invalid_argument for an unknown one.
  [[nodiscard]] UserProblem given(const Subproblem& more) const;

  /// The same, for a search by cost. Throws std::runtime_error if the costs do not fit the solver's integers.
  [[nodiscard]] UserProblem priced(bool maximize) const;

  /// With a seed, it tries the options in a random order. Pass its solutions through `without_added`.
  [[nodiscard]] ParallelSolver solver(ParallelOptions options, std::optional<std::uint64_t> seed = {}) const;
  [[nodiscard]] SolutionView without_added(SolutionView solution) const;

  /// The problem with nothing added for the sake of costs, which could hide a symmetry or a conflict.
  [[nodiscard]] std::pair<Problem, Objective> stated() const;

  /// In the DLX format. Items of its own keep the forced and excluded options so.
  [[nodiscard]] std::string dlx_text() const;

  [[nodiscard]] const Problem& problem() const { return searched_; }
  [[nodiscard]] const Subproblem& part() const { return part_; }
  [[nodiscard]] std::size_t item_count() const {
    return parsed_->problem.item_count() - parsed_->added_items;
  }
  [[nodiscard]] std::size_t option_count() const {
    return parsed_->problem.option_count() - parsed_->added_options;
  }

  /// Each option as its file wrote it; none if there was no file.
  [[nodiscard]] std::span<const std::string> lines() const {
    return std::span(parsed_->option_lines).first(std::min(parsed_->option_lines.size(), option_count()));
  }
  [[nodiscard]] bool lines_are_names() const { return parsed_->has_labels; }

  /// Null unless it is a tiling.
  [[nodiscard]] const tiling::Tiling* tiling() const { return tiling_.get(); }

  /// The cost in the user's own units, as a decimal number.
  [[nodiscard]] std::string objective(const Count& cost) const { return objective_(cost); }

  /// Whole messages: the first 20, and then how many more there are.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  // The first two come first, since making `parsed_` sets or uses them.
  std::optional<std::string> cost_error_;
  std::shared_ptr<const tiling::Tiling> tiling_;
  std::shared_ptr<const ParsedProblem> parsed_;
  Problem searched_ = parsed_->problem;
  std::function<std::string(const Count&)> objective_ = parsed_->objective;
  Subproblem part_;
  std::vector<std::string> warnings_;
};

}  // namespace dlx::batch::ops

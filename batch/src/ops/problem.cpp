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

ParsedProblem with_costs(const Problem& problem, std::vector<std::string> costs,
                         std::optional<std::string>& cost_error) try {
  return costs.empty() ? ParsedProblem{problem, {}, {}} : with_objective(problem, {std::move(costs)});
} catch (const CostError& error) {
  cost_error = "option " + std::to_string(error.line()) + ": " + error.what();
  return error.without_costs();
}

/// `text` is a whole file, or else what follows `heading` in one.
tiling::Puzzle parse_puzzle(const std::string& name, const std::string& heading,
                            const std::string& text) try {
  const std::string_view content = sudoku::text::trim(text);
  const bool is_drawing = contains_any(content, "#\n") || content.starts_with("piece");
  std::istringstream in(heading.empty() ? text
                                        : heading + (is_drawing ? '\n' + text : ' ' + std::string(content)));
  return tiling::read_puzzle(in);
} catch (const ParseError& error) {
  const std::size_t line = error.line() - (heading.empty() ? 0 : 1);
  throw std::runtime_error(line == 0 ? error.what() : at_line(name, line, error.what()));
}

tiling::Puzzle puzzle_for(const TilingRequest& request) {
  tiling::Puzzle puzzle = parse_puzzle(request.name, "", request.text);
  if (!request.board.empty()) {
    tiling::Puzzle other = parse_puzzle("board", "board", request.board);
    puzzle.board = std::move(other.board);
    puzzle.cell_names = std::move(other.cell_names);
  }
  if (!request.pieces.empty()) puzzle.pieces = parse_puzzle("pieces", "pieces", request.pieces).pieces;
  for (const std::string& name : request.leave) puzzle.leave(name);
  for (tiling::Piece& piece : puzzle.pieces) {
    if (request.repeat) piece.times = {0, Multiplicity::unlimited};
  }
  puzzle.flip = request.flip;
  puzzle.gaps = request.gaps;
  return puzzle;
}

/// An option's line names its piece and its cells.
ParsedProblem with_lines(const tiling::Tiling& tiling) {
  ParsedProblem parsed{tiling.problem(), {}, {}};
  for (Option option = 0; option < parsed.problem.option_count(); ++option) {
    std::string& line = parsed.option_lines.emplace_back(tiling.piece(option).name);
    for (const Use use : parsed.problem.uses(option).last(tiling.piece(option).cells.size())) {
      (line += ' ') += parsed.problem.name(use.item);
    }
  }
  return parsed;
}

void keep_first_few(std::vector<std::string>& warnings) {
  constexpr std::size_t most = 20;
  if (warnings.size() <= most) return;
  warnings[most] = "... and " + std::to_string(warnings.size() - most) + " more";
  warnings.resize(most + 1);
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

UserProblem::UserProblem(const Problem& problem, std::vector<std::string> costs)
    : parsed_(std::make_shared<ParsedProblem>(with_costs(problem, std::move(costs), cost_error_))),
      searched_(problem) {
  const auto is_primary = [&](Use use) { return problem.is_primary(use.item); };
  for (Option option = 0; option < option_count(); ++option) {
    if (std::ranges::any_of(problem.uses(option), is_primary)) continue;
    warnings_.push_back("option " + std::to_string(option) + " has no primary item, so it is in no solution");
  }
  keep_first_few(warnings_);
}

UserProblem::UserProblem(const std::string& name, std::string text, ProblemReadOptions options,
                         const FormatFlags& flags)
    : parsed_(std::make_shared<ParsedProblem>(
          parse_problem(name, std::move(text), options, flags, cost_error_))) {
  for (const auto& [line, cause] : parsed_->warnings) warnings_.push_back(at_line(name, line, cause));
  keep_first_few(warnings_);
  // Added options would slow down other searches. The integer formats keep them, since their checkpoints do.
  if (options.format == ProblemFileFormat::dlx && parsed_->added_options > 0) searched_ = stated().first;
}

UserProblem::UserProblem(const TilingRequest& request)
    : tiling_(std::make_shared<tiling::Tiling>(puzzle_for(request))),
      parsed_(std::make_shared<ParsedProblem>(with_lines(*tiling_))) {
  if (!tiling_->obstacle().empty()) warnings_ = {tiling_->obstacle()};
}

UserProblem UserProblem::given(const Subproblem& more) const {
  UserProblem narrower = *this;
  for (const auto list : {&Subproblem::forced, &Subproblem::excluded}) {
    for (const Option option : more.*list) {
      if (option >= option_count()) {
        throw std::invalid_argument("there is no option " + std::to_string(option) +
                                    ": options are numbered from 0, and the problem has " +
                                    std::to_string(option_count()));
      }
      (narrower.part_.*list).push_back(option);
    }
    std::ranges::sort(narrower.part_.*list);
  }
  return narrower;
}

UserProblem UserProblem::priced(bool maximize) const {
  if (cost_error_) throw std::runtime_error(*cost_error_);
  UserProblem copy = *this;
  copy.searched_ = parsed_->problem;
  if (!maximize) return copy;
  auto [problem, objective] = stated();
  if (std::exchange(objective.maximize, true)) return copy;
  const ParsedProblem converted = with_objective(problem, objective);
  copy.searched_ = converted.problem;
  copy.objective_ = converted.objective;
  return copy;
}

ParallelSolver UserProblem::solver(ParallelOptions options, std::optional<std::uint64_t> seed) const {
  options.part = part_;
  if (options.up_to_symmetry && tiling_) options.symmetries = tiling_->symmetries();
  const Problem problem = options.up_to_symmetry ? stated().first : searched_;
  return ParallelSolver(seed ? shuffled(problem, *seed) : problem, std::move(options));
}

SolutionView UserProblem::without_added(SolutionView solution) const {
  const std::size_t first_added = option_count();
  while (!solution.empty() && solution.back() >= first_added) solution = solution.first(solution.size() - 1);
  return solution;
}

std::string UserProblem::dlx_text() const {
  const auto [problem, objective] = stated();
  std::ostringstream out;
  write_problem(out, restricted(problem, part_), objective);
  return out.str();
}

std::pair<Problem, Objective> UserProblem::stated() const {
  return parsed_->unconverted ? parsed_->unconverted() : std::pair(parsed_->problem, Objective());
}

}  // namespace dlx::batch::ops

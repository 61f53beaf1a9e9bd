// The output of `dlx cover`, as lines or as JSON Lines.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <dlx/solver.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "cli/report/terminal.hpp"
#include "ops/problem.hpp"
#include "pipeline/io/output.hpp"
#include "text/json.hpp"

namespace dlx::batch {

class SolutionWriter {
 public:
  SolutionWriter(const std::string& path, bool is_json, const ops::UserProblem& problem, ProgressBar& bar)
      : output_(path), is_json_(is_json), problem_(problem), bar_(bar) {}

  /// `members` is more text for the JSON object, and starts with a comma.
  void write(SolutionView solution, std::string_view members = {}) {
    solution = problem_.without_added(solution);
    if (is_json_) {
      append_json(solution, members);
    } else {
      if (written_ > 0) buffer_ += '\n';
      for (const Option option : solution) (buffer_ += problem_.lines()[option]) += '\n';
    }
    if (++written_ <= unbuffered_solutions || buffer_.size() >= buffer_size) flush();
  }

  /// `bound` is a lower bound on the cost of any solution that was not found. If it is given, the JSON also
  /// says whether this solution's rank is proved, and how cheap a solution of that rank could be.
  void write(const PricedSolution& solution, const std::optional<Count>& bound) {
    std::string members = R"(,"cost":)" + problem_.objective(solution.cost);
    if (bound) {
      members += fmt::format(R"(,"optimal":{},"bound":{})", solution.cost <= *bound,
                             problem_.objective(std::min(solution.cost, *bound)));
    }
    write(solution.options, members);
  }

  void write_count(const Count& count) { buffer_ += count.to_string() + '\n'; }

  void write_usage(const Usage& usage) {
    for (Option option = 0; option < problem_.option_count(); ++option) {
      const std::string solutions = usage.of_option[option].to_string();
      buffer_ += is_json_ ? fmt::format("{{\"option\":{},\"solutions\":{}}}\n", option, solutions)
                          : fmt::format("{} {}\n", solutions, problem_.lines()[option]);
      if (buffer_.size() >= buffer_size) flush();
    }
  }

  void write_estimate(const Estimate& estimate) {
    const auto [nodes, solutions] = estimate;
    const bool found_none = solutions.mean == 0 && std::isinf(solutions.error);
    if (is_json_) {
      buffer_ += fmt::format(R"({{"nodes":{},"nodes_error":{},"solutions":{},"solutions_error":{}}})",
                             number(nodes.mean), number(nodes.error),
                             found_none ? "null" : number(solutions.mean), number(solutions.error));
    } else {
      buffer_ += fmt::format("nodes {} +- {}\nsolutions ", number(nodes.mean), number(nodes.error));
      buffer_ += found_none ? "unknown: no probe found one, but there may be many; try more --probes"
                            : number(solutions.mean) + " +- " + number(solutions.error);
    }
    buffer_ += '\n';
  }

  void flush() {
    bar_.hide();
    output_.write(buffer_);
    buffer_.clear();
  }

  void finish() {
    flush();
    output_.commit();
  }

 private:
  /// The first solutions are written one by one, since they may be hours apart.
  static constexpr std::uint64_t unbuffered_solutions = 1000;
  static constexpr std::size_t buffer_size = 1 << 16;

  void append_json(SolutionView solution, std::string_view members) {
    buffer_ += R"({"options":[)";
    for (const Option option : solution) (buffer_ += std::to_string(option)) += ',';
    if (!solution.empty()) buffer_.pop_back();
    if (problem_.lines_are_names()) append_names(solution);
    ((buffer_ += ']') += members) += "}\n";
  }

  void append_names(SolutionView solution) {
    sudoku::text::Buffer names;
    for (const Option option : solution) {
      if (names.size() > 0) names << ',';
      sudoku::text::write_json_string(problem_.lines()[option], names);
    }
    (buffer_ += R"(],"names":[)") += names.view();
  }

  [[nodiscard]] std::string number(double value) const {
    if (is_json_ && !std::isfinite(value)) return "null";
    return value < 1e9 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
  }

  Output output_;
  bool is_json_;
  const ops::UserProblem& problem_;
  ProgressBar& bar_;
  std::string buffer_;
  std::uint64_t written_ = 0;
};

}  // namespace dlx::batch

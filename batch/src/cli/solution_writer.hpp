// The output of `dlx cover`, as lines or as JSON Lines.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <dlx/solver.hpp>
#include <string>
#include <vector>

#include "cli/progress_bar.hpp"
#include "io/output.hpp"

namespace dlx::batch {

class SolutionWriter {
 public:
  SolutionWriter(const std::string& path, bool json, const std::vector<std::string>& option_lines,
                 ProgressBar& bar)
      : output_(path), json_(json), option_lines_(option_lines), bar_(bar) {}

  void write(SolutionView solution, const Count* cost = nullptr) {
    if (json_) {
      append_json(solution, cost);
    } else {
      if (written_ > 0) buffer_ += '\n';
      for (const Option option : solution) (buffer_ += option_lines_[option]) += '\n';
    }
    if (++written_ <= unbuffered_solutions || buffer_.size() >= buffer_size) flush();
  }

  void write_count(const Count& count) { buffer_ += count.to_string() + '\n'; }

  void write_estimate(const Estimate& estimate) {
    const auto [nodes, solutions] = estimate;
    if (json_) {
      buffer_ += fmt::format(R"({{"nodes":{},"nodes_error":{},"solutions":{},"solutions_error":{}}})",
                             number(nodes.mean), number(nodes.error), number(solutions.mean),
                             number(solutions.error));
      buffer_ += '\n';
    } else {
      buffer_ += fmt::format("nodes {} +- {}\nsolutions {} +- {}\n", number(nodes.mean), number(nodes.error),
                             number(solutions.mean), number(solutions.error));
    }
  }

  void flush() {
    bar_.make_way();
    output_.write(buffer_);
    buffer_.clear();
  }

  void finish() {
    flush();
    output_.commit();
  }

 private:
  /// The first solutions are written singly, since they may be hours apart.
  static constexpr std::uint64_t unbuffered_solutions = 1000;
  static constexpr std::size_t buffer_size = 1 << 16;

  void append_json(SolutionView solution, const Count* cost) {
    buffer_ += R"({"options":[)";
    for (const Option option : solution) (buffer_ += std::to_string(option)) += ',';
    if (!solution.empty()) buffer_.pop_back();
    buffer_ += cost == nullptr ? "]}\n" : R"(],"cost":)" + cost->to_string() + "}\n";
  }

  [[nodiscard]] std::string number(double value) const {
    if (json_ && !std::isfinite(value)) return "null";
    return value < 1e9 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
  }

  Output output_;
  bool json_;
  const std::vector<std::string>& option_lines_;
  ProgressBar& bar_;
  std::string buffer_;
  std::uint64_t written_ = 0;
};

}  // namespace dlx::batch

// The output of `dlx cover` and `dlx tile`.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

#include "cli/args/command.hpp"
#include "cli/report/terminal.hpp"
#include "ops/problem.hpp"
#include "pipeline/io/output.hpp"
#include "symmetry/option_sets.hpp"
#include "text/json.hpp"

namespace dlx::batch {

class SolutionWriter {
 public:
  enum class Format { lines, json, svg };

  SolutionWriter(const std::string& path, Format format, const ops::UserProblem& problem, ProgressBar& bar)
      : output_(path), format_(format), problem_(problem), bar_(bar) {}

  /// `members` is more text for the JSON object, and starts with a comma.
  void write(SolutionView solution, std::string_view members = {}) {
    solution = problem_.without_added(solution);
    if (format_ == Format::svg) return keep_for_picture(solution);
    if (!is_json_ && written_ > 0) buffer_ += '\n';
    if (is_json_) {
      append_json(solution, members);
    } else if (tiling_ != nullptr) {
      buffer_ += tiling_->letters(solution, in_colour_);
    } else {
      for (const Option option : solution) (buffer_ += lines_[option]) += '\n';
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
                          : fmt::format("{} {}\n", solutions, lines_[option]);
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

  void write_conflict(const Problem& problem, const Conflict& conflict) {
    std::vector<std::string> names;
    for (const Item item : conflict.items) names.push_back(ops::item_name(problem, item));
    if (is_json_) {
      buffer_ += fmt::format("{{\"conflict\":{},\"minimal\":{}}}\n", json_list(names), conflict.is_minimal);
      return;
    }
    constexpr std::size_t few = 3;
    const std::vector<std::vector<Option>> options_of = options_by_item(problem);
    for (std::size_t index = 0; index < names.size(); ++index) {
      const Item item = conflict.items[index];
      std::vector<Option> options = options_of[item];
      std::erase_if(options, [&](Option option) {
        return std::ranges::binary_search(problem_.part().excluded, option);
      });
      const Multiplicity times = problem.multiplicity(item);
      buffer_ += fmt::format("{} {}", names[index], describe_rule(times, options.size()));
      const auto has_colour = [&](Option option) {
        return std::ranges::find(problem.uses(option), item, &Use::item)->colour != no_colour;
      };
      if (std::ranges::any_of(options, has_colour)) buffer_ += ", or always with the same colour";
      if (times.min > 0 && options.size() <= few) {
        buffer_ += options.empty() ? ", but no option can cover it" : ", and is only in:";
        for (const Option option : options) {
          buffer_ += fmt::format("\n  option {}: {}", option, lines_[option]);
        }
      }
      buffer_ += '\n';
    }
  }

  void flush() {
    bar_.hide();
    output_.write(buffer_);
    buffer_.clear();
  }

  void finish() {
    if (format_ == Format::svg && pictured_.empty()) return;  // An older picture is better than an empty one.
    if (format_ == Format::svg) buffer_ = tiling_->svg(pictured_);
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
    buffer_ += ']';
    std::vector<std::string> texts;
    if (tiling_ != nullptr) {
      std::istringstream rows(tiling_->letters(solution));
      for (std::string row; std::getline(rows, row);) texts.push_back(row);
      (buffer_ += R"(,"rows":)") += json_list(texts);
    } else if (problem_.lines_are_names()) {
      for (const Option option : solution) texts.push_back(lines_[option]);
      (buffer_ += R"(,"names":)") += json_list(texts);
    }
    (buffer_ += members) += "}\n";
  }

  static std::string json_list(std::span<const std::string> texts) {
    sudoku::text::Buffer list;
    for (const std::string& text : texts) {
      if (list.size() > 0) list << ',';
      sudoku::text::write_json_string(text, list);
    }
    return fmt::format("[{}]", list.view());
  }

  static std::string describe_rule(Multiplicity rule, std::size_t options) {
    const auto times = [](std::uint32_t count) {
      return count == 1 ? "once" : fmt::format("{} times", count);
    };
    if (rule.max == 0) return "must never be used";
    if (rule.min == 0) return "may be used at most " + times(rule.max);
    if (rule.min == rule.max) return "must be covered exactly " + times(rule.min);
    return "must be covered at least " + times(rule.min) +
           (rule.max < options ? " and at most " + times(rule.max) : "");
  }

  void keep_for_picture(SolutionView solution) {
    const std::size_t most = 1 + 1'000'000 / problem_.item_count();
    refuse_if(pictured_.size() == most, "a picture holds at most {} such tilings: add --limit", most);
    pictured_.emplace_back(solution.begin(), solution.end());
  }

  [[nodiscard]] std::string number(double value) const {
    if (is_json_ && !std::isfinite(value)) return "null";
    return value < 1e9 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
  }

  Output output_;
  Format format_;
  bool is_json_ = format_ == Format::json;
  bool in_colour_ = output_.shows_colour();
  const ops::UserProblem& problem_;
  std::span<const std::string> lines_ = problem_.lines();
  const tiling::Tiling* tiling_ = problem_.tiling();
  std::vector<Solution> pictured_;
  ProgressBar& bar_;
  std::string buffer_;
  std::uint64_t written_ = 0;
};

}  // namespace dlx::batch

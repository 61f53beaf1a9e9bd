#include "cli/check_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <vector>

#include "cli/figures.hpp"

namespace dlx::batch {
namespace {

constexpr std::size_t most_histogram_rows = 24;
constexpr std::size_t histogram_width = 36;

double ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// Only all shows as 100%, and only none as 0%.
std::string row(std::string_view label, std::uint64_t part, std::uint64_t whole, std::string_view note = {}) {
  double percent = 100 * ratio(part, whole);
  if (part != 0 && part != whole) percent = std::clamp(percent, 0.01, 99.99);
  return fmt::format("  {:<16} {:>13} {:>6.2f}%{}{}\n", label, with_commas(part), percent,
                     note.empty() ? "" : "  ", note);
}

std::string histogram(const std::map<std::size_t, std::uint64_t>& clues) {
  if (clues.empty()) return {};
  const std::size_t fewest = clues.begin()->first;
  const std::size_t most = clues.rbegin()->first;
  const std::size_t width =
      clues.size() <= most_histogram_rows ? 1 : (most - fewest) / most_histogram_rows + 1;
  std::vector<std::uint64_t> bins((most - fewest) / width + 1);
  std::uint64_t puzzles = 0;
  for (const auto& [givens, count] : clues) {
    bins[(givens - fewest) / width] += count;
    puzzles += count;
  }
  std::string text = "\nClues\n";
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    if (bins[bin] == 0) continue;
    const std::size_t first = fewest + bin * width;
    const std::size_t last = std::min(first + width - 1, most);
    const double bar = std::ceil(histogram_width * ratio(bins[bin], std::ranges::max(bins)));
    text += row(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last), bins[bin], puzzles,
                std::string(static_cast<std::size_t>(bar), '#'));
  }
  return text;
}

std::string score_as_text(std::string_view title, const Score& score) {
  if (score.grids.total == 0) return {};
  const auto line = [](std::string_view label, Accuracy accuracy) {
    return accuracy.total == 0
               ? ""
               : row(label, accuracy.right, accuracy.total, "of " + with_commas(accuracy.total));
  };
  return fmt::format("\n{}\n{}{}{}", title, line("grid accuracy", score.grids),
                     line("cell accuracy", score.cells), line("blank accuracy", score.blanks));
}

using Json = nlohmann::ordered_json;

Json score_as_json(const Score& score) {
  Json json;
  if (score.grids.total == 0) return json;
  const auto add = [&](const std::string& unit, Accuracy accuracy) {
    json[unit + 's'] = accuracy.total;
    json["right_" + unit + 's'] = accuracy.right;
    json[unit + "_accuracy"] = accuracy.total == 0 ? Json() : Json(ratio(accuracy.right, accuracy.total));
  };
  add("grid", score.grids);
  add("cell", score.cells);
  add("blank", score.blanks);
  return json;
}

}  // namespace

std::string report_as_text(const CheckReport& report) {
  std::string text = "\nStatuses\n";
  for (const auto& [status, count] : report.summary.statuses) {
    text += row(status, count, report.summary.records);
  }
  return text + histogram(report.clues) + score_as_text("Stored solutions", report.solutions) +
         score_as_text("Predictions", report.predictions);
}

std::string report_as_json(const CheckReport& report) {
  Json clues = Json::object();
  for (const auto& [givens, puzzles] : report.clues) clues[std::to_string(givens)] = puzzles;
  const Json json{{"records", report.summary.records},
                  {"statuses", report.summary.statuses},
                  {"clues", clues},
                  {"solutions", score_as_json(report.solutions)},
                  {"predictions", score_as_json(report.predictions)}};
  return json.dump(2) + '\n';
}

}  // namespace dlx::batch

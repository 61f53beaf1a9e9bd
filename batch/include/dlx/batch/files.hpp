// Solves or typo-checks whole files on every core, as the `dlx` command does.
#pragma once

#include <cstdint>
#include <dlx/sudoku/rules.hpp>
#include <dlx/sudoku/solver.hpp>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dlx::batch {

enum class Format { line, grid, csv, jsonl };

/// Each member means what the command's flag of that name does. What is left empty is read from the input.
struct Options {
  std::vector<std::string> inputs{};  ///< Paths; "-" is standard input.
  std::string output = "-";           ///< A path; "-" is standard output.
  std::optional<Format> format{};
  int threads = 0;  ///< 0 means every core that the process may use.
  sudoku::SolverOptions solver{};

  std::string column{};
  std::optional<int> size{};
  std::optional<sudoku::BoxShape> box{};
  std::string symbols{};
  sudoku::Variant variant = sudoku::Variant::none;
  std::string regions{};

  /// Receives "FILE:LINE: cause" for the first 20 records that are not fine, in order and one at a time.
  std::function<void(std::string_view)> on_message{};
};

struct Summary {
  std::uint64_t records = 0;
  std::uint64_t faults = 0;                         ///< Records that were not fine.
  std::map<std::string, std::uint64_t> statuses{};  ///< How many records got each status.
};

// A bad record is a result, not an error. Where the job cannot be done, these functions throw
// std::runtime_error or std::invalid_argument with a message for users, and leave no output file.

struct SolveOptions {
  bool first = false;                    ///< Skips the proof that the solution is unique.
  bool all = false;                      ///< Gives a result for each solution.
  std::optional<std::uint64_t> limit{};  ///< With `all`, the most solutions of one puzzle.
};

Summary solve_files(const Options& options, const SolveOptions& solve = {});

struct TypoOptions {
  std::optional<int> max_typos{};
  bool fix = false;  ///< Writes the records themselves, mended where there is one smallest repair.
};

Summary typo_check_files(const Options& options, const TypoOptions& typo = {});

}  // namespace dlx::batch

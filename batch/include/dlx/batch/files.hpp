// Solves or typo-checks whole files on every core, as the `dlx` command does.
#pragma once

#include <cstdint>
#include <dlx/batch/shard.hpp>
#include <dlx/sudoku/rules.hpp>
#include <dlx/sudoku/slips.hpp>
#include <dlx/sudoku/solver.hpp>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dlx::batch {

enum class Format { line, grid, csv, jsonl };
enum class InputForm { lines, csv, json, grid };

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

  std::optional<InputForm> from{};
  std::string blank{};

  /// Receives "FILE:LINE: warning: ..." for the first 20 things that may not have been read as they were
  /// meant.
  std::function<void(std::string_view)> on_warning{};

  /// Of one plain file. The outputs of all its parts, joined in order, are that of the whole.
  Shard shard{};
};

struct Summary {
  std::uint64_t records = 0;
  std::uint64_t faults = 0;                         ///< Records that were not fine.
  std::map<std::string, std::uint64_t> statuses{};  ///< How many records got each status.
  std::uint64_t skipped_lines = 0;                  ///< Titles, labels and comments.
  std::uint64_t warnings = 0;
};

// A bad record is a result, not an error. Where the job cannot be done, these functions throw
// std::runtime_error or std::invalid_argument with a message for users, and leave no output file.
// A stop, requested through `solver.stop`, ends them in the same way, with dlx::Interrupted.

struct SolveOptions {
  bool first = false;                    ///< Skips the proof that the solution is unique.
  bool all = false;                      ///< Gives a result for each solution.
  std::optional<std::uint64_t> limit{};  ///< With `all`, the most solutions of one puzzle.
};

Summary solve_files(const Options& options, const SolveOptions& solve = {});

struct TypoOptions {
  std::optional<int> max_typos{};
  bool fix = false;  ///< Writes the records themselves, with the repairs of full grids and those of keys.
  sudoku::Slips slips{.digit = true, .move = true, .swap = true};
  std::string key{};    ///< The column whose solutions are right, by name or number from 1.
  bool no_key = false;  ///< Otherwise a stored solution that is a correct grid is its puzzle's key.
  bool guess = false;   ///< With `fix`, makes the repairs that nothing confirms too.
  std::vector<std::string> keep{};  ///< Fields that hold no rules. `fix` stops at any other that may.
};

Summary typo_check_files(const Options& options, const TypoOptions& typo = {});

}  // namespace dlx::batch

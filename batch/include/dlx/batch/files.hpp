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

/// Each member means the same as the command's flag of that name. What is left empty is detected from the
/// input.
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

  /// Receives "FILE:LINE: cause" for the first 20 records that fail, in order and one at a time.
  std::function<void(std::string_view)> on_message{};

  std::optional<InputForm> from{};
  std::string blank{};

  /// Receives "FILE:LINE: warning: ..." for the first 20 places where the input may have been misread.
  std::function<void(std::string_view)> on_warning{};

  /// Needs a single uncompressed file. The shards' outputs, joined in order, equal the output of a whole run.
  Shard shard{};
};

struct Summary {
  std::uint64_t records = 0;
  std::uint64_t faults = 0;  ///< Records that failed, and make the command exit with 1.
  std::map<std::string, std::uint64_t> statuses{};  ///< How many records got each status.
  std::uint64_t skipped_lines = 0;                  ///< Titles, labels and comments.
  std::uint64_t warnings = 0;
};

// A bad record is a result, not an error. If the job cannot be done at all, these functions throw
// std::runtime_error or std::invalid_argument with a message for users, and leave no output file.
// A stop requested through `solver.stop` throws dlx::Interrupted, and also leaves no output file.

struct SolveOptions {
  bool first = false;                    ///< Skips the proof that the solution is unique.
  bool all = false;                      ///< Gives a result for each solution.
  std::optional<std::uint64_t> limit{};  ///< With `all`, the most solutions to list for a puzzle.
  bool candidates = false;               ///< Gives the digits that each cell has in some solution.
};

Summary solve_files(const Options& options, const SolveOptions& solve = {});

struct TypoOptions {
  std::optional<int> max_typos{};
  /// Writes the records with their typos repaired, if the grid is full or its key confirms the repair.
  bool fix = false;
  sudoku::Slips slips{.digit = true, .move = true, .swap = true};
  std::string key{};    ///< The column of keys (trusted solutions), by name or number from 1.
  bool no_key = false;  ///< Stops using a stored solution that is a correct grid as the key.
  bool guess = false;   ///< With `fix`, also makes the repairs that nothing confirms.
  /// Fields known to hold no rules. `fix` stops at any other field that may state a rule.
  std::vector<std::string> keep{};
};

Summary typo_check_files(const Options& options, const TypoOptions& typo = {});

}  // namespace dlx::batch

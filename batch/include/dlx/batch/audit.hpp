// Checks, counts or exports the puzzles of whole files, as the `dlx` command does.
// These functions fail as those of <dlx/batch/files.hpp> do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <dlx/batch/files.hpp>
#include <map>
#include <string>

namespace dlx::batch {

struct CheckOptions {
  std::string prediction{};  ///< The column with a model's answers, by name or number from 1.
  bool extract = false;      ///< Finds each answer within a model's longer reply.
  std::string by{};          ///< A column to group by. Each group gets its own score.
};

struct Accuracy {
  std::uint64_t right = 0;
  std::uint64_t total = 0;
};

/// The accuracy of a column of answers, over the records whose puzzle has a solution.
struct Score {
  Accuracy grids{};
  Accuracy cells{};
  Accuracy blanks{};  ///< Only the cells that the puzzle leaves to be filled.
};

/// The well-formed records that share a value in the column `by`.
struct Group {
  std::uint64_t records = 0;
  Score solutions{};
  Score predictions{};
};

struct CheckReport {
  Summary summary{};
  std::map<std::size_t, std::uint64_t> clues{};  ///< How many puzzles have each number of givens.
  Score solutions{};
  Score predictions{};
  std::map<std::string, Group> groups{};  ///< Keyed by the value in the column `by`.
};

CheckReport check_files(const Options& options, const CheckOptions& check = {});

struct CountOptions {
  std::uint64_t limit = 1'000'000;
};

Summary count_files(const Options& options, const CountOptions& count = {});

/// Writes a puzzle as an exact-cover problem in Knuth's format. Throws if the input has a second record.
Summary export_file(const Options& options);

}  // namespace dlx::batch

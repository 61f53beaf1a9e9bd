// What a subcommand hands to the pipeline: a function from a chunk of puzzles to results.
//
//   Job job{.fields = {"dlx_clues"}};
//   job.make_worker = [](const sudoku::Rules&) -> Worker {  // Once for each thread.
//     return [](const Chunk& chunk, Results& results) {
//       for (std::size_t index = 0; index < chunk.size(); ++index) {
//         const std::string clues = std::to_string(count_clues(chunk.givens(index)));
//         results.add(index, {.verdict = Status::ok, .text = clues}, {Value::raw(clues)});
//       }
//     };
//   };
//   Summary summary = run(job, options);
#pragma once

#include <cstddef>
#include <cstdint>
#include <dlx/batch/files.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "pipeline/input/chunk.hpp"
#include "pipeline/output/results.hpp"

namespace dlx::batch {

/// Processes chunks on one thread. A new one is made when the rules change.
using Worker = std::function<void(const Chunk&, Results&)>;

using WorkerFactory = std::function<Worker(const sudoku::Rules&)>;

/// Makes each worker as `Class(rules, arguments...)`. The class need not be copyable.
template <class Class, class... Arguments>
WorkerFactory workers_of(Arguments... arguments) {
  return [=](const sudoku::Rules& rules) -> Worker {
    return std::bind_front(&Class::operator(), std::make_shared<Class>(rules, arguments...));
  };
}

/// Some puzzles carry their own rules. This says which of them a job accepts; the others count as malformed.
enum class OwnRules {
  same_as_file,  ///< Only those with the rules of the file's plain puzzles, and without candidates.
  givens_only,   ///< Those without candidates, for whose rules a worker can be made.
  any,           ///< All for whose rules a worker can be made.
};

inline constexpr const char* givens_only_message =
    "this command needs puzzles written as givens, not as candidates (pencil marks)";

struct Job {
  Writes writes = Writes::results;

  /// The columns that follow `dlx_status`, for `Writes::results`.
  std::vector<std::string> fields{};

  /// A column, by name or number, that `Chunk::other` reads. Every input must have it.
  std::string other_column{};

  /// If set, the job has no input: its chunks are ranges of item numbers, with this many items in all.
  std::optional<std::uint64_t> items{};

  /// The fewest puzzles that make a worthwhile chunk; by default, what the chosen engine needs.
  std::optional<std::size_t> min_chunk_size{};
  /// Replaces that default.
  std::function<std::size_t(const sudoku::Rules&)> min_chunk_size_for{};

  /// Called as each input begins, while no worker runs. It may throw to refuse the input.
  std::function<void(const InputConfig&)> begin_input{};

  /// Called after the last record, before the output is put in its place. It may throw to fail the run.
  std::function<void(const Summary&)> end{};

  /// It may throw std::invalid_argument to refuse the rules.
  WorkerFactory make_worker{};

  /// `begin_input` sees only the file's rules, not those that a puzzle carries.
  OwnRules own_rules = OwnRules::same_as_file;

  /// An input may have a `dlx_status` from an earlier run. This job tests for these statuses again. Any other
  /// failure stays the record's status.
  std::vector<Status> retested_statuses{Status::multiple, Status::unsolvable, Status::invalid,
                                        Status::timeout, Status::malformed};

  /// The columns of a table to leave out of the records that are written.
  std::vector<std::string> dropped_fields{};

  /// The file for the records of `Results::divert`. If it is empty, they are not written.
  std::string second_output{};
  bool diverts_malformed = false;
};

/// Follows the progress of a run. Its calls come one at a time.
class ProgressObserver {
 public:
  virtual ~ProgressObserver() = default;

  /// `fraction` is known unless some input is a pipe.
  virtual void advance(std::uint64_t records, std::optional<double> fraction) = 0;

  /// Results are about to be written to a terminal, so erase any progress display.
  virtual void hide() = 0;
};

/// Streams the inputs through the job to the output, in order and in bounded memory.
Summary run(const Job& job, const Options& options, ProgressObserver* observer = nullptr);

inline void check_argument(bool holds, const std::string& message) {
  if (!holds) throw std::invalid_argument(message);
}

/// For a job that only gathers what it reads, and drops every record.
inline Options without_output(Options options) {
  options.output = "/dev/null";
  options.format = Format::line;
  return options;
}

}  // namespace dlx::batch

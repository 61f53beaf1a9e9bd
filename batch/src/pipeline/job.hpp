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
#include <string>
#include <utility>
#include <vector>

#include "pipeline/input/chunk.hpp"
#include "pipeline/output/results.hpp"

namespace dlx::batch {

/// Serves one thread, for as long as the rules stay the same.
using Worker = std::function<void(const Chunk&, Results&)>;

/// A Worker from a class with that call operator, which need not be copyable.
template <class Class, class... Arguments>
Worker worker_of(Arguments&&... arguments) {
  return [object = std::make_shared<Class>(std::forward<Arguments>(arguments)...)](
             const Chunk& chunk, Results& results) { (*object)(chunk, results); };
}

/// Which of the puzzles that carry their own rules a job takes. Any other is malformed.
enum class OwnRules {
  as_the_file,  ///< Only those with the rules of the file's plain puzzles, and without candidates.
  givens_only,  ///< Those without candidates, for whose rules a worker can be made.
  any,          ///< All for whose rules a worker can be made.
};

struct Job {
  Writes writes = Writes::results;

  /// The columns that follow `dlx_status`, for `Writes::results`.
  std::vector<std::string> fields{};

  /// A column, by name or number, that `Chunk::other` reads. Every input must have it.
  std::string other_column{};

  /// If set, nothing is read: the worker gets chunks that are only numbered, this many items in all.
  std::optional<std::uint64_t> items{};

  /// The fewest puzzles that make a worthwhile chunk; by default, what the chosen engine needs.
  std::optional<std::size_t> grain{};

  /// That default for the `simd` engine, for each of its vector lanes.
  std::size_t puzzles_per_lane = 1;

  /// Called as each input begins, never beside a worker. It may throw to refuse the input.
  std::function<void(const Setting&)> begin_input{};

  /// Called after the last record, before the output is put in its place. It may throw to fail the run.
  std::function<void(const Summary&)> end{};

  /// It may throw std::invalid_argument to refuse the rules.
  std::function<Worker(const sudoku::Rules&)> make_worker{};

  /// `begin_input` does not see such rules.
  OwnRules own_rules = OwnRules::as_the_file;

  /// The verdicts of an earlier run, in `dlx_status`, that this job tests again. Any other that is not fine
  /// stays the record's status.
  std::vector<Status> retests{Status::multiple, Status::unsolvable, Status::invalid, Status::timeout,
                              Status::malformed};

  /// The columns of a table to leave out of the records that are written.
  std::vector<std::string> dropped_fields{};
};

/// Follows a run. Its calls come one at a time.
class Observer {
 public:
  virtual ~Observer() = default;

  /// `fraction` is known unless some input is a pipe.
  virtual void advance(std::uint64_t records, std::optional<double> fraction) = 0;

  /// Results are about to be written to a terminal.
  virtual void make_way() = 0;
};

/// Streams the inputs through the job to the output, in order and in bounded memory.
Summary run(const Job& job, const Options& options, Observer* observer = nullptr);

/// For a job that only gathers what it reads, and drops every record.
inline Options without_output(Options options) {
  options.output = "/dev/null";
  options.format = Format::line;
  return options;
}

}  // namespace dlx::batch

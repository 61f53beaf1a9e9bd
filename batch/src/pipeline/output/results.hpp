// Collects a worker's results for one chunk. It counts the records, and inserts the malformed ones in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pipeline/output/formatter.hpp"

namespace dlx::batch {

struct Job;

/// A worker must make at least one call for every index, and never go back to an earlier index. The first
/// call for an index sets the status of its record.
class Results {
 public:
  using Step = std::function<void(const Chunk&, Results&)>;

  static constexpr std::size_t max_messages = text::Records::max_errors;

  /// For `Writes::results`. There is a value for each of the job's fields; those left off are null.
  void add(std::size_t index, const Result& result, std::initializer_list<Value> values = {}) {
    if (earlier_column_ && keep_earlier_verdict(index, result, values)) return;
    drop(index, result.verdict, result.cause.empty() ? result.text : result.cause);
    formatter_.write(index, result, {values.begin(), values.size()});
  }

  /// A faster `add` for the indices from `begin` up to `end`, which succeeded and whose result and first
  /// field are just their grid.
  void add_grids(std::size_t begin, std::size_t end, Status status, const sudoku::Grids& grids);

  /// For `Writes::records` and `Writes::edits`. Malformed records are always copied unchanged.
  void copy(std::size_t index, const CopyRequest& copy);

  /// The same for the job's second output.
  void divert(std::size_t index, const CopyRequest& copy);

  /// Counts the record and writes nothing.
  void drop(std::size_t index, Verdict verdict, std::string_view cause = {}) {
    if (!advance_to(index, verdict)) return;
    add_message(chunk().record(index), cause.empty() ? to_string(verdict.status) : cause);
  }

  /// A message about a record, whatever its status. Warnings must come in the order of their records.
  void warn(std::size_t index, std::string_view message) {
    warnings_.push_back({chunk().record(index)->line, std::string(message)});
  }

  /// Runs `step` after the worker has returned, in input order and one chunk at a time. It may touch shared
  /// state, and add any number of results, which are written as they come. The chunk stays valid, but the
  /// worker may be busy with another one, so the step must own everything else that it needs.
  void in_order(Step step) { step_ = std::move(step); }

  /// How many records of the whole run come before `index`, malformed ones included. Call it within a step,
  /// before any other call for `index`.
  [[nodiscard]] std::uint64_t record_number(std::size_t index);

  /// The failure that an earlier run left in the record's `dlx_status`, unless this job tests for it again.
  [[nodiscard]] std::optional<Status> earlier_failure(std::size_t index) const;

  /// Whether another message would be shown. If not, a worker need not compose one.
  [[nodiscard]] bool wants_cause() const { return messages_.size() < messages_left_; }
  [[nodiscard]] bool wants_cause(std::size_t index) const { return index >= reached_ && wants_cause(); }

  // The rest is for the pipeline.

  struct Count {
    Verdict verdict;
    std::uint64_t records;
  };

  struct Message {
    std::optional<std::uint32_t> line;  ///< Within the chunk.
    std::string cause;
  };

  /// The job must outlive the chunk.
  void begin(const Chunk& chunk, std::size_t messages_left, const Job& job);

  [[nodiscard]] const Chunk& chunk() const { return formatter_.chunk(); }

  /// How far the results of a group of records have come; see pipeline/rule_groups.hpp.
  struct Progress {
    std::size_t reached;
    std::size_t malformed;
  };

  [[nodiscard]] Progress progress() const { return {reached_, malformed_}; }

  /// Continues with another group of records from the same slice. Its indices begin at 0 again.
  void set_chunk(const Chunk& group, Progress progress = {});

  /// Throws std::logic_error if some record of the group got no result.
  void end_group();

  [[nodiscard]] Step take_step() { return std::exchange(step_, nullptr); }

  /// Whether the worker has left a step. Until `run_step`, the chunk must then be kept.
  [[nodiscard]] bool has_step() const { return step_ != nullptr; }

  /// Runs the step and finishes. `write` receives text on the way, and `text()` holds only what is left.
  void run_step(std::uint64_t records_before, std::function<void(std::string_view)> write);

  /// Ends the last group, and the chunk.
  void finish();

  [[nodiscard]] std::string_view text() { return formatter_.out().view(); }
  [[nodiscard]] std::string_view diverted_text() { return diverted_.out().view(); }
  [[nodiscard]] std::span<const text::Notes::Warning> warnings() const { return warnings_; }
  [[nodiscard]] std::span<const Count> counts() const { return counts_; }
  [[nodiscard]] std::span<const Message> messages() const { return messages_; }

 private:
  /// Moves on to `index` and counts its record. Returns whether that calls for a message.
  bool advance_to(std::size_t index, Verdict verdict) {
    if (index >= next_event_) write_malformed_before(index);
    if (index < reached_) return false;
    reached_ = index + 1;
    count(verdict, 1);
    return !verdict.succeeded && wants_cause();
  }

  void count(Verdict verdict, std::uint64_t records) {
    for (Count& entry : counts_) {
      if (entry.verdict == verdict) {
        entry.records += records;
        return;
      }
    }
    counts_.push_back({verdict, records});
  }

  /// If the record has an earlier failure, adds the result with that status and returns true.
  bool keep_earlier_verdict(std::size_t index, const Result& result, std::initializer_list<Value> values);
  void write_malformed_before(std::size_t index);
  void add_message(const text::Record* record, std::string_view cause);

  const Job* job_ = nullptr;
  Formatter formatter_;
  Formatter diverted_;
  std::size_t reached_ = 0;     ///< Indices below this have been counted.
  std::size_t malformed_ = 0;   ///< How many malformed records have been written.
  std::size_t next_event_ = 0;  ///< From this index on, `write_malformed_before` has something to do.
  std::size_t messages_left_ = 0;
  std::uint64_t records_before_ = 0;  ///< Records before this chunk; known during the step.
  std::optional<std::size_t> earlier_column_;

  std::vector<Count> counts_;
  std::vector<Message> messages_;
  std::vector<text::Notes::Warning> warnings_;
  Step step_;
  std::function<void(std::string_view)> flush_;  ///< Set during the step.
};

}  // namespace dlx::batch

// Where a worker puts what it found. It counts the records, and slips in the malformed ones.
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

#include "pipeline/output/copier.hpp"
#include "pipeline/output/formatter.hpp"

namespace dlx::batch {

/// Give every index at least one call, and never go back to an earlier one. The first call for an index
/// sets its record's status.
class Results {
 public:
  using Step = std::function<void(const Chunk&, Results&)>;

  static constexpr std::size_t max_messages = text::Records::max_causes;

  /// For `Writes::results`. There is a value for each of the job's fields; those left off are null.
  void add(std::size_t index, const Result& result, std::initializer_list<Value> values = {}) {
    if (earlier_column_ && keep_earlier_verdict(index, result, values)) return;
    if (reach(index, result.verdict)) {
      complain(index, result.cause.empty() ? result.text : result.cause, result.verdict.status);
    }
    formatter_.write(index, result, {values.begin(), values.size()});
  }

  /// The same, but faster, for the indices from `begin` up to `end`, whose status is fine and whose result
  /// and first field are just their grid.
  void add_grids(std::size_t begin, std::size_t end, Status status, const sudoku::Grids& grids);

  /// For `Writes::records` and `Writes::edits`. Malformed records are always copied unchanged.
  void copy(std::size_t index, const Copy& copy);

  /// Counts the record and writes nothing.
  void drop(std::size_t index, Verdict verdict, std::string_view cause = {}) {
    if (reach(index, verdict)) complain(index, cause, verdict.status);
  }

  /// Runs `step` after the worker has returned, in input order and one chunk at a time. It may touch shared
  /// state, and add any number of results, which are then written as they come. The chunk is still there,
  /// but the worker has moved on: the step must own the rest of what it needs.
  void in_order(Step step) { step_ = std::move(step); }

  /// In such a step, before any call for `index`: how many records of the run come before it, malformed ones
  /// included.
  [[nodiscard]] std::uint64_t record_number(std::size_t index);

  /// Whether another cause could be shown; otherwise it is not worth composing.
  [[nodiscard]] bool wants_cause() const { return messages_.size() < message_room_; }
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

  /// `retests` are the job's, and must last.
  void begin(const Chunk& chunk, std::size_t message_room, std::span<const Status> retests);

  [[nodiscard]] const Chunk& chunk() const { return formatter_.chunk(); }

  /// How far the results of a part have come.
  struct Progress {
    std::size_t reached;
    std::size_t malformed;
  };

  [[nodiscard]] Progress progress() const { return {reached_, malformed_}; }

  /// Goes on with another part of the same slice, whose indices begin at 0 again.
  void turn_to(const Chunk& part, Progress progress = {});

  /// Throws std::logic_error if some record of the part got no call.
  void end_part();

  [[nodiscard]] Step take_step() { return std::exchange(step_, nullptr); }

  /// Whether the worker has left a step. Until `run_step`, the chunk must then be kept.
  [[nodiscard]] bool has_step() const { return step_ != nullptr; }

  /// Runs the step and finishes. `write` receives text on the way, and `text()` holds only what is left.
  void run_step(std::uint64_t records_before, std::function<void(std::string_view)> write);

  /// Ends the last part too.
  void finish();

  [[nodiscard]] std::string_view text() { return formatter_.out().view(); }
  [[nodiscard]] std::span<const Count> counts() const { return counts_; }
  [[nodiscard]] std::span<const Message> messages() const { return messages_; }

 private:
  /// Moves on to `index` and counts its record. Returns whether that calls for a message.
  bool reach(std::size_t index, Verdict verdict) {
    if (index >= next_event_) catch_up(index);
    if (index < reached_) return false;
    reached_ = index + 1;
    count(verdict, 1);
    return !verdict.fine && wants_cause();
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

  /// Adds the result under the record's `dlx_status`, if that is a fault that the job does not test again.
  bool keep_earlier_verdict(std::size_t index, const Result& result, std::initializer_list<Value> values);
  void catch_up(std::size_t index);
  void complain(std::size_t index, std::string_view cause, Status status);

  Formatter formatter_;
  Copier copier_{formatter_};
  std::size_t reached_ = 0;     ///< Indices below this have been counted.
  std::size_t malformed_ = 0;   ///< How many malformed records have been written.
  std::size_t next_event_ = 0;  ///< From this index on, `catch_up` has something to do.
  std::size_t message_room_ = 0;
  std::uint64_t records_before_ = 0;  ///< The chunk. It is known during the step.
  std::optional<std::size_t> earlier_column_;
  std::span<const Status> retests_;

  std::vector<Count> counts_;
  std::vector<Message> messages_;
  Step step_;
  std::function<void(std::string_view)> drain_;  ///< Set during the step.
};

}  // namespace dlx::batch

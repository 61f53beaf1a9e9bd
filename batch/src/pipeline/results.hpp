// Where a worker puts what it found. It formats each result at once, and slips in the malformed records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/chunk.hpp"
#include "pipeline/fields.hpp"
#include "text/rewrite.hpp"
#include "text/write.hpp"

namespace dlx::batch {

struct Status {
  std::string_view name;  ///< One word, in static storage. The summary counts records by it.
  bool fine = true;       ///< Otherwise the record gets a message, and the exit code is 1.
};

/// Its views need last only for the call.
struct Result {
  Status status;
  sudoku::GridView grid{};   ///< Begins the line format; drawn in the grid format.
  std::string_view text{};   ///< Ends the line format; heads the grid format.
  std::string_view cause{};  ///< The message, if not fine; by default `text`.

  sudoku::GridView picture{};                     ///< Drawn in place of `grid`, and absent from the line.
  std::span<const text::Highlight> highlights{};  ///< For each cell, if `Style::colour`.
  std::string_view status_field{};                ///< `dlx_status`, where it is not the status's name.
};

/// A record to write back.
struct Copy {
  Status status;
  sudoku::GridView puzzle{};    ///< Replaces the record's puzzle, unless empty.
  sudoku::GridView solution{};  ///< Replaces its stored solution, unless empty.
  std::string_view cause{};
};

/// Give every index at least one call, and never go back to an earlier one. The first call for an index
/// sets its record's status.
class Results {
 public:
  static constexpr std::size_t max_messages = text::Records::max_causes;

  /// For `Writes::results`. There is a value for each of the job's fields; those left off are null.
  void add(std::size_t index, const Result& result, std::initializer_list<Value> values = {}) {
    if (reach(index, result.status))
      complain(record(index), result.cause.empty() ? result.text : result.cause, result.status);
    if (format_ == Format::line) return write_line(result);
    write_result(record(index), index, result, {values.begin(), values.size()});
  }

  /// The same, but faster, for the indices from `begin` up to `end`, whose status is fine and whose result
  /// and first field are just their grid.
  void add_grids(std::size_t begin, std::size_t end, Status status, const sudoku::Grids& grids);

  /// For `Writes::records` and `Writes::edits`. Malformed records are always copied unchanged.
  void copy(std::size_t index, const Copy& copy);

  /// Counts the record and writes nothing.
  void drop(std::size_t index, Status status) {
    if (reach(index, status)) complain(record(index), {}, status);
  }

  /// Runs `step` after the worker has returned, in input order and one chunk at a time. It may touch shared
  /// state, and add any number of results, which are then written as they come. The chunk is still there,
  /// but the worker has moved on: the step must own the rest of what it needs.
  void in_order(std::function<void(const Chunk&, Results&)> step) { step_ = std::move(step); }

  /// Whether another cause could be shown; otherwise it is not worth composing.
  [[nodiscard]] bool wants_cause() const { return messages_.size() < message_room_; }

 private:
  friend class Run;

  struct Count {
    Status status;
    std::uint64_t records;
  };

  struct Message {
    std::optional<std::uint32_t> line;  ///< Within the chunk.
    std::string cause;
  };

  void begin(const Chunk& chunk, std::size_t message_room);
  void finish();

  /// Moves on to `index` and counts its record. Returns whether that calls for a message.
  bool reach(std::size_t index, const Status& status) {
    if (index >= next_event_) catch_up(index);
    if (index < reached_) return false;
    reached_ = index + 1;
    count(status, 1);
    return !status.fine && wants_cause();
  }

  void count(const Status& status, std::uint64_t records) {
    for (Count& entry : counts_) {
      if (entry.status.name.data() == status.name.data() && entry.status.fine == status.fine) {
        entry.records += records;
        return;
      }
    }
    counts_.push_back({status, records});
  }

  void write_line(const Result& result) {
    if (!result.grid.empty()) symbols_->write(result.grid, out_);
    if (!result.grid.empty() && !result.text.empty()) out_ << ' ';
    out_ << result.text << '\n';
  }

  [[nodiscard]] const text::Record* record(std::size_t index) const;
  void catch_up(std::size_t index);
  void complain(const text::Record* record, std::string_view cause, Status status);
  void write_malformed(const text::Record& record);
  void write_result(const text::Record* record, std::optional<std::size_t> index, const Result& result,
                    std::span<const Value> values);
  void write_drawing(const Result& result);
  void write_record(const text::Record& record, std::optional<std::size_t> index, const Copy& copy);
  void convert_record(const text::Record& record, std::optional<std::size_t> index, const Copy& copy);
  void write_up_to(std::size_t offset);
  Value puzzle_value(std::string_view written, sudoku::GridView givens) const;

  const Chunk* chunk_ = nullptr;
  const text::Symbols* symbols_ = nullptr;
  Format format_ = Format::line;
  std::size_t reached_ = 0;     ///< Indices below this have been counted.
  std::size_t malformed_ = 0;   ///< How many malformed records have been written.
  std::size_t next_event_ = 0;  ///< From this index on, `catch_up` has something to do.
  std::size_t copied_ = 0;      ///< For `Writes::edits`, how many bytes of the chunk have been written.
  std::size_t message_room_ = 0;

  text::Buffer out_;
  text::Buffer scratch_;
  FieldWriter fields_;
  std::vector<Count> counts_;
  std::vector<Message> messages_;
  std::function<void(const Chunk&, Results&)> step_;
  std::function<void()> drain_;  ///< Set during the step: writes and empties `out_`.
};

}  // namespace dlx::batch

// Turns one chunk's results, or its records, into text in the run's format.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "ops/status.hpp"
#include "pipeline/input/chunk.hpp"
#include "pipeline/output/fields.hpp"
#include "text/write.hpp"

namespace dlx::batch {

using ops::Status;

/// The summary counts records by their status.
struct Verdict {
  Status status;
  bool succeeded;  ///< If not, the record gets a message, and the exit code is 1.

  Verdict(Status own) : Verdict(own, is_success(own)) {}
  Verdict(Status own, bool is_good) : status(own), succeeded(is_good) {}

  friend bool operator==(Verdict, Verdict) = default;
};

/// What a job says about one record. The views need to last only for the call that takes it.
struct Result {
  Verdict verdict;
  sudoku::GridView grid{};   ///< Begins the line format; drawn in the grid format.
  std::string_view text{};   ///< Ends the line format; heads the grid format.
  std::string_view cause{};  ///< The message if the record failed; by default `text`.

  sudoku::GridView picture{};                     ///< Drawn in place of `grid`, and absent from the line.
  std::span<const text::Highlight> highlights{};  ///< For each cell, if the output has colour.
  std::string_view puzzle{};                      ///< Stands for `grid`, in a job without input.
  std::string_view status_field{};                ///< `dlx_status`, where it is not the status's name.
};

/// A record to write back.
struct CopyRequest {
  Verdict verdict;
  sudoku::GridView puzzle{};                    ///< Replaces the record's puzzle, unless empty.
  std::span<const text::Replacement> others{};  ///< Changes to the rest of the record.
  std::string_view cause{};
  std::string_view variant{};  ///< With `puzzle`: the whole new text of a puzzle whose own rules change.
};

/// Records come in the order of the chunk.
class Formatter {
 public:
  void begin(const Chunk& chunk);

  /// Keeps the text that has been written so far.
  void set_chunk(const Chunk& chunk);

  [[nodiscard]] const Chunk& chunk() const { return *chunk_; }
  [[nodiscard]] text::Buffer& out() { return out_; }

  /// The result of the chunk's puzzle or item `index`.
  void write(std::size_t index, const Result& result, std::span<const Value> values) {
    format_ == Format::line ? write_line(result) : write_other_format(index, result, values);
  }

  /// Writes a record back, as it came or in another format. A malformed record has no index.
  /// Throws RecordError if the output's format cannot hold the record.
  void write_copy(const text::Record& record, std::optional<std::size_t> index, const CopyRequest& copy);

  void write_malformed(const text::Record& record);

  /// Whether a result that is just a grid can go through `write_usual_lines`.
  [[nodiscard]] bool has_usual_lines() const { return format_ == Format::line && symbols_->are_usual(); }
  void write_usual_lines(const sudoku::Grids& grids, std::size_t begin, std::size_t end);

  /// Writes any text that is kept after the last record.
  void finish();

 private:
  // One function for each format.

  void write_line(const Result& result) {
    if (!result.grid.empty()) {
      result.puzzle.empty() ? symbols_->write(result.grid, out_) : void(out_ << result.puzzle);
    }
    if (!result.grid.empty() && !result.text.empty()) out_ << ' ';
    out_ << result.text << '\n';
  }

  void write_drawing(const Result& result);
  void write_fields(const Row& row) { write_row(chunk_->config(), row, out_); }

  /// The puzzle on one line, such that it reads back as the same puzzle. It is `written` itself if that is
  /// one word. The value lasts until the next call.
  [[nodiscard]] Value puzzle_value(std::string_view written, sudoku::PuzzleView puzzle);

  void write_other_format(std::size_t index, const Result& result, std::span<const Value> values);
  void convert(const text::Record& record, std::optional<std::size_t> index, const CopyRequest& copy);
  void refuse_data_loss(const text::Record& record, sudoku::PuzzleView puzzle) const;
  void write_up_to(std::size_t offset);

  const Chunk* chunk_ = nullptr;
  const text::Symbols* symbols_ = nullptr;
  Format format_ = Format::line;
  text::Buffer out_;
  std::size_t copied_ = 0;  ///< When the text between records is kept, how much of the chunk is written.
  text::Buffer scratch_;
  text::Buffer puzzle_;
};

}  // namespace dlx::batch

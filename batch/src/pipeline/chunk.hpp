// A run of well-formed puzzles, as a worker sees it. The pipeline deals with malformed records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "pipeline/setting.hpp"
#include "puzzle_view.hpp"
#include "text/buffer.hpp"
#include "text/records.hpp"

namespace dlx::batch {

/// Whole records of the input, or numbered items where a job has none.
struct Slice {
  std::uint64_t offset = 0;  ///< In bytes or items.
  std::size_t size = 0;
  bool loaded = false;  ///< Otherwise the bytes are yet to be read, by the thread that will use them.
  text::Buffer bytes;
  text::Cut cut;
};

class Chunk {
 public:
  /// Without `found`, the slice is of numbered items.
  Chunk(const Setting& setting, const Slice& slice, const text::Records* found)
      : setting_(&setting), slice_(&slice), found_(found) {}

  [[nodiscard]] const Setting& setting() const { return *setting_; }
  [[nodiscard]] const sudoku::Rules& rules() const { return setting_->rules; }
  [[nodiscard]] const text::Symbols& symbols() const { return setting_->layout.symbols.for_grids(); }

  [[nodiscard]] std::size_t size() const { return found_ != nullptr ? found_->records.size() : slice_->size; }

  /// For a job without input: the item's number in the whole run, from 0.
  [[nodiscard]] std::uint64_t number(std::size_t index) const { return slice_->offset + index; }

  /// Null for a job without input.
  [[nodiscard]] const text::Record* record(std::size_t index) const {
    return found_ != nullptr ? &found_->records[index] : nullptr;
  }

  // The rest is only for jobs with input.

  [[nodiscard]] const sudoku::Puzzles& puzzles() const { return found_->puzzles; }
  [[nodiscard]] sudoku::PuzzleView puzzle(std::size_t index) const { return puzzle_at(puzzles(), index); }
  [[nodiscard]] sudoku::GridView givens(std::size_t index) const { return found_->puzzles.givens[index]; }

  /// The text of the stored solution, and of the job's other column; empty where there is none.
  [[nodiscard]] std::string_view solution(std::size_t index) const {
    return column(index, setting_->layout.solution_column);
  }
  [[nodiscard]] std::string_view other(std::size_t index) const {
    return column(index, setting_->other_column);
  }

  /// Reads such a text. Returns false unless it has one digit or blank for each cell of `grid`.
  bool read_grid(std::string_view cells, std::span<sudoku::Digit> grid) const {
    return text::read_grid(cells, symbols(), grid);
  }

  [[nodiscard]] std::string_view bytes() const { return slice_->bytes.view(); }
  [[nodiscard]] const text::Records* found() const { return found_; }

 private:
  [[nodiscard]] std::string_view column(std::size_t index, std::optional<std::size_t> number) const {
    if (!number) return {};
    return text::column_content(setting_->layout, found_->records[index].whole.in(bytes()), *number);
  }

  const Setting* setting_;
  const Slice* slice_;
  const text::Records* found_;
};

}  // namespace dlx::batch

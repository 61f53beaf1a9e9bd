// A sequence of well-formed puzzles, as a worker sees it. The pipeline deals with malformed records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <dlx/sudoku/puzzle_view.hpp>
#include <span>
#include <stdexcept>
#include <string_view>

#include "pipeline/input/config.hpp"
#include "text/buffer.hpp"
#include "text/records.hpp"

namespace dlx::batch {

/// The bytes of some whole records. For a job without input, a range of item numbers.
struct Slice {
  std::uint64_t offset = 0;  ///< In bytes or items.
  std::size_t size = 0;
  bool loaded = false;  ///< Otherwise the bytes are yet to be read, by the thread that will use them.
  text::Buffer bytes;
  text::RecordScan scan;
};

/// Stops the run at one record. The pipeline puts "FILE:LINE: " before the message.
class RecordError : public std::runtime_error {
 public:
  RecordError(const text::Record& record, const std::string& cause)
      : std::runtime_error(cause), line_(record.line) {}

  [[nodiscard]] std::uint32_t line() const { return line_; }

 private:
  std::uint32_t line_;  ///< Within its chunk.
};

class Chunk {
 public:
  /// `found` is null for a job without input.
  Chunk(const InputConfig& config, const Slice& slice, const text::Records* found)
      : config_(&config), slice_(&slice), found_(found) {}

  [[nodiscard]] const InputConfig& config() const { return *config_; }
  [[nodiscard]] const sudoku::Rules& rules() const { return config_->rules; }
  [[nodiscard]] const text::Symbols& symbols() const { return config_->layout.symbols.for_grids(); }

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
    return text::stored_solution(config_->layout, found_->records[index], bytes());
  }
  [[nodiscard]] std::string_view other(std::size_t index) const {
    const std::optional<std::size_t> number = config_->layout.other_column;
    return number ? column(index, *number) : solution(index);  // Without columns, only that can be named.
  }
  [[nodiscard]] std::string_view column(std::size_t index, std::size_t number) const {
    return text::column_content(config_->layout, found_->records[index].whole.in(bytes()), number);
  }

  /// Parses the text of a grid. Returns false unless it has one digit or blank for each cell of `grid`.
  bool read_grid(std::string_view cells, std::span<sudoku::Digit> grid) const {
    return text::read_grid(config_->layout, cells, grid);
  }

  /// Overwrites `grids` with the stored solutions, or with the other column. A record without a grid there
  /// gets one that is all blank. If no record has one, `grids` is empty.
  void read_solutions(sudoku::Grids& grids, bool from_other = false) const {
    if (grids.cells() != rules().cells()) grids = sudoku::Grids(rules().cells());
    grids.clear();
    for (std::size_t index = 0; index < size(); ++index) {
      const std::string_view written = from_other                 ? other(index)
                                       : may_have_solution(index) ? solution(index)
                                                                  : "";
      if (written.empty() && grids.empty()) continue;
      const std::size_t first_new = grids.size();
      grids.resize(index + 1);
      const std::size_t blanks_end = !written.empty() && read_grid(written, grids[index]) ? index : index + 1;
      for (std::size_t at = first_new; at < blanks_end; ++at) std::ranges::fill(grids[at], sudoku::blank);
    }
  }

  /// The line above a drawn grid, such as "Puzzle 7"; empty where there is none.
  [[nodiscard]] std::string_view title(const text::Record& record) const {
    return above(record, &text::ScannedRecord::title);
  }

  /// All the lines with words between a drawn grid and the one before.
  [[nodiscard]] std::string_view heading(const text::Record& record) const {
    return above(record, &text::ScannedRecord::heading);
  }

  [[nodiscard]] std::string_view bytes() const { return slice_->bytes.view(); }
  [[nodiscard]] const Slice& slice() const { return *slice_; }
  [[nodiscard]] const text::Records* found() const { return found_; }

 private:
  [[nodiscard]] std::string_view above(const text::Record& record,
                                       std::string text::ScannedRecord::*part) const {
    const auto& scanned = slice_->scan.records;
    const auto begin = [](const text::ScannedRecord& entry) { return entry.whole.begin; };
    const auto entry = std::ranges::lower_bound(scanned, record.whole.begin, {}, begin);
    if (config_->layout.format != text::FileFormat::drawn || entry == scanned.end()) return {};
    return text::trim((*entry).*part, " \t\n");
  }

  /// A quick test that avoids searching most records' fields. Beside a full grid, a solution counts only if
  /// it has a column of its own.
  [[nodiscard]] bool may_have_solution(std::size_t index) const {
    const text::Record& record = found_->records[index];
    const sudoku::GridView grid = givens(index);
    if (record.whole.size == grid.size()) return false;
    return config_->layout.solution_column || record.solution.size > 0 ||
           std::memchr(grid.data(), sudoku::blank, grid.size()) != nullptr;
  }

  const InputConfig* config_;
  const Slice* slice_;
  const text::Records* found_;
};

}  // namespace dlx::batch

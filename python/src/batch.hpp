// The puzzles of one call, from an array or from strings.
#pragma once

#include <dlx/parallel/chunks.hpp>
#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/solver.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "arrays.hpp"
#include "gil.hpp"
#include "rules.hpp"
#include "text/layout.hpp"

namespace dlx::python {

namespace text = sudoku::text;

/// The bytes of a str or bytes object. Empty for anything else, such as a missing value.
std::string_view text_of(py::handle object);

/// Consecutive puzzles that have the same rules.
struct Part {
  SharedRules rules;
  std::size_t first = 0;
  std::size_t count = 0;
  std::size_t first_cell = 0;
  bool has_own_rules = false;                   ///< The rules came from the puzzles' strings.
  std::vector<std::string_view> variants{};     ///< Those strings, for threads that do not hold the GIL.
  std::vector<sudoku::Exclusion> exclusions{};  ///< Puzzles are numbered within the part.

  /// This part's share of something that has a value for each puzzle of the batch, or for each cell.
  template <class Value>
  [[nodiscard]] std::span<Value> rows(std::span<Value> all) const {
    return all.subspan(first, count);
  }
  template <class Value>
  [[nodiscard]] std::span<Value> cells(std::span<Value> all) const {
    return all.subspan(first_cell, count * rules->cells());
  }

  /// The grid of one puzzle, by its number in the batch.
  template <class Value>
  [[nodiscard]] std::span<Value> grid(std::span<Value> all, std::size_t row) const {
    return all.subspan(first_cell + (row - first) * rules->cells(), rules->cells());
  }
};

enum class Extra {
  solutions,
  answers,  ///< A value that is no digit is read as a blank, and so is a wrong cell.
  replies,  ///< The same, but each string is text in which to look for the grid.
};

/// One more grid for each puzzle, such as its answer, laid out as the givens are.
struct ExtraGrids {
  std::unique_ptr<DigitArray> array{};
  std::vector<Digit> read{};

  [[nodiscard]] std::span<const Digit> all() const { return array ? array->all() : read; }

  /// Copies `count` grids, from that of puzzle `row` on. Empty if the caller gave none.
  [[nodiscard]] sudoku::Grids of_chunk(const Part& part, std::size_t row, std::size_t count) const {
    sudoku::Grids grids(part.rules->cells());
    for (std::size_t index = 0; index < count && !all().empty(); ++index) {
      grids.push_back(part.grid(all(), row + index));
    }
    return grids;
  }
};

/// The arguments `puzzles`, `rules`, `threads` and `timeout`, which come first in a call as one tuple.
using BatchArguments = std::tuple<py::handle, OptionalRules, std::optional<int>, std::optional<double>>;

class Batch {
 public:
  using Work = std::function<void(const Part&, int threads, const sudoku::SolverOptions&)>;

  /// `puzzles` is a string, a list of them, or a C-contiguous array of integers in the machine's byte order.
  /// Without `rules`, the size of the grids chooses the usual ones.
  explicit Batch(const BatchArguments& arguments, const char* name = "puzzles");

  /// Whether it is one puzzle by itself, whose results are not wrapped in arrays or lists.
  [[nodiscard]] bool is_single() const { return is_single_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const sudoku::Rules& rules() const { return *rules_; }
  [[nodiscard]] Seconds brief_timeout() const { return call_options_.brief_timeout(); }
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }

  /// A malformed string gets givens that clash. They keep its place, and the engines reject them at once.
  [[nodiscard]] std::span<const Digit> givens() const { return array_ ? array_->all() : read_; }
  [[nodiscard]] bool is_malformed(std::size_t row) const { return is_malformed_[row] != 0; }

  /// Null for strings.
  [[nodiscard]] const DigitArray* array() const { return array_ ? &*array_ : nullptr; }

  /// Copies a chunk of a part into `puzzles`.
  void load(const Part& part, parallel::Range chunk, sudoku::Puzzles& puzzles) const;

  /// Reads one grid for each puzzle, or none if `grids` is None. A string that is not a grid gives a blank
  /// one.
  [[nodiscard]] ExtraGrids read_extra_grids(py::handle grids, Extra kind = Extra::solutions) const;

  /// Calls `work` for each part, and stops for Ctrl-C. A large part gets all threads, and small parts run
  /// side by side. If `work` throws std::invalid_argument for puzzles with their own rules, they become
  /// malformed.
  void run(const Work& work);

  /// Calls `visit(part, row)` for each puzzle, with the GIL.
  template <class Visit>
  void for_each_row(Visit visit) const {
    for (const Part& part : parts_) {
      for (std::size_t row = part.first; row < part.first + part.count; ++row) {
        check_signals();
        visit(part, row);
      }
    }
  }

  /// Raises ValueError, with `why` as the reason, if a puzzle without its own rules has candidates.
  void reject_candidates(const char* why) const;

  [[nodiscard]] const text::Symbols& symbols_of(const Part& part) const;

  /// The string of puzzle `row`, and the same with other givens.
  [[nodiscard]] py::handle string(std::size_t row) const { return strings_[row]; }
  [[nodiscard]] py::str rewrite(const Part& part, std::size_t row, sudoku::GridView givens) const;

  /// The only item for a single puzzle, else the list.
  [[nodiscard]] py::object unwrap(const py::list& results) const {
    return is_single_ ? py::object(results[0]) : py::object(results);
  }

 private:
  void detect_rules_and_symbols();
  void take_array(py::handle array);
  bool take_unusual_string(std::string_view string);
  void append(const SharedRules& rules, sudoku::PuzzleView puzzle, bool has_own_rules = false);

  const char* name_;  ///< Of the argument, for messages.
  CallOptions call_options_;
  SharedRules rules_;
  bool is_single_ = false;
  std::size_t size_ = 0;
  std::vector<Part> parts_;

  std::optional<DigitArray> array_;

  py::tuple strings_;
  text::Layout layout_;
  bool layout_is_given_ = false;
  sudoku::Grid grid_;
  std::vector<Digit> read_;
  std::vector<char> is_malformed_;  ///< Not bits, since threads write to it.
};

template <class Engine>
Engine make_engine(const Part& part, const sudoku::SolverOptions& options) {
  return Engine(*part.rules, options);
}

/// The smallest chunk. A full batch keeps every lane of the simd engine busy.
enum class Grain { one_puzzle, full_batch };

/// Each thread makes an engine with `make(part, options)`, and then calls `work(engine, puzzles, part, row)`
/// for chunks of puzzles. `row` is the number of the chunk's first puzzle in the batch.
template <class Make, class Work>
void in_chunks(Batch& batch, Make make, Work work, Grain grain = Grain::one_puzzle) {
  batch.run([&](const Part& part, int threads, const sudoku::SolverOptions& options) {
    const auto take_chunks = [&](parallel::Chunks& chunks) {
      auto engine = make(part, options);
      sudoku::Puzzles puzzles;
      while (const auto chunk = chunks.next()) {
        batch.load(part, *chunk, puzzles);
        work(engine, puzzles, part, part.first + chunk->begin);
      }
    };
    const std::size_t least = grain == Grain::full_batch ? batch_size(*part.rules, options.engine).least : 1;
    parallel::share_out(part.count, take_chunks, {threads, least, options.stop});
  });
}

/// A puzzle on one line, as `text::write_puzzle` writes it.
std::string to_line(sudoku::PuzzleView puzzle, const text::Symbols& symbols);

}  // namespace dlx::python

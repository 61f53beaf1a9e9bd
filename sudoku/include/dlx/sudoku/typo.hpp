// Finds mistyped cells, and their right digits.
#pragma once

#include <cstdint>
#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rules.hpp>
#include <dlx/sudoku/slips.hpp>
#include <dlx/sudoku/solver.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace dlx::sudoku {

struct Change {
  Cell cell;
  Digit from;
  Digit to;

  // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm about the generated comparisons with 0.
  friend auto operator<=>(const Change&, const Change&) = default;
};

enum class Finding : std::uint8_t {
  ok,            ///< A correct full grid, or a puzzle with exactly one solution.
  typo,          ///< There is one smallest repair.
  ambiguous,     ///< Several repairs are equally small.
  multiple,      ///< A puzzle with several solutions: a clue is probably missing.
  unrepairable,  ///< No repair is within the limit.
  timeout,       ///< Undecided: time ran out, a stop was requested, or the repairs are too many.
};

/// The enumerator's name.
std::string_view to_string(Finding finding);

/// A repair undoes slips (see slips.hpp), no two in one cell, so that exactly one solution remains.
struct Diagnosis {
  /// If the smallest repairs have more changes in all, the finding is `timeout` and only `typos` is set.
  static constexpr std::size_t max_changes = 1'000'000;

  Finding finding = Finding::ok;
  std::size_t typos = 0;        ///< The number of slips that each smallest repair undoes.
  std::vector<Change> changes;  ///< Every smallest repair, back to back, all in reading order.

  /// Where each repair ends in `changes`. Empty if every repair has `typos` changes, which is always so
  /// without moves and swaps.
  std::vector<std::uint32_t> ends{};

  [[nodiscard]] std::size_t repair_count() const {
    if (!ends.empty()) return ends.size();
    return typos == 0 ? 0 : changes.size() / typos;
  }
  [[nodiscard]] std::span<const Change> repair(std::size_t index) const {
    if (ends.empty()) return std::span(changes).subspan(index * typos, typos);
    return std::span(changes).first(ends[index]).subspan(index == 0 ? 0 : ends[index - 1]);
  }
};

struct TypoOptions {
  /// The most slips that a repair may undo. By default, 3 in a full grid and 1 in a puzzle.
  std::optional<int> max_typos{};
  SolverOptions solver{};  ///< Its timeout bounds the whole search for one grid or puzzle.
  Slips slips{};
};

/// Only one thread may use it at a time; make one for each thread.
class TypoFinder {
 public:
  /// Throws std::invalid_argument for a negative `max_typos`, or if the engine does not support these rules.
  explicit TypoFinder(const Rules& rules = Rules(), const TypoOptions& options = {});
  TypoFinder(TypoFinder&&) noexcept;
  TypoFinder& operator=(TypoFinder&&) noexcept;
  ~TypoFinder();

  /// Gives one diagnosis for each grid or puzzle. `diagnoses` is overwritten and its memory reused.
  /// Throws std::invalid_argument for grids that do not fit the rules' size.
  void diagnose(const Puzzles& puzzles, std::vector<Diagnosis>& diagnoses);

  /// The same for puzzles whose intended solutions, their keys, are known. A repair must make the key the
  /// only solution, and `ok` means that it already is. If every clue is right but there are too few, each
  /// clue that would be enough is a repair. An all-blank key means that the puzzle has no key.
  /// Also throws std::invalid_argument unless there is one key, of the right size, for each puzzle.
  void diagnose(const Puzzles& puzzles, const Grids& keys, std::vector<Diagnosis>& diagnoses);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx::sudoku

// Makes puzzles that have exactly one solution.
#pragma once

#include <cstddef>
#include <cstdint>
#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rater.hpp>
#include <dlx/sudoku/rules.hpp>
#include <dlx/sudoku/solver.hpp>
#include <memory>
#include <optional>

namespace dlx::sudoku {

/// The symmetry of the pattern of a puzzle's clues.
enum class Symmetry {
  none,
  rotate180,  ///< A half turn.
  rotate90,   ///< A quarter turn.
  mirror,     ///< Exchanging left and right.
  flip,       ///< Exchanging top and bottom.
  diagonal,   ///< Exchanging rows and columns.
  dihedral,   ///< All of these.
};

struct GeneratorOptions {
  std::uint64_t seed = 0;

  /// Exactly this many clues. By default, clues are removed until every clue, or every symmetric group of
  /// them, is needed. Above 16x16, or above 9x9 with further rules, a clue also stays if proving that it is
  /// not needed takes too long.
  std::optional<int> clues{};

  Symmetry symmetry = Symmetry::none;

  /// The engine and search change the speed, never the puzzles. The timeout is for making one puzzle.
  SolverOptions solver{};

  /// The upper end of a range that starts at `clues`. Each puzzle aims at a random count within it.
  std::optional<int> most_clues{};

  /// The rating that each puzzle must have. Unless `clues` is set, clues may be added to make a puzzle easy
  /// enough: always above 9x9, and for a jigsaw or a variant once 20 minimal puzzles have missed the range.
  std::optional<RatingRange> rating{};
};

/// A seed defines an endless, numbered sequence of puzzles. Any part of it can be made without the rest, so
/// threads and machines can share the work. Other rules, clues, symmetry or ratings give an unrelated
/// sequence.
/// Only one thread may use a generator at a time; make one for each thread.
class Generator {
 public:
  /// Throws std::invalid_argument, with a message for users, for options that no puzzle could meet.
  explicit Generator(const Rules& rules = Rules(), const GeneratorOptions& options = {});
  Generator(Generator&&) noexcept;
  Generator& operator=(Generator&&) noexcept;
  ~Generator();

  /// Overwrites `puzzles` and `answers` with `count` puzzles, from number `first` on, and their solutions.
  /// Each status is `unique`, or `timeout`, in which case the two grids are meaningless. It is fastest to ask
  /// for thousands at a time.
  /// Throws std::runtime_error if a fixed amount of work finds no full grid, or does not reach the clue count
  /// or the rating.
  void generate(std::uint64_t first, std::size_t count, Puzzles& puzzles, Answers& answers);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx::sudoku

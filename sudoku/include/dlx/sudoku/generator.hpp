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

/// What leaves the pattern of a puzzle's clues unchanged.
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

  /// Exactly this many clues. By default clues go until none can, or with a symmetry, until no symmetric
  /// group can. Above 9x9 a clue also stays if it is too costly to prove that it can go.
  std::optional<int> clues{};

  Symmetry symmetry = Symmetry::none;

  /// The engine and search change the speed, never the puzzles. The timeout is for making one puzzle.
  SolverOptions solver{};

  /// Makes `clues` the start of a range. Each puzzle aims at a count within it, drawn at random.
  std::optional<int> most_clues{};

  /// What a Rater must say of each puzzle. Without `clues`, clues stay to keep it that easy: always above
  /// 9x9, and for a jigsaw or a variant once 20 minimal puzzles have missed the range.
  std::optional<RatingRange> rating{};
};

/// A seed stands for an endless sequence of puzzles, of which any part can be made alone, so threads and
/// machines can share the work. Other rules, clues, symmetry or ratings give an unrelated sequence.
/// A generator serves one thread at a time; make one for each.
class Generator {
 public:
  /// Throws std::invalid_argument, with a message for users, for options that no puzzle could meet.
  explicit Generator(const Rules& rules = Rules(), const GeneratorOptions& options = {});
  Generator(Generator&&) noexcept;
  Generator& operator=(Generator&&) noexcept;
  ~Generator();

  /// Overwrites `puzzles` and `answers` with `count` puzzles, from number `first` on, and their solutions.
  /// A status is `unique`, or else `timeout` beside grids that mean nothing. Thousands at a time are fastest.
  /// Throws std::runtime_error if a fixed amount of work finds no full grid, or does not reach the clue
  /// count or the rating.
  void generate(std::uint64_t first, std::size_t count, Puzzles& puzzles, Answers& answers);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx::sudoku

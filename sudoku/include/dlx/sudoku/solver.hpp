// Solves batches of puzzles. Only one thread may use a solver at a time; make one for each thread.
#pragma once

#include <chrono>
#include <cstdint>
#include <dlx/solver.hpp>
#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rules.hpp>
#include <memory>
#include <optional>
#include <stop_token>
#include <string_view>
#include <vector>

namespace dlx::sudoku {

enum class Engine {
  automatic,  ///< `simd` if it supports the rules, otherwise `dlx`.
  simd,       ///< A puzzle in each vector lane: boxed grids up to 16x16, with any further houses.
  dlx,        ///< The exact-cover library, for any rules.
  backtrack,  ///< The textbook baseline: first empty cell, digits in rising order.
};

enum class Status : std::uint8_t {
  unique,      ///< Exactly one solution.
  solved,      ///< At least one solution; a limit of 1 left the rest unsearched.
  multiple,    ///< More than one solution.
  unsolvable,  ///< No solution, though no clues clash.
  invalid,     ///< Givens clash.
  timeout,     ///< Undecided: time or guesses ran out, or a stop was requested.
};

/// The enumerator's name.
std::string_view to_string(Status status);

struct SolverOptions {
  Engine engine = Engine::automatic;
  Search search = Search::automatic;                       ///< For the `dlx` engine.
  std::optional<std::chrono::duration<double>> timeout{};  ///< For each puzzle.
  std::stop_token stop{};
  std::optional<std::uint64_t> max_guesses{};  ///< For each puzzle. Unlike a timeout, it is repeatable.
};

struct Outcome {
  Status status = Status::unsolvable;
  std::uint64_t solutions = 0;  ///< How many were found, never more than the limit.

  /// Choices that were not forced: a measure of work that is the same in any batch and on any machine.
  /// The `simd` engine leaves out those that it makes after finding a second solution.
  std::uint64_t guesses = 0;
};

/// One outcome and one grid for each puzzle.
struct Answers {
  std::vector<Outcome> outcomes;
  Grids solutions;  ///< The first solution where the status is `unique`, `solved` or `multiple`; else blank.
};

/// The outcome and the grid of one puzzle.
struct Answer : Outcome {
  Grid solution;
};

/// The digits that each cell of one puzzle has in some solution.
struct Candidates {
  Status status = Status::unsolvable;
  std::vector<std::uint32_t> digits;  ///< For each cell, with bit d - 1 for digit d. All 0 after a timeout.
};

class Solver {
 public:
  /// Throws std::invalid_argument if the engine does not support these rules.
  explicit Solver(const Rules& rules = Rules(), const SolverOptions& options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  [[nodiscard]] const Rules& rules() const&;
  [[nodiscard]] Rules rules() const&& { return rules(); }

  /// Replaces the timeout, the stop token and `max_guesses`, from the next call on. This is cheap, so each
  /// call can have its own limits.
  void set_limits(const Limits& limits);

  /// Finds up to `limit` solutions of each puzzle: 1 solves it, 2 also proves the solution unique.
  /// `answers` is overwritten and its memory reused. A puzzle's answer never depends on the others.
  /// Throws std::invalid_argument for a limit of 0, or for puzzles that do not fit the rules' size.
  void solve(const Puzzles& puzzles, Answers& answers, std::uint64_t limit = 2);

  /// Solves one puzzle. With the `simd` engine, that takes about as long as a batch of hundreds.
  [[nodiscard]] Answer solve(GridView givens, std::uint64_t limit = 2);

  /// The candidates of each puzzle. It does not list the solutions, so there may be any number of them.
  /// Throws as `solve` does.
  [[nodiscard]] std::vector<Candidates> candidates(const Puzzles& puzzles);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The instruction sets that the `simd` engine can use on this processor, best first.
std::vector<std::string_view> instruction_sets();

/// The instruction set that new solvers use.
std::string_view instruction_set();

/// Makes new solvers use the named instruction set, in any letter case.
/// Throws std::invalid_argument unless it is one of `instruction_sets()`.
void use_instruction_set(std::string_view name);

}  // namespace dlx::sudoku
